package io.kdb.server.fuzz;

import io.kdb.api.KdbException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.session.Failures;
import java.util.regex.Pattern;

/** Tells a clear error from a fault. */
final class Refusals {
    /** A fault that was caught on the way, as in a view's refresh, may be left only in the words of a later error. */
    private static final Pattern WORDS_OF_A_FAULT = Pattern.compile(
            "internal error: |java\\.\\w+\\.\\w+(Exception|Error)|Java heap is full|statement is nested too deeply$"
                    + "|Cannot invoke|[Oo]ut of bound|cannot be cast to class|: null$");

    private Refusals() {}

    /** Returns only if an error of the engine or of the API is a clear one. */
    static void requireClear(RuntimeException error) {
        for (Throwable cause = error; cause != null; cause = cause.getCause()) {
            if (cause instanceof Error) {
                throw error;
            }
        }
        String state = error instanceof KdbException api
                ? api.sqlState()
                : Failures.of(error).state().code();
        if (!isClear(state, String.valueOf(error.getMessage()))) {
            throw error;
        }
    }

    static boolean isClear(String sqlState, String message) {
        return !sqlState.equals(SqlState.INTERNAL_ERROR.code())
                && !message.isBlank()
                && !WORDS_OF_A_FAULT.matcher(message).find();
    }
}
