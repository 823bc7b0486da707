package io.kdb.cli.endurance;

import static java.time.temporal.ChronoUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The tables and views of the long runs, and their rows. The market's clock gains a minute with each lot, so the TTL keeps
 * about 720 lots however long the run is.
 */
final class Market {
    static final List<String> TABLES = List.of("trades", "orders");
    static final int BUSY_SYMBOLS = 12;

    private static final Instant OPENING = Instant.parse("2001-01-01T00:00:00Z");
    private static final Duration TTL = Duration.ofHours(12);
    private static final Duration LATEST_ROW = Duration.ofHours(6);
    private static final int ALL_SYMBOLS = 2_000;

    /** @param query that on the tables, which the view's rows must equal */
    private record View(String name, String options, String definition, String query) {
        View(String name, String options, String query) {
            this(name, options, query, query);
        }
    }

    private static final String CANDLES =
            "SELECT ts, sym, first(px) AS open, max(px) AS high, last(px) AS close, sum(qty) AS qty FROM trades";

    /** They outlive the ticks, so they keep states of expired partitions, until their own TTL takes those too. */
    private static final String KEPT = " PARTITION BY HOUR TTL 16 HOURS";

    private static final View SCHEDULED = new View(
            "activity", "REFRESH EVERY 1 SECOND", "SELECT ts, count(*) AS n, sum(qty) AS qty FROM orders SAMPLE BY 1h");

    private static final List<View> VIEWS = List.of(
            new View("candles", KEPT, CANDLES + " SAMPLE BY 10m"),
            new View(
                    "hours",
                    KEPT,
                    "SELECT ts, sym, first(open) AS open, max(high) AS high, last(close) AS close, sum(qty) AS qty"
                            + " FROM candles SAMPLE BY 1h",
                    CANDLES + " SAMPLE BY 1h"),
            new View(
                    "by_sector",
                    "REFRESH AUTO" + KEPT,
                    "SELECT date_trunc('hour', o.ts) AS ts, sector, sum(qty) AS qty"
                            + " FROM orders o JOIN sectors USING (sym) GROUP BY 1, 2"),
            SCHEDULED);

    final Ledger ledger = new Ledger();
    private final AtomicLong lots = new AtomicLong();

    static void create(Sql sql) throws SQLException {
        for (String table : TABLES) {
            sql.run("CREATE TABLE " + table + " (ts TIMESTAMP, sym SYMBOL, lot LONG, px DOUBLE, qty LONG)"
                    + " TIMESERIES(ts) PARTITION BY HOUR TTL " + TTL.toHours() + " HOURS");
        }
        sql.run("CREATE TABLE sectors (sym SYMBOL PRIMARY KEY, sector STRING)");
        sql.run("INSERT INTO sectors SELECT 'S' || n, 'sector ' || n % 3 FROM generate_series(1, " + BUSY_SYMBOLS
                + ") AS numbers(n)");
        for (View view : VIEWS) {
            sql.run("CREATE MATERIALIZED VIEW " + view.name + " " + view.options + " AS " + view.definition);
        }
    }

    long newLot() {
        return lots.incrementAndGet();
    }

    long lots() {
        return lots.get();
    }

    /** The number of a lot of the last few hours. */
    long recentLot(Random random) {
        return lots.get() - random.nextLong(LATEST_ROW.toMinutes());
    }

    Instant now() {
        return OPENING.plus(Duration.ofMinutes(lots.get()));
    }

    /** Rows of the last minute. In one lot of five, half of them are late by up to some hours. */
    List<Tick> ticks(String table, long lot, int count, Random random) {
        boolean hasLateRows = random.nextInt(5) == 0;
        List<Tick> ticks = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            long age = random.nextLong(hasLateRows && i % 2 == 0 ? LATEST_ROW.toSeconds() : 60);
            ticks.add(tick(table, now().minusSeconds(age), lot, random));
        }
        return ticks;
    }

    /** Rows of this hour or of one of the two before it. */
    List<Tick> file(String table, long lot, int count, Random random) {
        Instant start = now().minus(random.nextInt(3), HOURS).truncatedTo(HOURS);
        long seconds = Math.clamp(Duration.between(start, now()).toSeconds(), 1, 3_600);
        List<Tick> ticks = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            ticks.add(tick(table, start.plusSeconds(i * seconds / count), lot, random));
        }
        return ticks;
    }

    /** See {@link Ledger#reconcile}. Nobody may write meanwhile. */
    int assertTablesMatchLedger(Sql sql) throws SQLException {
        Map<Long, Lot> stored = new HashMap<>();
        for (String table : TABLES) {
            String query =
                    "SELECT lot, date_trunc('hour', ts), count(*), sum(%s), sum(qty * %s) FROM %s%s GROUP BY 1, 2"
                            .formatted(Tick.WEIGHT, Tick.WEIGHT, table, whereUnexpired());
            try (Statement statement = sql.connection().createStatement();
                    ResultSet row = statement.executeQuery(query)) {
                while (row.next()) {
                    stored.computeIfAbsent(row.getLong(1), _ -> new Lot(new HashMap<>()))
                            .totals()
                            .put(
                                    new Lot.Place(table, row.getTimestamp(2).toInstant()),
                                    new Lot.Totals(row.getLong(3), row.getLong(4), row.getLong(5)));
                }
            }
        }
        return ledger.reconcile(stored, firstUnexpiredHour());
    }

    /** Nobody may write meanwhile. */
    void assertViewsEqualTheirQueries(Sql sql) throws SQLException {
        sql.run("REFRESH MATERIALIZED VIEW " + SCHEDULED.name);
        String inOrder = whereUnexpired() + " ORDER BY 1, 2";
        for (View view : VIEWS) {
            assertThat(sql.rows("SELECT * FROM " + view.name + inOrder))
                    .as(view.name)
                    .isEqualTo(sql.rows("SELECT * FROM (" + view.query + ") q" + inOrder));
            if (!view.equals(SCHEDULED)) {
                assertThat(sql.rows("VERIFY MATERIALIZED VIEW " + view.name))
                        .as(view.name)
                        .isEmpty();
            }
        }
    }

    private String whereUnexpired() {
        return " WHERE ts >= '" + firstUnexpiredHour() + "'";
    }

    /** The server drops earlier partitions whenever it likes. */
    private Instant firstUnexpiredHour() {
        return now().minus(TTL).truncatedTo(HOURS);
    }

    /** A rare symbol is often new to the dictionary. */
    private static Tick tick(String table, Instant time, long lot, Random random) {
        int symbol = 1 + random.nextInt(random.nextInt(200) == 0 ? ALL_SYMBOLS : BUSY_SYMBOLS);
        return new Tick(table, time, symbol, lot, 1 + random.nextInt(1_000));
    }
}
