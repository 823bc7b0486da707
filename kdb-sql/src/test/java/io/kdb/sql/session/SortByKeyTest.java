package io.kdb.sql.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.api.Database;
import io.kdb.api.Result;
import io.kdb.api.Session;
import io.kdb.api.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A large table comes in the order of its key and time without a sort, and so in hardly any memory. */
class SortByKeyTest {
    @TempDir
    Path directory;

    /** The tables have late and deleted rows, equal times, and keys whose codes are not in the order of their texts. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            SYMBOL ; CASE WHEN n % 23 > 0 THEN 'S' || (n * 7 % 23)::VARCHAR END
            SYMBOL ; CASE WHEN n % 3 = 0 THEN 'S5' WHEN n % 999 > 1 THEN 'S' || (n * 7919 % 9001)::VARCHAR END
            LONG   ; n * 7 % 23 - 11
            """)
    void itIsTheOrderThatASortGives(String type, String key) {
        String insert = "INSERT INTO t SELECT n, TIMESTAMP '2026-01-01' + (%s) * INTERVAL '3 seconds', %s"
                + " FROM generate_series(%s) g(n)";
        String sorted = "SELECT id FROM t WHERE id %% 50 > 0 ORDER BY %s, ts";
        List<Long> expected;
        try (Database database = Database.open(directory);
                Session session = database.session()) {
            session.execute("CREATE TABLE t (id LONG, ts TIMESTAMP, k " + type + ") TIMESERIES(ts) KEY (k)");
            session.execute(insert.formatted("n / 50 * 25", key, "1, 140000"));
            session.execute("CHECKPOINT");
            session.execute(insert.formatted("n * 31 % 70000", key, "140001, 150000"));
            session.execute("DELETE FROM t WHERE id % 41 = 0");
            expected = ids(session, sorted.formatted("CASE WHEN id > 0 THEN k END"));
        }
        try (Database database = Database.open(directory, Settings.defaults().withMaxResultMemory(1 << 10));
                Session session = database.session()) {
            assertThat(ids(session, sorted.formatted("k")))
                    .hasSizeGreaterThan(140_000)
                    .isEqualTo(expected);
            for (String other : List.of("k DESC", "k NULLS FIRST", "k, id % 2")) {
                assertThatThrownBy(() -> ids(session, sorted.formatted(other)))
                        .hasMessageContaining("max_result_memory");
            }
        }
    }

    private static List<Long> ids(Session session, String query) {
        LongStream.Builder ids = LongStream.builder();
        try (Result rows = session.execute(query)) {
            while (rows.next()) {
                ids.add(rows.getLong(0));
            }
        }
        return ids.build().boxed().toList();
    }
}
