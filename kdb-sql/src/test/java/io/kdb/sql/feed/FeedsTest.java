package io.kdb.sql.feed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.session.SqlSession;
import io.kdb.sql.view.ViewDatabase;
import io.kdb.store.StoreOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The bounds of a feed, and what a subscriber hears of changes that name no rows. */
class FeedsTest {
    private volatile Instant now = Instant.parse("2026-09-20T00:00:00Z");
    private ViewDatabase database;
    private Follower follower;

    @BeforeEach
    void subscribe(@TempDir Path directory) throws InterruptedException {
        database = new ViewDatabase(directory, StoreOptions.defaults(), false, () -> now);
        database.run("CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, note STRING) TIMESERIES(ts) PARTITION BY DAY");
        insert("2026-09-10", "old");
        follower = follow("t");
    }

    @AfterEach
    void close() {
        database.close();
    }

    @Test
    void resumesWithinAMinuteAndStartsAgainAfterIt() throws InterruptedException {
        follower.subscription().close();
        insert("2026-09-11", "missed");
        pass(59);
        follower.reconnect();
        assertThat(follower.catchUp()).containsExactly("Change");

        follower.subscription().close();
        insert("2026-09-12", "missed for long");
        pass(61);
        follower.reconnect();
        assertThat(follower.catchUp()).containsExactly("Snapshot");
        assertThat(follower.rows()).isEqualTo(database.rows("SELECT * FROM t"));
    }

    @Test
    void startsAgainAfterARestart() throws InterruptedException {
        insert("2026-09-11", "missed");
        database.reopen();
        assertThatThrownBy(follower::catchUp).hasMessage("the database is closed");
        follower.reconnect();
        assertThat(follower.catchUp()).containsExactly("Snapshot");
        assertThat(follower.rows()).hasSize(2);
    }

    @Test
    void dropsOnlyTheSubscriberThatIsAMinuteBehind() throws InterruptedException {
        Follower quick = follow("t");
        insert("2026-09-11", "new");
        quick.catchUp();
        pass(61);
        assertThatThrownBy(follower::catchUp).hasMessageContaining("too slow");
        assertThat(quick.catchUp()).isEmpty();
    }

    @Test
    void dropsASubscriberThatIs64MebibytesBehind() {
        for (int commit = 0; commit < 9; commit++) {
            database.run("INSERT INTO t SELECT '2026-09-11', 'A', repeat('x', 1000000) FROM generate_series(1, 8)");
        }
        assertThatThrownBy(follower::catchUp).hasMessageContaining("too slow").hasMessageContaining("64 MiB");
    }

    @Test
    void aCommitTooLargeToHoldComesAsASnapshot() throws InterruptedException {
        database.run("INSERT INTO t SELECT '2026-09-11', 'A', repeat('x', 1000000) FROM generate_series(1, 70)");
        database.engine().feeds().doWork();
        assertThat(follower.subscription().next(Duration.ZERO)).isInstanceOf(Event.Snapshot.class);
    }

    @Test
    void followsAViewThatIsComputedAgainAsAWhole() throws InterruptedException {
        database.run("CREATE MATERIALIZED VIEW v REFRESH AUTO AS SELECT note, count(*) AS n FROM t GROUP BY note");
        Follower ofView = new Follower(database, new Interest("v", null, null));
        for (String note : new String[] {"old", "new", "old"}) {
            insert("2026-09-11", note);
            List<String> rows = database.rows("SELECT * FROM v ORDER BY note");
            ofView.catchUp();
            assertThat(ofView.rows()).isEqualTo(rows);
        }
        assertThat(ofView.rows()).containsExactly("new|1", "old|3");
    }

    @Test
    void tellsWhenAViewFailsAndWhenItRecovers() throws InterruptedException {
        database.run("DELETE FROM t");
        database.run("CREATE MATERIALIZED VIEW v AS SELECT ts, sum(note::INT) AS n FROM t SAMPLE BY 1h");
        Follower ofView = follow("v");
        insert("2026-09-11", "no number");
        database.rows("SELECT * FROM v");
        database.engine().feeds().doWork();
        assertThat(((Event.Snapshot) ofView.step()).notices())
                .singleElement()
                .asString()
                .contains("no number");
        assertThat(ofView.catchUp()).isEmpty();

        database.run("UPDATE t SET note = '7'");
        database.run("REFRESH MATERIALIZED VIEW v");
        database.engine().feeds().doWork();
        assertThat(((Event.Snapshot) ofView.step()).notices()).isEmpty();
        assertThat(ofView.rows()).containsExactly("2026-09-11T00:00:00.000Z|7");
    }

    @Test
    void missesNoRowOfWritersThatRaceItsReconnections() throws Exception {
        try (ExecutorService writers = Executors.newFixedThreadPool(3)) {
            List<Future<?>> writing = Stream.generate(() -> writers.submit(this::writeTicks))
                    .limit(3)
                    .collect(Collectors.toList());
            while (!writing.stream().allMatch(Future::isDone)) {
                follower.step();
                follower.reconnect();
            }
            for (Future<?> writer : writing) {
                writer.get();
            }
        }
        assertThat(follower.catchUp()).doesNotContain("Snapshot");
        assertThat(follower.rows()).hasSize(301);
    }

