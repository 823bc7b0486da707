package io.kdb.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.rule.RuleSwitches;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the merge of stored runs to the indexed search, which any other time join takes. */
class RunJoinTest {
    private static final long SECOND = 1_000_000_000L;
    private static final long START = 20_000 * 86_400 * SECOND;
    private static final int ROUND_SECONDS = 30_000;

    /** The first time of the second round. */
    private static final String MIDDLE = "TIMESTAMP '2024-10-04T08:20:00'";

    private final Database db = Database.temporary(Settings.defaults().withThreads(2));
    private final Session session = db.session();
    private final Random random = new Random(1);
    private long nextId;

    @AfterEach
    void close() {
        db.close();
    }

    /** With a lateness of 0 the segments and the tail lie apart, with 1 they share an instant, and with more they overlap. */
    @ParameterizedTest
    @CsvSource({"SYMBOL, 0", "SYMBOL, 1", "SYMBOL, 40000", "STRING, 0", "STRING, 500"})
    void findsWhatTheIndexFinds(String symbolType, int lateness) {
        for (String table : List.of("t", "q")) {
            session.execute("CREATE TABLE %s (ts TIMESTAMP, sym %s, id LONG, px DOUBLE, note STRING) TIMESERIES(ts)"
                    .formatted(table, symbolType));
        }
        int[] rows = {12_000, 3_000, 700, 5_500};
        for (int round = 0; round < rows.length; round++) {
            db.checkpoint();
            append("t", rows[round] / 2, round, lateness);
            append("q", rows[round], round, lateness);
        }
        String on = symbolType.equals("SYMBOL") ? " ON (sym)" : "";
        compareAll(on);

        session.execute("ALTER TABLE q ADD COLUMN venue SYMBOL DEFAULT 'X'");
        session.execute("BEGIN");
        session.execute("DELETE FROM q WHERE id % 11 = 0 OR id BETWEEN 9000 AND 10500");
        session.execute("UPDATE q SET px = -px, venue = 'Y' WHERE id % 13 = 0");
        compare("SELECT t.id, q.id, q.px, q.venue FROM t ASOF JOIN q" + on);
        session.execute("COMMIT");
        compareAll(on);
    }

    @Test
    void oneRowReadsOneRowHoweverFarBack() {
        session.execute("CREATE TABLE q (ts TIMESTAMP, sym SYMBOL, id LONG) TIMESERIES(ts)");
        session.execute("CREATE TABLE t (ts TIMESTAMP, sym SYMBOL) TIMESERIES(ts)");
        session.execute("INSERT INTO q SELECT TIMESTAMP '2026-01-01' + n * INTERVAL '1 minute',"
                + " CASE WHEN n <= 100 THEN 'quiet' ELSE 'busy' END, n FROM generate_series(1, 9000) g(n)");
        session.execute("INSERT INTO t VALUES ('2026-01-06', 'quiet'), ('2026-01-06T00:10:30', 'busy')");
        db.checkpoint();

        String query = "SELECT q.id FROM t ASOF JOIN q ON (sym)";
        assertThat(rows(query)).containsExactly("100 ", "7210 ");
        assertThat(rows("EXPLAIN ANALYZE " + query).getLast()).contains("from 4 row(s) read");
    }

    private void compareAll(String on) {
        compare("SELECT t.id, q.id, q.px, q.note, q.sym, q.ts FROM t ASOF JOIN q" + on);
        compare("SELECT t.id, a.id, b.id FROM t LT JOIN q a%s TOLERANCE 20s ASOF JOIN q b%<s TOLERANCE 0s"
                .formatted(on));
        compare("SELECT t.id, q.id FROM t LT JOIN q%s WHERE t.id %% 701 = 0".formatted(on));
        compare("SELECT t.id, q.id FROM t ASOF JOIN q%s WHERE t.sym IN ('S0', 'S9') AND t.ts >= %s"
                .formatted(on, MIDDLE));
        compare("SELECT t.id, q.id FROM t ASOF JOIN (SELECT * FROM q WHERE sym = 'S1') q" + on);
        compare(
                "SELECT t.id, q.id FROM t ASOF JOIN (SELECT * FROM q WHERE ts BETWEEN %s - INTERVAL '1 hour' AND %<s) q%s"
                        .formatted(MIDDLE, on));
        compare(
                "SELECT t.id, q.id FROM (SELECT id, sym, CASE WHEN extract(second FROM ts) <> 7 THEN ts - extract(second FROM ts)::LONG"
                        + " * INTERVAL '1 minute' END AS at FROM t) TIMESTAMP(at) t ASOF JOIN q" + on);
    }

    private void compare(String query) {
        List<String> merged = rows(query + " ORDER BY 1");
        System.setProperty(RuleSwitches.MERGE_RUNS.variable(), "1");
        try {
            assertThat(merged).as(query).isNotEmpty().isEqualTo(rows(query + " ORDER BY 1"));
        } finally {
            System.clearProperty(RuleSwitches.MERGE_RUNS.variable());
        }
    }

    /** Most rows have one symbol. Each table has a symbol of its own, and one of the quotes' falls quiet. */
    private void append(String table, int rows, int round, int lateness) {
        try (Appender appender = session.appender(table)) {
            for (int i = 0; i < rows; i++) {
                int symbol = random.nextInt(5) > 0 ? 0 : (int) Math.abs(random.nextGaussian() * 8);
                boolean own = symbol == 2 || (symbol == 3 && round > 0 && table.equals("q"));
                int second = random.nextInt(10) == 0
                        ? (random.nextBoolean() ? -lateness : ROUND_SECONDS - 1)
                        : random.nextInt(-lateness, ROUND_SECONDS);
                appender.setTimestamp(0, START + (round * ROUND_SECONDS + second) * SECOND);
                appender.setString(1, symbol == 4 ? null : own ? table : "S" + symbol);
                appender.setLong(2, nextId++);
                if (round != 1 || random.nextInt(9) > 0) {
                    appender.setDouble(3, round == 2 ? random.nextDouble() : random.nextInt(9999) / 100.0);
                }
                appender.setString(4, random.nextInt(7) == 0 ? null : "n" + random.nextInt(50));
                appender.endRow();
            }
            appender.commit();
        }
    }

    private List<String> rows(String query) {
        List<String> rows = new ArrayList<>();
        try (Result result = session.execute(query)) {
            while (result.next()) {
                StringBuilder row = new StringBuilder();
                for (int column = 0; column < result.columns().size(); column++) {
                    row.append(result.getString(column)).append(' ');
                }
                rows.add(row.toString());
            }
        }
        return rows;
    }
}
