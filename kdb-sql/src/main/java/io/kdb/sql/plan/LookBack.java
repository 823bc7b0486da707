package io.kdb.sql.plan;

import io.kdb.sql.window.Frame;
import io.kdb.sql.window.WindowCall;
import io.kdb.sql.window.WindowOperation;
import io.kdb.store.column.DataType;

/**
 * The rows that come before the input of a {@link Plan.Window} of lags. They get no values of their own: each partition's
 * last one gives the lags of its first row in the input.
 *
 * @param rows with the same columns as the input; only as many are read as it takes to find those last rows
 * @param before the least time that the input can have, which all of these are before
 */
public record LookBack(Plan rows, long before) {
    /** Whether all calls of a window read just the row before the current one, in the order of a time. */
    public static boolean suits(Plan.Window window) {
        if (window.orderBy().isEmpty()) {
            return false;
        }
        SortKey time = window.orderBy().getFirst();
        return time.equals(SortKey.ascending(time.variable()))
                && time.variable().type().equals(DataType.TIMESTAMP)
                && window.calls().stream().allMatch(LookBack::isLag);
    }

    private static boolean isLag(WindowCall call) {
        return call.operation() instanceof WindowOperation.NthValue nth
                && nth.place() == 1
                && !nth.skipNulls()
                && call.frame().equals(new Frame.Rows(-1, -1));
    }
}
