package io.kdb.cli.endurance;

import java.time.Instant;

/** A row of {@code trades} or {@code orders}. The rows that one commit adds share a lot. */
record Tick(String table, Instant time, int symbol, long lot, int quantity) {
    /** {@link #weight} in SQL. It makes a row with the wrong time or symbol change its lot's totals. */
    static final String WEIGHT = "(minute(ts) + 1) * CAST(substr(sym, 2) AS LONG)";

    long weight() {
        return (time.getEpochSecond() / 60 % 60 + 1) * symbol;
    }

    /** With a precision of seconds. */
    String line() {
        return table + ",sym=S" + symbol + " lot=" + lot + "i,px=" + price() + ",qty=" + quantity + "i "
                + time.getEpochSecond();
    }

    String values() {
        return "('" + time + "', 'S" + symbol + "', " + lot + ", " + price() + ", " + quantity + ")";
    }

    String csv() {
        return time + ",S" + symbol + "," + lot + "," + price() + "," + quantity;
    }

    private double price() {
        return symbol + quantity / 4.0;
    }
}
