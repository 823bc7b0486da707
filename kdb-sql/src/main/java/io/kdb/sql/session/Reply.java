package io.kdb.sql.session;

import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import java.util.List;

/** What a statement that succeeded gives back. */
public sealed interface Reply {
    /** Warnings, such as that a view was read before it had caught up. */
    List<String> notices();

    /** PostgreSQL's command tag, such as {@code INSERT 0 3}, once a client has been sent so many rows. */
    default String tag(long rowsSent) {
        long rows = this instanceof Message message ? message.rowCount() : rowsSent;
        return switch (command()) {
            case "INSERT" -> "INSERT 0 " + rows;
            case "SELECT", "UPDATE", "DELETE", "COPY", "FETCH", "MOVE" -> command() + " " + rows;
            default -> command();
        };
    }

    /** What kind of statement it was, in PostgreSQL's words: {@code INSERT}, {@code CREATE TABLE}. */
    String command();

    /** The count is of the rows that the statement inserted, updated or deleted. */
    record Message(String command, String text, long rowCount, List<String> notices) implements Reply {}

    /** Rows that are computed as they are read. The cursor holds a snapshot until it is closed. */
    record Rows(String command, List<String> names, List<DataType> types, BatchCursor cursor, List<String> notices)
            implements Reply {}
}
