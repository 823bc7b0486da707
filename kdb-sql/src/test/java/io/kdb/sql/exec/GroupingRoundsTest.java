package io.kdb.sql.exec;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.api.Database;
import io.kdb.api.Result;
import io.kdb.api.Session;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A grouping of one segment hands its groups on in rounds. The same rows in the tail are grouped in one go. */
class GroupingRoundsTest {
    private static final String AGGREGATES =
            "count(*), first(px), last(px), last(note), min(px), max(px), sum(qty), round(sum(px), 2), min(qty)";
    private static final List<String> QUERIES = List.of(
            "SELECT ts, k, " + AGGREGATES + " FROM t SAMPLE BY 5s ORDER BY 1, 2",
            "SELECT ts, k, " + AGGREGATES + " FROM t SAMPLE BY 1m ORDER BY 1, 2",
            "SELECT ts, k, " + AGGREGATES + " FROM t WHERE qty > 20 SAMPLE BY 30s ORDER BY 1, 2",
            "SELECT qty, k, " + AGGREGATES + " FROM t GROUP BY qty, k ORDER BY 1, 2");
    private static final String CANDLES = """
            INSERT INTO c
            SELECT ts, 'S' || s, p, CASE WHEN s > 110 THEN p + 0.125 ELSE p END, CASE WHEN s = 77 THEN p / 3 ELSE -p END,
                   CASE WHEN (s <> 90 AND x < 4900) OR x % 30 < 29 THEN p + 1 END, x * s % 997
            FROM (SELECT CAST('2026-01-05' AS TIMESTAMP) + (x * CASE WHEN s = 5 THEN 5000 ELSE 10000 END + s / 60) * INTERVAL '1 millisecond' AS ts,
                         s, x, (x * 31 + s) % 1009 / 2.0 AS p
                  FROM generate_series(0, 119) AS a(s), generate_series(0, 4999) AS b(x)
                  WHERE (x < 600 OR s % 50 = 3) AND (s % 7 > 0 OR x % 41 > 0))
            WHERE
            """;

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

    /**
     * Each aggregate has a column of its own, so stored blocks wait for them. Some keys fill several blocks, some have gaps, and
     * the blocks of some have NULLs, another scale or no scale at all.
     */
    @ParameterizedTest
    @CsvSource({"DAY, true", "DAY, x < 400", "DAY, x % 2 = 0", "HOUR, true"})
    void candlesRollUpAlikeFromBlocksThatWait(String partition, String inFirstSegment) {
        List<String> queries = Stream.of(
                        "SELECT ts, k, %s FROM c SAMPLE BY 30m",
                        "SELECT ts, k, %s FROM c SAMPLE BY 5m",
                        "SELECT ts, k, %s FROM c WHERE ts >= '2026-01-05 00:47' SAMPLE BY 1h",
                        "SELECT ts, 0, %s FROM c SAMPLE BY 1h",
                        "SELECT hour(ts) %% 2 AS odd, k, %s FROM c GROUP BY odd, k",
                        "SELECT minute(ts) AS m, lower(k) AS name, %s FROM c GROUP BY m, name",
                        "SELECT hour(ts) AS hour, 0, %s FROM c GROUP BY hour")
                .map(sql -> sql.formatted("count(*), first(o), max(h), min(l), last(c), sum(v), max(ts)")
                        + " ORDER BY 1, 2")
                .toList();
        try (Database db = Database.open(directory);
                Session session = db.session()) {
            String create = "CREATE TABLE c (ts TIMESTAMP, k SYMBOL, o DOUBLE, h DOUBLE, l DOUBLE, c DOUBLE, v LONG)"
                    + " TIMESERIES(ts) PARTITION BY " + partition;
            session.execute(create);
            session.execute(CANDLES + "true");
            List<List<String>> inTail =
                    queries.stream().map(sql -> rows(session, sql)).toList();
            session.execute("DROP TABLE c");
            session.execute(create);

            for (String condition : List.of(inFirstSegment, "NOT (" + inFirstSegment + ")")) {
                session.execute(CANDLES + condition);
                session.execute("CHECKPOINT");
            }

            for (int i = 0; i < queries.size(); i++) {
                assertThat(rows(session, queries.get(i))).isNotEmpty().isEqualTo(inTail.get(i));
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
