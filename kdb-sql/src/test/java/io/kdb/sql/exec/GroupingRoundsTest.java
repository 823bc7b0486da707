package io.kdb.sql.exec;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.api.Database;
import io.kdb.api.Result;
import io.kdb.api.Session;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A grouping of one segment hands its groups on in rounds. The same rows in the tail are grouped in one go. */
class GroupingRoundsTest {
    private static final String AGGREGATES =
            "count(*), first(px), last(px), last(note), min(px), max(px), sum(qty), round(sum(px), 2), min(qty)";
    private static final List<String> QUERIES = List.of(
            "SELECT ts, k, " + AGGREGATES + " FROM t SAMPLE BY 5s ORDER BY 1, 2",
            "SELECT ts, k, " + AGGREGATES + " FROM t SAMPLE BY 1m ORDER BY 1, 2",
            "SELECT ts, k, " + AGGREGATES + " FROM t WHERE qty > 20 SAMPLE BY 30s ORDER BY 1, 2",
            "SELECT qty, k, " + AGGREGATES + " FROM t GROUP BY qty, k ORDER BY 1, 2");

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            SYMBOL ; 'S' || x % 7
            SYMBOL ; CASE WHEN x % 2 = 0 THEN 'S' || x % 6 WHEN x % 9 > 0 THEN 'T' || x % 3001 END
            LONG   ; x % 7
            LONG   ; CASE WHEN x % 3 = 0 THEN -9223372036854775807 - 1 WHEN x % 3 = 1 THEN x % 5 END
            """)
    void groupsAreWhole(String keyType, String key) {
        try (Database db = Database.open(directory);
                Session session = db.session()) {
            session.execute("CREATE TABLE t (ts TIMESTAMP, k " + keyType
                    + ", px DOUBLE, qty LONG, note VARCHAR) TIMESERIES(ts) KEY (k)");
            session.execute(
                    "INSERT INTO t SELECT CAST('2026-01-05' AS TIMESTAMP) + (x / 20 * 11) * INTERVAL '1 second', "
                            + key + ", x * 31 % 1009 / 4.0, x * 17 % 997, CASE WHEN x % 5 > 0 THEN 'n' || x % 11 END"
                            + " FROM generate_series(1, 40000) AS s(x)");
            List<List<String>> inTail =
                    QUERIES.stream().map(sql -> rows(session, sql)).toList();

            session.execute("CHECKPOINT");

            for (int i = 0; i < QUERIES.size(); i++) {
                assertThat(rows(session, QUERIES.get(i)))
                        .hasSizeGreaterThan(2000)
                        .isEqualTo(inTail.get(i));
            }
        }
    }

    /** Three slices are each cut into two shares of keys. A grouping by an expression of the key is never cut so. */
    @ParameterizedTest
    @ValueSource(strings = {"'S' || x % 97", "CASE WHEN x % 3 > 0 THEN 'S' || x % 20011 END", "'S'"})
    void sharesOfKeysSplitNoGroupAndLoseNoRow(String key) {
        try (Database db = Database.open(directory);
                Session session = db.session()) {
            session.execute(
                    "CREATE TABLE t (ts TIMESTAMP, k SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) KEY (k) PARTITION BY DAY");
            session.execute("INSERT INTO t SELECT CAST('2026-01-05' AS TIMESTAMP) + x * INTERVAL '640 milliseconds', "
                    + key + ", x * 31 % 1009 / 4.0, x * 17 % 997 FROM generate_series(1, 400000) AS s(x)");
            String digest = "SELECT count(*), sum(n), sum(o), sum(h), sum(v) FROM (SELECT ts, %s, count(*) AS n,"
                    + " first(px) AS o, max(px) AS h, sum(qty) AS v FROM t WHERE %s SAMPLE BY 1h)";
            for (String change : List.of(
                    "CHECKPOINT",
                    "DELETE FROM t WHERE qty = 5",
                    "INSERT INTO t VALUES ('2026-01-06 12:00', 'S96', 1, 1)")) {
                session.execute(change);
                for (String condition : List.of("true", "ts >= '2026-01-05 00:10'", "px > 100")) {
                    assertThat(rows(session, digest.formatted("k", condition)))
                            .isEqualTo(rows(session, digest.formatted("lower(k)", condition)));
                }
            }
        }
    }

    private static List<String> rows(Session session, String sql) {
        List<String> rows = new ArrayList<>();
        try (Result result = session.execute(sql)) {
            while (result.next()) {
                rows.add(IntStream.range(0, result.columns().size())
                        .mapToObj(result::getString)
                        .toList()
                        .toString());
            }
        }
        return rows;
    }
}
