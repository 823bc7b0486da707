package io.kdb.sql.view.schedule;

import io.kdb.store.Store;
import io.kdb.store.Transaction;
import io.kdb.store.table.Mark;

/**
 * What a schedule counts from. It is stored as marks in the commit of the refresh, so a crash keeps both or neither.
 *
 * @param commit the last commit that the refresh read; {@link #NONE} if the view has had no refresh, and then the times
 *     are those of its creation
 */
public record LastRefresh(long startNanos, long finishNanos, long commit) {
    public static final long NONE = -1;

    private static final String START = "refresh start";
    private static final String FINISH = "refresh finish";
    private static final String COMMIT = "refresh commit";

    /** For a view that has had no refresh on a schedule yet. */
    public static LastRefresh none(long nowNanos) {
        return new LastRefresh(nowNanos, nowNanos, NONE);
    }

    public static LastRefresh read(Store store, int viewId) {
        return new LastRefresh(value(store, START, viewId), value(store, FINISH, viewId), value(store, COMMIT, viewId));
    }

    public void write(Store store, Transaction transaction, int viewId) {
        String key = Integer.toString(viewId);
        transaction.setMark(new Mark(START, key, startNanos), store.findMark(START, key));
        transaction.setMark(new Mark(FINISH, key, finishNanos), store.findMark(FINISH, key));
        transaction.setMark(new Mark(COMMIT, key, commit), store.findMark(COMMIT, key));
    }

    public long tookNanos() {
        return Math.max(0, finishNanos - startNanos);
    }

    /** Whether a crash came between a view's creation and its first refresh, which is then overdue. */
    boolean isMissing() {
        return equals(none(NONE));
    }

    public boolean hasHappened() {
        return commit != NONE;
    }

    private static long value(Store store, String series, int viewId) {
        return store.findMark(series, Integer.toString(viewId)) instanceof Mark mark ? mark.value() : NONE;
    }
}
