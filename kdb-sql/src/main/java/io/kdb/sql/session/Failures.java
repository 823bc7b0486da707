package io.kdb.sql.session;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.Name;
import io.kdb.store.io.StoreException;
import io.kdb.store.segment.Segment;
import java.util.List;

/** The errors that a client sees. */
public final class Failures {
    private Failures() {}

    /** Any failure of a statement as an error with a state. One that nobody foresaw is an internal error. */
    public static SqlException of(Throwable failure) {
        if (failure instanceof SqlException known) {
            return known;
        }
        SqlException error = switch (failure) {
            case StoreException store -> new SqlException(stateOf(store.kind()), String.valueOf(store.getMessage()));
            case OutOfMemoryError _ ->
                new SqlException(
                        SqlState.OUT_OF_MEMORY,
                        "the Java heap is full; raise it with -Xmx, or lower --max-result-memory");
            case StackOverflowError _ ->
                new SqlException(SqlState.STATEMENT_TOO_COMPLEX, "the statement is nested too deeply");
            case InternalError _ -> ofFault(failure);
            default -> internal(failure);
        };
        return error.causedBy(failure);
    }

    /** The JVM has met a page of a mapped file that cannot be read, unless it is a fault of its own. */
    private static SqlException ofFault(Throwable fault) {
        List<String> damage = Segment.findDamage();
        return damage.isEmpty()
                ? internal(fault)
                : new SqlException(SqlState.DATA_CORRUPTED, String.join("; ", damage));
    }

    private static SqlException internal(Throwable failure) {
        return new SqlException(SqlState.INTERNAL_ERROR, "internal error: " + failure);
    }

    static SqlException noSuchTable(Name table) {
        return new SqlException(SqlState.UNDEFINED_TABLE, "table '" + table + "' does not exist");
    }

    private static SqlState stateOf(StoreException.Kind kind) {
        return switch (kind) {
            case DAMAGED -> SqlState.DATA_CORRUPTED;
            case NEWER_FORMAT -> SqlState.FEATURE_NOT_SUPPORTED;
            case IO -> SqlState.IO_ERROR;
            case DISK_FULL -> SqlState.DISK_FULL;
            case OUT_OF_MEMORY -> SqlState.OUT_OF_MEMORY;
            case OUTCOME_UNKNOWN -> SqlState.STATEMENT_COMPLETION_UNKNOWN;
            case IN_USE -> SqlState.OBJECT_IN_USE;
            case TOO_WIDE -> SqlState.TOO_MANY_COLUMNS;
            case CONFLICT -> SqlState.SERIALIZATION_FAILURE;
            case CLOSED -> SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE;
            case INVALID -> SqlState.DATA_EXCEPTION;
        };
    }
}
