package io.kdb.sql.session;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.store.io.StoreException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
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
    private final Lock reshaping = new ReentrantLock(true);

    Contention() {
        Arrays.setAll(turns, _ -> new ReentrantReadWriteLock());
    }

    /** For a statement that changes or removes existing rows of a table, or depends on its keys. */
    <T> T takeTurns(List<String> tables, Execution execution, Supplier<T> attempt) {
        AtomicBoolean first = new AtomicBoolean(true);
        return retry(execution, () -> holding(turnsOf(tables, !first.getAndSet(false)), execution, attempt));
    }

    /** For a write that creates or widens tables. Any two of those would conflict, so they go one by one. */
    <T> T reshape(List<String> tables, Execution execution, Supplier<T> attempt) {
        List<Lock> locks = turnsOf(tables, true);
        locks.add(reshaping);
        return holding(locks, execution, () -> retry(execution, attempt));
    }

    /** For a statement that can conflict only with a change of the catalog. */
    static <T> T retry(Execution execution, Supplier<T> attempt) {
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

    /** Always in the same order, so that nobody waits in a circle. */
    private List<Lock> turnsOf(List<String> tables, boolean alone) {
        BitSet stripes = new BitSet(STRIPES);
        for (String table : tables) {
            stripes.set(Math.floorMod(table.toLowerCase(Locale.ROOT).hashCode(), STRIPES));
        }
        List<Lock> locks = new ArrayList<>();
        stripes.stream().forEach(stripe -> locks.add(alone ? turns[stripe].writeLock() : turns[stripe].readLock()));
        return locks;
    }

    private static <T> T holding(List<Lock> locks, Execution execution, Supplier<T> work) {
        int held = 0;
        try {
            for (; held < locks.size(); held++) {
                acquire(locks.get(held), execution);
            }
            return work.get();
        } finally {
            locks.subList(0, held).forEach(Lock::unlock);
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
