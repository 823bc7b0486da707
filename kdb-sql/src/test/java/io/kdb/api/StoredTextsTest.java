package io.kdb.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Texts leave a segment as bytes in buffers that the next block uses again, so a step that keeps rows must copy them. */
class StoredTextsTest {
    private static final int ROWS = 20_000;
    private static final String NOTE = "CASE WHEN n % 7 > 0 THEN repeat('é', (n % 3)::INT) || n END";

    @Test
    void everyStepPassesThemOnUnchanged(@TempDir Path directory) {
        try (Database database = Database.open(directory);
                Session session = database.session()) {
            session.execute("CREATE TABLE t TIMESERIES(ts) AS SELECT n::TIMESTAMP AS ts, n, " + NOTE
                            + " AS note FROM generate_series(1::LONG, " + ROWS + ") g(n)")
                    .close();
            database.checkpoint();
            for (String rows : List.of(
                    "SELECT n, note FROM t WHERE n % 2 = 0",
                    "SELECT a.n, a.note, b.n AS m FROM t a ASOF JOIN t b WHERE b.n % 2 = 0",
                    "SELECT a.n, b.note FROM t a ASOF JOIN t b WHERE a.n % 2 = 0",
                    "SELECT a.n, a.note FROM t a JOIN t b ON a.n = 2 * b.n",
                    "SELECT n, first(note) AS note FROM t WHERE n % 2 = 0 GROUP BY n",
                    "SELECT n, note FROM t ORDER BY note LIMIT " + ROWS / 2,
                    "SELECT n - 1 AS n, lag(note) OVER (ORDER BY ts) AS note FROM t WHERE n >= " + ROWS / 2
                            + " OFFSET 1")) {
                String sql = "SELECT count(*) FROM (" + rows + ") WHERE note IS NOT DISTINCT FROM " + NOTE;
                try (Result result = session.execute(sql)) {
                    assertThat(result.next()).isTrue();
                    assertThat(result.getLong(0)).as(rows).isEqualTo(ROWS / 2);
                }
            }
        }
    }
}
