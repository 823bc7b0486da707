package io.kdb.api;

import static io.kdb.api.SmallDatabase.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** All that the SQL layer keeps comes back from a backup of an open database. */
class RestoreTest {
    @TempDir
    Path root;

    @Test
    void viewsSchedulesAndUsersComeBack() {
        Path original = SmallDatabase.create(root.resolve("db"));
        Path backup = root.resolve("backup");
        try (Database database = Database.open(original);
                Session session = database.session()) {
            session.execute("CREATE USER ops WITH PASSWORD 'secret' ROLE admin");
            session.execute("CREATE CACHED VIEW tally AS SELECT count(*) AS n FROM names");
            session.execute("CREATE MATERIALIZED VIEW yearly REFRESH EVERY 1 YEAR AS SELECT count(*) AS n FROM ticks");
            session.execute("SYSTEM STOP VIEW totals");
            session.execute("INSERT INTO ticks (ts, sym, qty, buy) VALUES ('2026-03-01T12:00', 'A', 2000, true)");
            Database.backup(original, backup);
            session.execute("DELETE FROM ticks");
        }

        Database.restore(backup, root.resolve("restored"));

        try (Database database = Database.open(root.resolve("restored"));
                Session session = database.session("ops", "secret")) {
            assertThatThrownBy(() -> database.session("ops", "guess")).hasMessageContaining("wrong user name");
            assertThat(rows(session, "SELECT sum(qty) FROM ticks")).containsExactly("2063");
            assertThat(rows(session, "SELECT count(*) FROM buys")).containsExactly("4");
            assertThat(rows(session, "SELECT n FROM tally")).containsExactly("2");
            assertThat(rows(session, "SELECT volume FROM bars WHERE ts = '2026-03-01'"))
                    .containsExactly("3000");
            assertThat(rows(session, "SHOW CREATE TABLE yearly"))
                    .singleElement()
                    .asString()
                    .contains("REFRESH EVERY");
            assertThat(rows(session, "SELECT n FROM yearly")).containsExactly("6");
            assertThat(rows(session, "SELECT qty FROM totals WHERE sym = 'A'")).containsExactly("1021");
            session.execute("SYSTEM START VIEW totals");
            assertThat(rows(session, "SELECT qty FROM totals WHERE sym = 'A'")).containsExactly("3021");
        }
    }
}
