package io.kdb.sql.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The SQL tests are worth only as much as their runner's readiness to fail. */
class SqlFileRunTest {
    @Test
    void everyWrongAnswerIsAFault(@TempDir Path directory) {
        List<String> wrong = List.of(
                "SELECT n FROM t;",
                "SELECT n FROM t;\n--> 1",
                "SELECT n FROM t;\n--> 2\n--> 1",
                "SELECT n FROM t;\n--> 1\n--> 2\n--> 3",
                "SELECT n FROM t;\n--> (any order)\n--> 1\n--> 1",
                "SELECT n FROM t;\n--> (no rows)",
                "SELECT n FROM t;\n--> columns: m",
                "SELECT n FROM t;\n--> types: LONG",
                "SELECT n FROM t;\n--> has: 3",
                "SELECT n FROM t;\n--> lacks: 2",
                "SELECT n FROM t;\n--> notice: behind",
                "SELECT n FROM t;\n--> error: n",
                "SELECT 1.00000001;\n--> 1",
                "SELECT 0.0;\n--> NULL",
                "SELECT 9007199254740993;\n--> 9007199254740992",
                "SELECT TIMESTAMP '2026-09-14T00:00:00.000000001';\n--> 2026-09-14",
                "SELECT m FROM t;\n--> error: line 1, column 9: unknown column",
                "DROP TABLE u;",
                "DELETE FROM t WHERE n = 3;\n--> message: 1 row(s) deleted");
        try (SqlFileRun run = new SqlFileRun(directory, SqlFileRun.Layout.TAIL)) {
            assertThat(faults(run, "CREATE TABLE t (n INT);\nINSERT INTO t VALUES (1), (2);"))
                    .isEmpty();
            for (String test : wrong) {
                assertThat(faults(run, test)).as(test).hasSize(1);
            }
        }
    }

    private static List<String> faults(SqlFileRun run, String text) {
        return run.run(SqlFile.parse(text.lines().toList()));
    }
}
