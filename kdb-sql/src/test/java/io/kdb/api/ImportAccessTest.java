package io.kdb.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** An import obeys roles and transactions as a statement does. */
class ImportAccessTest {
    private final Database db = Database.temporary(Settings.defaults());
    private final Session owner = db.session();

    @AfterEach
    void close() {
        db.close();
    }

    private static long load(Session session, ImportOptions options) {
        return session.importFile(
                        new ByteArrayInputStream("qty\n1\n2\n".getBytes(StandardCharsets.UTF_8)), "fills", options)
                .rows();
    }

    private long delete() {
        return owner.execute("DELETE FROM fills").rowsWritten();
    }

    @Test
    void aWriterMayCreateItsTableAndAReaderMayNot() {
        owner.execute("CREATE USER ann PASSWORD 'a' ROLE reader");
        owner.execute("CREATE USER bob PASSWORD 'b' ROLE writer");
        assertThatThrownBy(() -> db.session("ann", "b")).hasMessage("wrong user name or password");
        assertThatThrownBy(() -> load(db.session("ann", "a"), ImportOptions.into("fills")))
                .hasMessageContaining("an import needs the writer role");
        load(db.session("bob", "b"), ImportOptions.into("fills"));
        assertThat(delete()).isEqualTo(2);
    }

    @Test
    void itIsPartOfTheOpenTransaction() {
        owner.execute("BEGIN");
        load(owner, ImportOptions.into("fills"));
        load(owner, ImportOptions.into("fills").withDryRun(true));
        owner.execute("SAVEPOINT once");
        load(owner, ImportOptions.into("fills"));
        owner.execute("ROLLBACK TO once");
        owner.execute("COMMIT");
        assertThat(delete()).isEqualTo(2);
    }
}
