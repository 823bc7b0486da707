package io.kdb.sql.view.schedule;

import org.jspecify.annotations.Nullable;

/**
 * How a view's schedule is doing: one row of {@code view_refreshes()}. Times are nanoseconds since 1970.
 *
 * @param outcome of the last refresh, if it was since the database opened
 * @param successes how many refreshes have committed since then; they have read {@code rowsRead} rows
 * @param lastAttempt when the last refresh began, whatever came of it
 * @param failures how many refreshes have failed since the last that did not
 * @param waitingFor the view whose refresh has to come first
 * @param trouble why its rows are older than its schedule promises, to follow its name
 */
public record ScheduleStatus(
        State state,
        LastRefresh last,
        @Nullable Outcome outcome,
        long successes,
        long rowsRead,
        @Nullable Long lastAttempt,
        @Nullable Long next,
        int failures,
        @Nullable String error,
        @Nullable String waitingFor,
        @Nullable String trouble) {
    public enum State {
        SCHEDULED,
        /** Without a time for its next refresh. */
        IDLE,
        WAITING,
        RUNNING,
        FAILING,
        STOPPED
    }
}
