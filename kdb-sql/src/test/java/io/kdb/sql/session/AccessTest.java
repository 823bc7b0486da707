package io.kdb.sql.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.api.Database;
import io.kdb.api.Session;
import io.kdb.api.Settings;
import io.kdb.sql.access.Identity;
import io.kdb.sql.syntax.Role;
import io.kdb.store.column.BatchCursor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Users, their roles, and what they can see of each other. */
class AccessTest extends SessionCase {
    private SqlSession user(String name, Role role) {
        run(owner, "CREATE USER " + name + " WITH PASSWORD 'tulip-" + name + "' ROLE " + role);
        return engine.newSession(
                engine.accounts().authenticate(name, "tulip-" + name).orElseThrow());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            READER | SELECT * FROM volume
            READER | SHOW TABLES
            READER | EXPLAIN ANALYZE SELECT * FROM ticks
            READER | SET timezone = 'Asia/Tokyo'
            WRITER | INSERT INTO ticks (ts) VALUES (now())
            WRITER | UPDATE ticks SET qty = 1
            WRITER | DELETE FROM ticks
            WRITER | EXPLAIN ANALYZE DELETE FROM ticks
            ADMIN  | CREATE TABLE more (x INT)
            ADMIN  | CREATE TABLE copied AS SELECT * FROM ticks
            ADMIN  | ALTER TABLE ticks ADD COLUMN venue SYMBOL
            ADMIN  | TRUNCATE TABLE ticks
            ADMIN  | DROP TABLE IF EXISTS more
            ADMIN  | CREATE VIEW v AS SELECT 1
            ADMIN  | REFRESH MATERIALIZED VIEW volume FULL
            ADMIN  | VERIFY MATERIALIZED VIEW volume
            ADMIN  | SYSTEM STOP VIEW volume
            ADMIN  | VERIFY MATERIALIZED VIEW volume
            ADMIN  | CREATE OR REPLACE MATERIALIZED VIEW volume AS SELECT ts, max(qty) AS qty FROM ticks SAMPLE BY 1d
            ADMIN  | DROP MATERIALIZED VIEW volume
            ADMIN  | CHECKPOINT
            ADMIN  | SHOW USERS
            ADMIN  | CREATE USER other WITH PASSWORD 'x'
            ADMIN  | ALTER USER reader ROLE admin
            ADMIN  | ALTER USER admin WITH PASSWORD 'x'
            ADMIN  | DROP USER IF EXISTS other
            """)
    void aStatementNeedsItsRole(Role needed, String sql) {
        for (Role role : Role.values()) {
            assertThat(attempt(user(role.toString(), role), sql))
                    .as(role.toString())
                    .matches(
                            role.includes(needed)
                                    ? "ok"
                                    : "42501 permission denied: .* needs the " + needed + " role.*");
        }
    }

    @Test
    void usersAndTheStatesThatAViewKeepsDoNotCollide() {
        run(owner, "CREATE MATERIALIZED VIEW years AS SELECT ts, sum(qty) AS qty FROM ticks SAMPLE BY 1y");
        run(owner, tick(3));
        run(owner, "INSERT INTO ticks (ts, qty) VALUES ('2026-01-02', 4)");
        user("ops", Role.ADMIN);
        run(owner, "ALTER TABLE ticks DROP PARTITION LIST '2026-01-01'");
        run(user("later", Role.WRITER), "INSERT INTO ticks (ts, qty) VALUES ('2026-01-02', 5)");
        assertThat(rows(owner, "SELECT qty FROM years")).containsExactly("12");
    }

    @Test
    void theFirstUserEndsTheRightsOfAllGuestsButItsCreator() {
        SqlSession creator = engine.newSession(Identity.GUEST);
        SqlSession other = engine.newSession(Identity.GUEST);
        run(other, "BEGIN");
        run(other, tick(1));
        run(creator, "CREATE USER ops WITH PASSWORD 'x' ROLE admin");
        run(creator, "CREATE USER feed WITH PASSWORD 'y' ROLE writer");
        assertThat(attempt(other, "COMMIT")).startsWith("28000").contains("has users now");
        assertThat(attempt(other, "SELECT * FROM ticks")).startsWith("28000");
        assertThat(rows(creator, "SELECT count(*) FROM ticks")).containsExactly("0");
    }

    @Test
    void aNameThatDiffersOnlyInLowerCaseIsAnotherUser() {
        user("admin", Role.ADMIN);
        assertThat(attempt(user("admın", Role.READER), "ALTER USER admin WITH PASSWORD 'x'"))
                .startsWith("42501");
    }

    @Test
    void anAppenderAndLineProtocolNeedAWriterUntilTheCommit() {
        SqlSession session = user("feed", Role.WRITER);
        RowAppender appender = session.appender("ticks");
        appender.setTimestamp(0, 0);
        appender.endRow();
        run(owner, "ALTER USER feed ROLE reader");
        assertThatThrownBy(appender::commit).hasMessageContaining("needs the writer role");
        assertThatThrownBy(() -> session.appender("ticks")).hasMessageContaining("needs the writer role");
        assertThatThrownBy(() -> session.writeLines(List.of(), null)).hasMessageContaining("needs the writer role");
        assertThat(rows(owner, "SELECT * FROM ticks")).isEmpty();
    }

    @Test
    void aDemotedUserCannotCommitEarlierWrites() {
        SqlSession session = user("feed", Role.WRITER);
        run(session, "BEGIN");
        run(session, tick(1));
        run(owner, "ALTER USER feed ROLE reader");
        assertThat(attempt(session, "COMMIT")).startsWith("42501");
        assertThat(rows(session, "SELECT * FROM ticks")).isEmpty();
    }

    @Test
    void aDroppedUsersSessionIsOverEvenIfTheNameComesBack() {
        SqlSession session = user("ann", Role.READER);
        BatchCursor open = longQuery(session);
        run(owner, "DROP USER ann");
        user("ann", Role.ADMIN);
        assertThatThrownBy(open::next).hasMessageContaining("cancelled");
        assertThat(attempt(session, "SELECT 1")).isEqualTo("28000 user 'ann' has been dropped");
    }

    @Test
    void aUserChangesTheirOwnPassword() {
        run(user("ann", Role.READER), "ALTER USER ann WITH PASSWORD 'é new'");
        assertThat(engine.accounts().authenticate("ANN", "é new")).isPresent();
        for (String wrong : List.of("tulip-ann", "", "É NEW", "\0", "\u00ad", "x".repeat(5000))) {
            assertThat(engine.accounts().authenticate("ann", wrong)).isEmpty();
        }
        assertThat(engine.accounts().authenticate("nobody", "é new")).isEmpty();
    }

    /** The password and salt are those of the example in RFC 7677. */
    @Test
    void aVerifierFromAClientStandsForItsPassword() {
        run(
                owner,
                "CREATE USER ann PASSWORD 'SCRAM-SHA-256$4096:W22ZaJ0SNY7soEsUEjb6gQ==$"
                        + "WG5d8oPm3OtcPnkdi4Uo7BkeZkBFzpcXkuLmtbsT4qY=:wfPLwcE6nTWhTAmQ7tl2KeoiWGPlZqQxSrmfPwDl2dU='");
        assertThat(engine.accounts().authenticate("ann", "pencil")).isPresent();
    }

    @Test
    void noFileHoldsAPassword() throws IOException {
        user("ann", Role.ADMIN);
        assertNoFileHolds("tulip");
        engine.close();
        open();
        assertNoFileHolds("tulip");
        assertThat(engine.accounts().authenticate("ann", "tulip-ann")).isPresent();
    }

    private void assertNoFileHolds(String text) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, StandardCharsets.ISO_8859_1).contains(text))
                        .as(file.toString())
                        .isFalse();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE USER ann WITH PASSWORD tulip", "CREATE USER ann 'tulip'", "CREATE USER ann PASSWORD \"tulip\"",
                "CREATE USER ann PASSWORD 'tulip", "CREATE USER ann PASSWORD 'x' 'tulip'",
                        "CREATE USER ann PASSWORD 'it's tulip'",
                "ALTER USER ann PASSWORD = 'tulip'", "ALTER USER ann PASSWORD 'tulip'", "CREATE USER 'tulip'",
                "CREATE USER ann PASSWORD 'SCRAM-SHA-256$tulip'", "CREATE USER ann PASSWORD 1tulip",
                        "CREATE ROLE ann PASSWORD 'tulip'"
            })
    void noErrorHoldsAPassword(String sql) {
        assertThat(attempt(owner, sql)).isNotEqualTo("ok").doesNotContain("tulip");
    }

    @Test
    void theSlowLogHasEachStatementOnOneLineAndNoPassword() {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        PrintStream stderr = System.err;
        System.setErr(new PrintStream(log, true, StandardCharsets.UTF_8));
        try (Database db = Database.temporary(Settings.defaults().withSlowQuery(Duration.ofNanos(1)));
                Session session = db.session()) {
            session.execute("CREATE USER ann PASSWORD 'tulip' ROLE admin");
            session.execute("ALTER USER ann PASSWORD ?", "tulip too");
            db.session("ann", "tulip too").execute("SELECT\n42").close();
        } finally {
            System.setErr(stderr);
        }
        assertThat(log.toString(StandardCharsets.UTF_8))
                .contains(": CREATE USER ann", ": ALTER USER ann")
                .containsPattern("slow query \\d+ by ann: \\d+ ms, 0 row\\(s\\) read: SELECT 42")
                .doesNotContain("tulip");
    }

    @Test
    void onlyItsUserAndAnAdminSeeOrCancelAQuery() {
        SqlSession ann = user("ann", Role.READER);
        SqlSession bob = user("bob", Role.WRITER);
        String others = "SELECT id FROM queries() WHERE query LIKE 'SELECT * FROM gen%'";
        for (SqlSession allowed : List.of(engine.newSession(ann.caller()), user("boss", Role.ADMIN))) {
            try (BatchCursor open = longQuery(ann)) {
                String id = rows(allowed, others).getFirst();
                assertThat(rows(bob, others)).isEmpty();
                assertThat(attempt(bob, "CANCEL QUERY " + id)).startsWith("42704");
                assertThat(open.next()).isNotNull();
                run(allowed, "CANCEL QUERY " + id);
                assertThatThrownBy(open::next).hasMessage("the query was cancelled");
            }
            assertThat(rows(allowed, others)).isEmpty();
        }
    }

    private static BatchCursor longQuery(SqlSession session) {
        return ((Reply.Rows) session.execute("SELECT * FROM generate_series(1, 1000000000)", List.of())).cursor();
    }
}
