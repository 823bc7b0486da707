package io.kdb.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code kdb backup}, {@code kdb restore} and {@code kdb check}. */
class BackupCommandsTest {
    @TempDir
    Path root;

    @Test
    void aServedDatabaseIsCheckedAndBackedUpAndTheCopyRestored() throws Exception {
        try (ServerProcess server = ServerProcess.on(root.resolve("db")).start()) {
            server.post("/write", "ticks,sym=A qty=5i 1772445600000000000");
            assertThat(succeed("check", "--db", path("db"))).contains(" is sound");
            assertThat(succeed("backup", "--db", path("db"), "--to", path("copy")))
                    .startsWith("backed up ");
        }
        assertThat(succeed("check", "--db", path("copy"))).contains(" is sound");
        succeed("restore", "--from", path("copy"), "--db", path("new"));
        assertThat(succeed("sql", "--db", path("new"), "--format", "csv", "-c", "SELECT sym, qty FROM ticks"))
                .contains("A,5");

        Run again = Run.of("restore", "--from", path("copy"), "--db", path("new"));
        assertThat(again.status()).isEqualTo(1);
        assertThat(again.err()).contains("it holds a database");

        Files.delete(root.resolve("new/segments/0.seg"));
        Run check = Run.of("check", "--db", path("new"));
        assertThat(check.status()).isEqualTo(1);
        assertThat(check.out().lines())
                .containsExactly(
                        "table 'ticks', partition '2026-03-02': " + path("new/segments/0.seg") + " is missing",
                        path("new") + " has 1 damaged file(s)");
    }

    @Test
    void aLogWithAGapOpensOnlyAfterASalvage() throws Exception {
        succeed("sql", "--db", path("db"), "-c", "CREATE TABLE t (x INT)");
        assertThat(succeed("salvage", "--db", path("db"))).contains("is sound; nothing was changed");
        Files.createDirectory(root.resolve("db/log/0000000000000000009"));

        assertThat(Run.of("sql", "--db", path("db"), "-c", "SELECT * FROM t").err())
                .contains(path("db/log/0000000000000000009"), "kdb salvage");
        assertThat(succeed("salvage", "--db", path("db"))).contains(path("db/damaged-after-1"));
        succeed("sql", "--db", path("db"), "-c", "INSERT INTO t VALUES (1)");
    }

    @Test
    void aMissingDatabaseIsNotCreated() {
        for (Run run : new Run[] {
            Run.of("salvage", "--db", path("db")),
            Run.of("check", "--db", path("db")),
            Run.of("backup", "--db", path("db"), "--to", path("copy"))
        }) {
            assertThat(run.status()).isEqualTo(1);
            assertThat(run.err()).contains("there is no database in " + path("db"));
        }
        assertThat(root).isEmptyDirectory();
    }

    private String path(String name) {
        return root.resolve(name).toString();
    }

    private static String succeed(String... arguments) {
        Run run = Run.of(arguments);
        assertThat(run.status()).as(run.err()).isZero();
        return run.out();
    }
}
