package io.kdb.sql.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.view.ViewDatabase;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The way that Superset's Stop button takes to a running statement. */
class ActivityTest {
    private static final String LONG_QUERY = "SELECT * FROM generate_series(1, 100000)";

    @Test
    void aStatementIsStoppedByItsUserAndByNoOtherReader(@TempDir Path directory) {
        try (ViewDatabase database = ViewDatabase.tiny(directory, false)) {
            database.run("CREATE USER boss WITH PASSWORD 'boss' ROLE admin");
            database.run("CREATE USER ann WITH PASSWORD 'ann' ROLE reader");
            database.run("CREATE USER bob WITH PASSWORD 'bob' ROLE reader");
            SqlSession busy = logIn(database, "ann");
            BatchCursor running = open(busy, LONG_QUERY);
            BatchCursor bystander = open(logIn(database, "ann"), LONG_QUERY);
            String itsRow = " FROM pg_stat_activity WHERE pid='" + busy.id() + "'";
            assertThat(database.rows("SELECT usename, state, query" + itsRow))
                    .containsExactly("ann|active|" + LONG_QUERY);

            SqlSession other = logIn(database, "bob");
            assertThat(value(other, "SELECT count(*)" + itsRow)).isEqualTo(0L);
            assertThat(value(other, "SELECT pg_cancel_backend(" + busy.id() + ")"))
                    .isEqualTo(0L);
            assertThat(running.next()).isNotNull();

            assertThat(value(logIn(database, "ann"), "SELECT pg_terminate_backend(pid)" + itsRow))
                    .isEqualTo(1L);
            assertThatThrownBy(running::next).hasMessageContaining("cancel");
            assertThat(bystander.next()).isNotNull();
        }
    }

    private static SqlSession logIn(ViewDatabase database, String user) {
        return database.engine()
                .newSession(
                        database.engine().accounts().authenticate(user, user).orElseThrow());
    }

    private static BatchCursor open(SqlSession session, String query) {
        return ((Reply.Rows) session.execute(query, List.of())).cursor();
    }

    private static Object value(SqlSession session, String query) {
        try (BatchCursor rows = open(session, query)) {
            Batch first = rows.next();
            return first.column(0).get(0);
        }
    }
}
