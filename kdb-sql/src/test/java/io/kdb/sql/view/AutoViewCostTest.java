package io.kdb.sql.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How many rows the refreshes of views with REFRESH AUTO read. Each of 20 symbols ticks once an hour, up to October 1. */
class AutoViewCostTest {
    private static final int SYMBOLS = 20;
    private static final int TICKS_A_DAY = 24;
    private static final int SECTOR_SIZE = 2;

    private static final String BY_SECTOR = "SELECT date_trunc('day', t.ts) AS day, s.sector, sum(t.qty) AS qty"
            + " FROM ticks t JOIN sectors s ON s.sym = t.sym GROUP BY 1, 2";
    private static final String ASOF = "SELECT t.ts, t.sym, t.px, q.bid FROM ticks t ASOF JOIN quotes q ON (sym)";
    private static final String NEW_TICK = "INSERT INTO ticks VALUES ('2026-09-30T23:59:00Z', 'S3', 'b1', 7, 1)";

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(
            strings = {
                BY_SECTOR,
                ASOF,
                "SELECT t.ts::date AS day, s.sector, count(*) AS n FROM sectors s JOIN ticks t USING (sym) GROUP BY 1, 2",
                "SELECT (ts AT TIME ZONE 'Asia/Tokyo')::date AS day, sym, count(*) AS n FROM ticks GROUP BY 1, 2",
                "SELECT t.ts, t.sym, s.sector FROM ticks t LEFT JOIN sectors s USING (sym)",
                "SELECT to_date(t.ts) AS day, s.sector, sum(q.bid) AS bids FROM ticks t ASOF JOIN quotes q ON (sym)"
                        + " JOIN sectors s ON s.sym = t.sym GROUP BY 1, 2",
                "SELECT t.ts, t.sym, avg(q.bid) AS bid FROM ticks t WINDOW JOIN quotes q ON (sym)"
                        + " RANGE BETWEEN 2 hours PRECEDING AND 1 hour FOLLOWING",
                "SELECT * FROM ticks LATEST ON ts PARTITION BY sym",
                "SELECT buyer, px FROM ticks LATEST ON ts PARTITION BY buyer",
                "SELECT * FROM ticks WHERE px > 0 LATEST ON ts PARTITION BY sym, buyer",
                "SELECT p.sym, p.px, s.sector FROM (SELECT * FROM ticks LATEST ON ts PARTITION BY sym) p JOIN sectors s USING (sym)",
                "SELECT ts, sym, px FROM ticks UNION ALL SELECT ts, sym, bid FROM quotes",
                "SELECT ts, sym FROM ticks WHERE sym IN (SELECT sym FROM sectors WHERE sector = 'sector 1')",
                "SELECT ts, buyer, px FROM ticks"
            })
    void aNewTickReadsNoMoreWithTenTimesTheHistory(String query) {
        long withFewDays = rowsRead(3, query, NEW_TICK);
        assertThat(rowsRead(30, query, NEW_TICK)).isPositive().isLessThanOrEqualTo(withFewDays);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                BY_SECTOR,
                "SELECT t.ts::date AS day, s.sector, t.buyer, count(*) AS n FROM ticks t LEFT JOIN sectors s USING (sym) GROUP BY 1, 2, 3",
                "SELECT to_date(t.ts) AS day, coalesce(s.sector, 'none') AS sector, count(*) AS n FROM ticks t LEFT JOIN sectors s USING (sym) GROUP BY 1, 2"
            })
    void aNewTickReadsItsOwnGroupAndAChangedDimensionRowItsSymbolsGroups(String query) {
        int days = 10;
        int small = 3 * SYMBOLS;
        assertThat(rowsRead(days, query, NEW_TICK)).isLessThan(SECTOR_SIZE * TICKS_A_DAY + small);

        // The symbol's rows, and those of the old sector and the new; then the view's rows of the two.
        assertThat(rowsRead(days, query, "UPDATE sectors SET sector = 'sector 5' WHERE sym = 'S3'"))
                .isLessThan((1 + 2 * SECTOR_SIZE) * TICKS_A_DAY * days + 3 * SYMBOLS * days / 2 + small);
    }

    @Test
    void aLateDimensionRowReadsOnlyTheDaysOnWhichItsSymbolTraded() {
        String ticks =
                "INSERT INTO ticks VALUES ('2026-09-28T10:00:00Z', 'NEW', 'b1', 1, 1), ('2026-09-30T10:00:00Z', 'NEW', 'b1', 1, 1)";
        String row = "INSERT INTO sectors VALUES ('NEW', 'sector 1', '')";

        assertThat(rowsRead(30, BY_SECTOR, ticks, row))
                .isEqualTo(rowsRead(3, BY_SECTOR, ticks, row))
                .isLessThan(2 * SECTOR_SIZE * TICKS_A_DAY + 3 * SYMBOLS + 10);
    }

    @Test
    void anUpdateOfAColumnThatTheViewDoesNotReadCostsNothing() {
        assertThat(rowsRead(3, BY_SECTOR, "UPDATE sectors SET note = 'seen' WHERE sym = 'S3'"))
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT ts, sym FROM ticks WHERE sym IN (SELECT sym FROM sectors WHERE sector = 'sector 1')",
                "SELECT ts, sym FROM ticks t WHERE NOT EXISTS (SELECT 1 FROM sectors s WHERE s.sym = t.sym AND sector = 'sector 1')",
                "SELECT ts, sym, (SELECT sector FROM sectors s WHERE s.sym = t.sym) AS sector FROM ticks t",
                "SELECT t.ts, t.sym, s.sector FROM ticks t LEFT JOIN sectors s USING (sym)"
            })
    void aChangedDimensionRowReadsItsSymbolInTheTableAndInTheView(String query) {
        assertThat(rowsRead(10, query, "UPDATE sectors SET sector = 'sector 5' WHERE sym = 'S3'"))
                .isLessThanOrEqualTo(2 * TICKS_A_DAY * 10 + 2 * SYMBOLS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ASOF,
                "SELECT t.ts, t.sym, q.bid FROM ticks t LT JOIN quotes q ON (sym) TOLERANCE 9d",
                "SELECT t.ts, t.sym, avg(q.bid) AS bid FROM ticks t WINDOW JOIN quotes q ON (sym)"
                        + " RANGE BETWEEN 1 minute PRECEDING AND 1 minute FOLLOWING INCLUDE PREVAILING"
            })
    void aLateQuoteReachesOnlyTheTradesUpToTheNextQuote(String query) {
        assertThat(rowsRead(30, query, "INSERT INTO quotes VALUES ('2026-09-03T09:50:00Z', 'S3', -1)"))
                .isBetween(1L, (long) TICKS_A_DAY);
    }

    @Test
    void oneKeysLongStretchDoesNotSpreadToTheKeysOfNewTicks() {
        String query = "SELECT t.ts, t.sym, s.sector FROM ticks t JOIN sectors s USING (sym)";
        try (ViewDatabase database = market(10, query)) {
            long before = database.status("v").rowsRead();
            database.run("UPDATE sectors SET sector = 'sector 5' WHERE sym = 'S3'");
            database.run("INSERT INTO ticks SELECT '2026-09-30T23:59:00Z', sym, 'b1', 1, 1 FROM sectors");
            database.assertEqualsQueryInOrder("v", query);

            assertThat(database.status("v").rowsRead() - before).isLessThan(2 * TICKS_A_DAY * 10 + 5 * SYMBOLS);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                BY_SECTOR,
                ASOF,
                "SELECT t.ts, t.sym, t.px - m.px AS gap FROM ticks t JOIN (SELECT sym, max(px) AS px FROM ticks GROUP BY sym) m USING (sym)",
                "SELECT t.ts, t.sym, q.high FROM ticks t CROSS JOIN (SELECT max(bid) AS high FROM quotes) q"
            })
    void aLoadOverManyDaysReadsTheTablesOnlyAFewTimes(String query) {
        int days = 40;
        String load = "INSERT INTO ticks SELECT ts + INTERVAL '1 minute', sym, buyer, px, qty FROM ticks"
                + " WHERE extract(hour FROM ts) = 3 AND sym = 'S' || extract(day FROM ts) % 7";

        assertThat(rowsRead(days, query, load)).isLessThan(2L * days * SYMBOLS * TICKS_A_DAY);
    }

    /** What the refresh after the last of some statements reads. */
    private long rowsRead(int days, String query, String... statements) {
        try (ViewDatabase database = market(days, query)) {
            long before = 0;
            for (String statement : List.of(statements)) {
                before = database.status("v").rowsRead();
                database.run(statement);
                database.assertEqualsQuery("v", query);
            }
            return database.status("v").rowsRead() - before;
        }
    }

    private ViewDatabase market(int days, String query) {
        ViewDatabase database = new ViewDatabase(
                directory.resolve("market-" + directory.toFile().list().length), false);
        database.run(
                "CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, buyer SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY");
        database.run("CREATE TABLE quotes (ts TIMESTAMP, sym SYMBOL, bid DOUBLE) TIMESERIES(ts) PARTITION BY MONTH");
        database.run("CREATE TABLE sectors (sym SYMBOL PRIMARY KEY, sector STRING, note STRING)");
        database.run("INSERT INTO sectors SELECT 'S' || i, 'sector ' || i / %d, '' FROM generate_series(0, %d) g(i)"
                .formatted(SECTOR_SIZE, SYMBOLS - 1));
        database.run(
                ("INSERT INTO ticks SELECT TIMESTAMP '2026-10-01' - i * INTERVAL '1 hour', sym, 'b' || i %% 3, 1 + i %% 50, 1"
                                + " FROM generate_series(1, %d) g(i), sectors")
                        .formatted(days * TICKS_A_DAY));
        database.run("INSERT INTO quotes SELECT ts - INTERVAL '20 minutes', sym, px FROM ticks");
        database.run("CREATE MATERIALIZED VIEW v REFRESH AUTO AS " + query);
        return database;
    }
}
