package io.kdb.sql.line;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.store.io.StoreException;

/** Errors that are a line's fault. */
final class LineErrors {
    private LineErrors() {}

    static SqlException malformed(String cause) {
        return new SqlException(SqlState.INVALID_TEXT_REPRESENTATION, cause);
    }

    /** Names the line in a refusal. Any other failure, such as a full disk, stays as it is. */
    static RuntimeException at(long line, RuntimeException failure) {
        if (!isRefusal(failure)) {
            return failure;
        }
        SqlException refusal = failure instanceof SqlException known
                ? known
                : new SqlException(SqlState.DATA_EXCEPTION, String.valueOf(failure.getMessage())).causedBy(failure);
        return refusal.within("line " + line);
    }

    static boolean isRefusal(RuntimeException failure) {
        return switch (failure) {
            case SqlException sql -> sql.state() != SqlState.QUERY_CANCELED;
            case StoreException store ->
                store.kind() == StoreException.Kind.INVALID || store.kind() == StoreException.Kind.TOO_WIDE;
            default -> false;
        };
    }

    /** Runs a step on behalf of a line. */
    static void check(long line, Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            throw at(line, e);
        }
    }
}