    @Test
    void takesASnapshotFromASubscriberThatDoesNotReadIt() throws InterruptedException {
        Subscription stalled = database.engine().feeds().subscribe(new Interest("t", null, null), null);
        Event.Snapshot snapshot = (Event.Snapshot) stalled.next(Duration.ZERO);
        pass(61);
        assertThatThrownBy(snapshot.rows()::next).hasMessageContaining("did not read its snapshot");
        assertThat(database.engine().feeds().subscribers()).isEqualTo(1);
    }

    @Test
    void expiryReplacesTheRowsOfThoseWhoHoldThem() throws InterruptedException {
        insert("2026-09-19", "new");
        Follower recent = new Follower(
                database, new Interest("t", null, now.minus(Duration.ofDays(2)).toEpochMilli() * 1_000_000));
        recent.catchUp();
        follower.catchUp();
        database.run("ALTER TABLE t SET TTL 3 DAYS");
        database.engine().expire();
        assertThat(follower.catchUp()).containsExactly("Snapshot");
        assertThat(follower.rows()).containsExactly("2026-09-19T00:00:00.000Z|A|new");
        assertThat(recent.catchUp()).isEmpty();
    }

    @Test
    void aViewsOwnExpiryIsToldToo() throws InterruptedException {
        insert("2026-09-19", "new");
        database.run("CREATE MATERIALIZED VIEW v PARTITION BY DAY AS SELECT ts, count(*) AS n FROM t SAMPLE BY 1h");
        Follower ofView = follow("v");
        assertThat(ofView.rows()).hasSize(2);
        database.run("ALTER MATERIALIZED VIEW v SET TTL 3 DAYS");
        database.engine().expire();
        ofView.catchUp();
        assertThat(ofView.rows()).containsExactly("2026-09-19T00:00:00.000Z|1");
    }

    @Test
    void newColumnsComeWithANewSnapshot() throws InterruptedException {
        insert("2026-09-11", "before");
        database.run("ALTER TABLE t DROP COLUMN note");
        database.run("ALTER TABLE t ADD COLUMN qty INT");
        database.run("INSERT INTO t VALUES ('2026-09-12', 'B', 7)");
        assertThat(follower.catchUp()).containsExactly("Change", "Snapshot");
        assertThat(follower.rows()).isEqualTo(database.rows("SELECT * FROM t"));
        database.run("ALTER TABLE t RENAME COLUMN qty TO size");
        assertThat(follower.catchUp()).containsExactly("Snapshot");
    }

    @Test
    void anotherTableUnderTheSameNameIsNotResumed() throws InterruptedException {
        database.run("ALTER TABLE t RENAME TO u");
        assertThatThrownBy(follower::catchUp).hasMessage("'t' has been renamed to 'u'");
        database.run("CREATE TABLE t (ts TIMESTAMP) TIMESERIES(ts)");
        follow("t");
        follower.reconnect();
        assertThat(follower.catchUp()).containsExactly("Snapshot");
        assertThat(follower.rows()).isEmpty();
    }

    @Test
    void aTransactionIsOneChangeAndARollbackNone() throws InterruptedException {
        for (String end : new String[] {"ROLLBACK", "COMMIT"}) {
            database.run("BEGIN");
            insert("2026-09-11", "first");
            insert("2026-09-12", "second");
            database.run("UPDATE t SET note = 'changed' WHERE note <> 'second'");
            database.run("DELETE FROM t WHERE note = 'second'");
            assertThat(follower.catchUp()).isEmpty();
            database.run(end);
        }
        assertThat(follower.catchUp()).containsExactly("Change");
        assertThat(follower.rows()).isEqualTo(database.rows("SELECT * FROM t"));
    }

    @Test
    void followsAPlainTableThroughUpserts() throws InterruptedException {
        database.run("CREATE TABLE names (id INT PRIMARY KEY, name STRING)");
        database.run("INSERT INTO names VALUES (1, 'a'), (2, 'b')");
        Follower names = new Follower(database, new Interest("names", null, null));
        names.catchUp();
        database.run("INSERT INTO names VALUES (2, 'c'), (3, 'd') ON CONFLICT (id) DO UPDATE SET name = excluded.name");
        assertThat(names.catchUp()).containsExactly("Change");
        assertThat(names.rows()).containsExactly("1|a", "2|c", "3|d");
    }

    private Follower follow(String name) throws InterruptedException {
        Follower another = new Follower(database, new Interest(name, null, Long.MIN_VALUE));
        assertThat(another.catchUp()).containsExactly("Snapshot");
        return another;
    }

    private void writeTicks() {
        try (SqlSession session = database.engine().newSession()) {
            for (int tick = 0; tick < 100; tick++) {
                session.execute("INSERT INTO t VALUES ('2026-09-11', 'A', 'tick')", List.of());
            }
        }
    }

    private void insert(String time, String note) {
        database.run("INSERT INTO t VALUES ('" + time + "', 'A', '" + note + "')");
    }

    private void pass(int seconds) {
        database.engine().feeds().doWork();
        now = now.plusSeconds(seconds);
        database.engine().feeds().doWork();
    }
}
