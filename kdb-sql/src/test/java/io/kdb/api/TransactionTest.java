package io.kdb.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Transactions and constraints between sessions, and on the ways in that SQL files do not reach. */
class TransactionTest {
    private static final String CONFLICT = "40001";
    private static final String DUPLICATE = "23505";

    private Database db;
    private Session one;
    private Session two;

    @BeforeEach
    void open() {
        db = Database.temporary(Settings.defaults());
        one = db.session();
        two = db.session();
        one.execute("CREATE TABLE p (id LONG PRIMARY KEY, n LONG NOT NULL DEFAULT 7)");
        one.execute("CREATE TABLE c (ts TIMESTAMP, id LONG REFERENCES p ON DELETE CASCADE) TIMESERIES(ts)"
                + " DEDUP UPSERT KEYS(ts, id)");
        one.execute("CREATE TABLE lone (id LONG PRIMARY KEY)");
        one.execute("CREATE TABLE day (ts TIMESTAMP PRIMARY KEY) TIMESERIES(ts)");
        one.execute("INSERT INTO p VALUES (1, 0), (2, 0)");
    }

    @AfterEach
    void close() {
        db.close();
    }

    @Test
    void neitherSideSeesTheOtherUntilItsNextSnapshot() {
        one.execute("BEGIN");
        one.execute("INSERT INTO p VALUES (3, 0)");
        two.execute("DELETE FROM p WHERE id = 1");
        db.checkpoint();
        assertThat(row(one, "SELECT sum(id) FROM p")).isEqualTo("6");
        assertThat(row(two, "SELECT sum(id) FROM p")).isEqualTo("2");
        one.execute("COMMIT");
        assertThat(row(two, "SELECT sum(id) FROM p")).isEqualTo("5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            UPDATE p SET n = 1 WHERE id = 1        | UPDATE p SET n = 2 WHERE id = 1        | true
            UPDATE p SET n = 1 WHERE id = 1        | UPDATE p SET n = 2 WHERE id = 2        | false
            INSERT INTO p VALUES (3, 1)            | INSERT INTO p VALUES (3, 2)            | true
            INSERT INTO p VALUES (3, 1)            | INSERT INTO p VALUES (4, 2)            | false
            UPDATE p SET id = 3 WHERE id = 1       | INSERT INTO p VALUES (3, 2)            | true
            INSERT INTO c VALUES ('2026-01-01', 1) | INSERT INTO c VALUES ('2026-01-01', 1) | true
            INSERT INTO c VALUES ('2026-01-01', 1) | INSERT INTO c VALUES ('2026-01-01', 2) | false
            INSERT INTO c VALUES ('2026-01-01', 1) | DELETE FROM p WHERE id = 1             | true
            DELETE FROM p WHERE id = 1             | INSERT INTO c VALUES ('2026-01-01', 1) | true
            UPDATE p SET id = 9 WHERE id = 1       | INSERT INTO c VALUES ('2026-01-01', 1) | true
            INSERT INTO c VALUES ('2026-01-01', 1) | DELETE FROM p WHERE id = 2             | false
            DELETE FROM p WHERE id = 2             | INSERT INTO c VALUES ('2026-01-01', 1) | false
            INSERT INTO c VALUES ('2026-01-01', 1) | UPDATE p SET n = 5                     | false
            CREATE TABLE k (i INT REFERENCES lone) | DROP TABLE lone                        | true
            CREATE TABLE k (t DATE REFERENCES day) | ALTER TABLE day SET TTL 1 DAY          | true
            DROP TABLE lone                        | CREATE TABLE k (i INT REFERENCES lone) | true
            """)
    void theSecondToCommitLosesOnlyIfBothTouchedTheSameKey(String late, String early, boolean conflicts) {
        one.execute("BEGIN");
        one.execute(late);
        two.execute(early);
        if (conflicts) {
            assertFails(CONFLICT, () -> one.execute("COMMIT"));
        } else {
            assertThat(one.execute("COMMIT").message()).isEqualTo("transaction committed");
        }
        assertThat(one.inTransaction()).isFalse();
    }

    @Test
    void aDeleteConflictsWithAChildTableThatItNeverSaw() {
        one.execute("INSERT INTO lone VALUES (1)");
        one.execute("BEGIN");
        one.execute("DELETE FROM lone");
        two.execute("CREATE TABLE k (i INT REFERENCES lone)");
        two.execute("INSERT INTO k VALUES (1)");
        assertFails(CONFLICT, () -> one.execute("COMMIT"));
    }

    @Test
    void upsertsOfOneKeyFromManySessionsAllCount() throws Exception {
        inSessions(session -> {
            for (int i = 0; i < 40; i++) {
                session.execute("INSERT INTO p VALUES (?, 1) ON CONFLICT (id) DO UPDATE SET n = p.n + 1", 10 + i / 4);
            }
        });
        assertThat(row(one, "SELECT count(*), min(n), max(n) FROM p WHERE id >= 10"))
                .isEqualTo("10 16 16");
    }

    @Test
    void transfersThatAreRetriedKeepTheirTotal() throws Exception {
        inSessions(session -> {
            for (int done = 0; done < 15; ) {
                session.execute("BEGIN");
                session.execute("UPDATE p SET n = n - 1 WHERE id = 1");
                session.execute("UPDATE p SET n = n + 1 WHERE id = 2");
                assertThat(row(session, "SELECT sum(n) FROM p")).isEqualTo("0");
                try {
                    session.execute("COMMIT");
                    done++;
                } catch (KdbException e) {
                    assertThat(e.sqlState()).isEqualTo(CONFLICT);
                }
            }
        });
        assertThat(row(one, "SELECT min(n), max(n) FROM p")).isEqualTo("-60 60");
    }

    @Test
    void aResultOutlivesTheStatementsAndTheTransactionAfterIt() {
        one.execute("BEGIN");
        one.execute("INSERT INTO p VALUES (3, 0)");
        try (Result sum = one.execute("SELECT sum(id) FROM p")) {
            one.execute("DELETE FROM p");
            one.execute("ROLLBACK");
            assertThat(sum.next()).isTrue();
            assertThat(sum.getLong(0)).isEqualTo(6);
        }
    }

    @Test
    void aFailureWhileReadingRowsFailsTheTransaction() {
        one.execute("BEGIN");
        assertFails("22003", () -> row(one, "SELECT id * 9223372036854775807 FROM p"));
        assertFails("25P02", () -> one.execute("SELECT 1"));
    }

    @Test
    void anAppenderFromBeforeBeginWritesInTheTransaction() {
        String count = "SELECT count(*) FROM p WHERE id = 5";
        Appender earlier = one.appender("p");
        one.execute("BEGIN");
        earlier.setLong(0, 5);
        earlier.endRow();
        earlier.commit();
        assertThat(row(one, count)).isEqualTo("1");
        one.execute("ROLLBACK");
        assertThat(row(one, count)).isEqualTo("0");
    }

    @Test
    void anAppenderTakesDefaultsAndKeepsConstraints() {
        one.execute("CREATE TABLE g (a LONG PRIMARY KEY, b LONG DEFAULT 7, c LONG GENERATED ALWAYS AS (a + b) STORED)");
        Appender rows = one.appender("g");
        assertFails("428C9", () -> rows.setLong(2, 0));
        rows.setLong(0, 1);
        rows.setObject(1, null);
        rows.endRow();
        rows.setLong(0, 2);
        rows.endRow();
        rows.commit();
        assertThat(row(one, "SELECT count(*), count(b), sum(c) FROM g")).isEqualTo("2 1 9");
        rows.setLong(0, 2);
        rows.endRow();
        assertFails(DUPLICATE, rows::commit);
        rows.endRow();
        assertFails("23502", rows::commit);
    }

    @Test
    void anImportTakesDefaultsAndKeepsConstraints() {
        assertThat(load("id\n5\n6\n", ImportOptions.into("p")).notices())
                .anyMatch(notice -> notice.contains("takes its default"));
        assertThat(row(one, "SELECT sum(n) FROM p")).isEqualTo("14");
        assertFails(DUPLICATE, () -> load("id\n8\n5\n", ImportOptions.into("p")));
        assertFails(DUPLICATE, () -> load("id\n5\n", ImportOptions.into("p").withDryRun(true)));
        assertFails("23503", () -> load("ts,id\n2026-01-01,99\n", ImportOptions.into("c")));
        assertThat(row(one, "SELECT count(*) FROM p")).isEqualTo("4");
    }

    @Test
    void aShuffledLoadOfManyBatchesKeepsTheLastRowOfEachKey() {
        one.execute("CREATE TABLE d (ts TIMESTAMP, sym SYMBOL, n LONG) TIMESERIES(ts) DEDUP UPSERT KEYS(ts, sym)");
        List<Integer> keys = IntStream.range(0, 20_000).boxed().collect(Collectors.toList());
        Appender rows = one.appender("d");
        for (int round = 1; round <= 4; round++) {
            Collections.shuffle(keys, new Random(round));
            for (int key : keys) {
                rows.setTimestamp(0, key / 10 * 100_000_000_000L);
                rows.setString(1, "S" + key % 10);
                rows.setLong(2, round);
                rows.endRow();
            }
            if (round % 2 == 0) {
                rows.commit();
                db.checkpoint();
                assertThat(row(one, "SELECT count(*), min(n) FROM d")).isEqualTo("20000 " + round);
            }
        }
    }

    private ImportReport load(String text, ImportOptions options) {
        return one.importFile(
                new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)), "input", options.withHeader(true));
    }

    private void inSessions(Consumer<Session> work) throws Exception {
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            List<Future<?>> runs = new ArrayList<>();
            for (int i = 0; i < 4; i++) {
                runs.add(threads.submit(() -> work.accept(db.session())));
            }
            for (Future<?> run : runs) {
                run.get();
            }
        }
    }

    private static void assertFails(String state, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        KdbException.class,
                        e -> assertThat(e.sqlState()).as(e.getMessage()).isEqualTo(state));
    }

    private static String row(Session session, String sql) {
        try (Result result = session.execute(sql)) {
            assertThat(result.next()).isTrue();
            return IntStream.range(0, result.columns().size())
                    .mapToObj(result::getString)
                    .collect(Collectors.joining(" "));
        }
    }
}
