package io.kdb.sql.session;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.Name;
import io.kdb.store.io.StoreException;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/**
 * Runs a statement again when it loses a conflict. First attempts on a table go side by side; a later attempt has the
 * table's turn to itself, so that a long statement cannot be starved by short ones.
 */
final class Contention {
    private static final int STRIPES = 64;
    private static final int MAX_ATTEMPTS = 20;
    private static final long CANCEL_CHECK_MILLIS = 50;

    private final ReadWriteLock[] turns = new ReadWriteLock[STRIPES];

    Contention() {
        Arrays.setAll(turns, _ -> new ReentrantReadWriteLock());
    }

    /** For a statement that changes or removes existing rows of a table, or depends on its keys. */
    Reply takeTurns(Name table, Execution execution, Supplier<Reply> attempt) {
        ReadWriteLock turn =
                turns[Math.floorMod(table.text().toLowerCase(Locale.ROOT).hashCode(), STRIPES)];
        AtomicBoolean first = new AtomicBoolean(true);
        return retry(execution, () -> {
            Lock lock = first.getAndSet(false) ? turn.readLock() : turn.writeLock();
            acquire(lock, execution);
            try {
                return attempt.get();
            } finally {
                lock.unlock();
            }
        });
    }

    /** For a statement that can conflict only with a change of the catalog. */
    static Reply retry(Execution execution, Supplier<Reply> attempt) {
        return execution.isInBlock() ? attempt.get() : retry(execution::startOver, attempt);
    }

    static <T> T retry(Runnable startOver, Supplier<T> attempt) {
        for (int attempts = 1; ; attempts++) {
            try {
                return attempt.get();
            } catch (StoreException e) {
                if (e.kind() != StoreException.Kind.CONFLICT || attempts == MAX_ATTEMPTS) {
                    throw e;
                }
                startOver.run();
            }
        }
    }

    private static void acquire(Lock lock, Execution execution) {
        try {
            while (!lock.tryLock(CANCEL_CHECK_MILLIS, TimeUnit.MILLISECONDS)) {
                execution.checkCancelled();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SqlException(SqlState.QUERY_CANCELED, "the statement was interrupted").causedBy(e);
        }
    }
}
