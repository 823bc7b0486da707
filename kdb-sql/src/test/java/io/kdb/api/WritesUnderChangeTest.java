package io.kdb.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keys and counts hold while the table is flushed, altered and clustered anew under its writers. */
class WritesUnderChangeTest {
    private static final int WRITERS = 3;
    private static final int ROUNDS = 20;
    private static final String UPSERT = "INSERT INTO t (ts, sym, venue, n) VALUES (?, ?, ?, 1)"
            + " ON CONFLICT (ts, sym) DO UPDATE SET n = t.n + ?, venue = excluded.venue";

    @Test
    void noUpsertIsLostAndNoKeyRepeats(@TempDir Path directory) throws Exception {
        try (Database db = Database.open(directory);
                Session owner = db.session();
                ExecutorService threads = Executors.newFixedThreadPool(WRITERS)) {
            owner.execute("CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, venue SYMBOL, n LONG, PRIMARY KEY (ts, sym))"
                    + " TIMESERIES(ts)");
            List<Future<?>> writers = IntStream.range(0, WRITERS)
                    .<Future<?>>mapToObj(seed -> threads.submit(() -> write(db, new Random(seed))))
                    .toList();
            for (int i = 0; i < ROUNDS && !writers.stream().allMatch(Future::isDone); i++) {
                db.checkpoint();
                owner.execute("ALTER TABLE t SET KEY (" + (i % 2 == 0 ? "venue" : "sym") + ")");
                db.checkpoint();
                owner.execute(i % 2 == 0 ? "ALTER TABLE t ADD COLUMN x INT DEFAULT 1" : "ALTER TABLE t DROP COLUMN x");
            }
            for (Future<?> writer : writers) {
                writer.get();
            }
            assertWhole(owner);
        }
        try (Database db = Database.open(directory);
                Session session = db.session()) {
            assertWhole(session);
        }
    }

    private static void write(Database db, Random random) {
        try (Session session = db.session()) {
            for (int i = 0; i < ROUNDS; i++) {
                upsert(session, random);
                while (!commitsOneOfTwo(session, random)) {
                    session.execute("ROLLBACK");
                }
            }
        }
    }

    private static boolean commitsOneOfTwo(Session session, Random random) {
        try {
            session.execute("BEGIN");
            upsert(session, random);
            session.execute("SAVEPOINT kept");
            upsert(session, random);
            session.execute("ROLLBACK TO kept");
            session.execute("COMMIT");
            return true;
        } catch (KdbException e) {
            assertThat(e.sqlState()).as(e.getMessage()).isEqualTo("40001");
            return false;
        }
    }

    private static void upsert(Session session, Random random) {
        session.execute(
                UPSERT, "2026-01-0" + random.nextInt(1, 4), "S" + random.nextInt(8), "V" + random.nextInt(50), 1);
    }

    private static void assertWhole(Session session) {
        try (Result result = session.execute(
                "SELECT sum(n), max(copies) FROM (SELECT sum(n) AS n, count(*) AS copies FROM t GROUP BY ts, sym)")) {
            assertThat(result.next()).isTrue();
            assertThat(result.getLong(0)).isEqualTo(2L * WRITERS * ROUNDS);
            assertThat(result.getLong(1)).isEqualTo(1);
        }
    }
}
