package io.kdb.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Conditions and aggregates give the same on rows in a tail, in stored blocks and in blocks with deleted rows as their
 * plan without rules gives on a plain table, whose rows have no runs.
 */
class DeskQueriesTest {
    private static final String COLUMNS =
            "(ts TIMESTAMP, sym SYMBOL, broker INT, px DOUBLE, qty LONG, fee DOUBLE, lot LONG, raw DOUBLE)";

    /** Symbols run from long to short. Some have prices without decimals, and {@code raw} does not encode. */
    private static final String ROWS = """
            SELECT '2026-01-01'::TIMESTAMP + n / 3 * INTERVAL '40 seconds',
              CASE WHEN n % 11 > 0 THEN 'S' || 300 / (1 + n * 7 % 300) + n % 13 / 12 * (n % 50) END, n * 31 % 23,
              CASE WHEN n < 6000 THEN n * 17 % 1000 / 4.0 ELSE n % 500 END, 10 * (n * 13 % 90) - 200,
              CASE WHEN n * 5 % 7 > 2 THEN n % 64 / 8.0 END, CASE WHEN n % 3 > 0 AND n < 9000 THEN n % 100 END,
              CASE WHEN n = 77 THEN 'NaN'::DOUBLE WHEN n = 5000 THEN '-Infinity'::DOUBLE ELSE (n % 997 - 400) / 7.0 END
            FROM generate_series(0, 11999) g(n)""";

    private static Database database;
    private static Session session;

    @BeforeAll
    static void fill() {
        database = Database.temporary(Settings.defaults());
        session = database.session();
        for (String table : List.of("stored", "thinned", "tail")) {
            session.execute("CREATE TABLE " + table + COLUMNS + " TIMESERIES(ts)");
        }
        session.execute("CREATE TABLE plain " + COLUMNS.replace("SYMBOL", "STRING"));
        session.execute("INSERT INTO stored " + ROWS + " WHERE n * 31 % 23 <> 5");
        session.execute("INSERT INTO thinned " + ROWS);
        session.execute("CHECKPOINT");
        session.execute("DELETE FROM thinned WHERE broker = 5");
        session.execute("INSERT INTO tail " + ROWS);
        session.execute("DELETE FROM tail WHERE broker = 5");
        session.execute("INSERT INTO plain " + ROWS + " WHERE n * 31 % 23 <> 5");
    }

    @AfterAll
    static void close() {
        session.close();
        database.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sum(px * qty), sum(px), sum(qty), min(px), max(qty), count(*)",
                "sum(fee), count(fee), min(fee), sum(lot), count(lot), max(lot), sum(fee * qty)",
                "round(sum(raw * qty), 4), round(sum(raw), 4), min(raw), max(raw), count(*) FILTER (WHERE raw > 10)",
                "first(px ORDER BY ts), last(fee ORDER BY ts), last(sym ORDER BY ts)",
                "sum(px * qty) FILTER (WHERE qty > 300), max(px) FILTER (WHERE broker IN (1, 2) OR fee > 7)",
                "sum(CASE WHEN broker = 7 THEN qty ELSE 0 END), sum(CASE WHEN broker = 7 THEN px * qty ELSE 0 END)",
                "sum(CASE WHEN qty > -999 THEN lot ELSE 0 END), sum(CASE WHEN fee > 1 THEN lot ELSE 0 END)",
                "sum(CASE WHEN broker = 1 THEN qty WHEN fee > 5 THEN -qty ELSE 0 END) FILTER (WHERE px > 100)",
                "count(CASE WHEN fee > 3 THEN lot END), min(CASE WHEN qty = 10 THEN px END), avg(CASE WHEN qty > 0 THEN fee END)",
                "sum(CASE WHEN qty <> 0 THEN 1000 / qty ELSE lot END), sum(coalesce(fee, lot, px) * 2)",
                "sum(CASE WHEN sym <> 'S1' AND qty > 9999 THEN CAST(sym AS LONG) ELSE 0 END)"
            })
    void aggregatesAgree(String aggregates) {
        for (String key : List.of(
                "sym", "broker", "hour(ts)", "lot", "CASE WHEN qty > 400 THEN 'large' WHEN qty > 0 THEN 'small' END")) {
            check("SELECT " + key + " AS k, " + aggregates + " FROM @ GROUP BY k ORDER BY k");
        }
        check("SELECT " + aggregates + " FROM @ WHERE broker > 99");
        check("SELECT " + aggregates + " FROM @ WHERE broker NOT IN (2, 9) AND qty < 600");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "broker IN (0, 3, 22) AND qty NOT IN (-200, 10, 690)",
                "lot IN (1, 99, 100000) OR px IN (0.25, 17)",
                "lot NOT IN (1, 2, NULL) OR fee IS NULL",
                "broker = 1 OR (fee > 2 AND lot <> 7) OR sym = 'S2'",
                "hour(ts) BETWEEN 9 AND 15 AND minute(ts) <> 3",
                "raw > -3 AND raw <= 50 AND fee >= 1"
            })
    void filtersKeepTheRowsForWhichTheConditionIsTrue(String condition) {
        String totals = "SELECT count(*), sum(qty), sum(px * qty), max(ts), min(fee) FROM ";
        assertThat(check(totals + "@ WHERE " + condition))
                .isEqualTo(rows(totals + "plain WHERE CAST((" + condition + ") AS INT) + 1 = 2"));
    }

    @Test
    void aTimeJoinHoldsOnToSelectedRowsAndRuns() {
        check("""
                SELECT count(*), sum(t.qty * t.h), sum(t.px * q.qty), max(t.sym)
                FROM (SELECT ts, sym, broker, px, qty, hour(ts) AS h FROM @ WHERE qty <> 10) t
                ASOF JOIN stored q ON (broker)""");
    }

    private static List<String> check(String query) {
        session.execute("SET optimizer = off");
        List<String> expected = rows(query.replace("@", "plain"));
        session.execute("SET optimizer = on");
        for (String table : List.of("stored", "thinned", "tail")) {
            assertThat(rows(query.replace("@", table)))
                    .as("%s on %s", query, table)
                    .isEqualTo(expected);
        }
        return expected;
    }

    private static List<String> rows(String query) {
        List<String> rows = new ArrayList<>();
        try (Result result = session.execute(query)) {
            while (result.next()) {
                StringJoiner row = new StringJoiner(" ");
                for (int column = 0; column < result.columns().size(); column++) {
                    row.add(result.getString(column));
                }
                rows.add(row.toString());
            }
        }
        return rows;
    }
}
