package io.kdb.sql.session;

import io.kdb.sql.columnar.FileSchema;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.TableSchema;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

    /**
     * Rows that are computed as they are read. The cursor holds a snapshot until it is closed.
     *
     * @param table present if the rows are that table's, by key and then by time
     */
    record Rows(
            String command,
            List<String> names,
            List<DataType> types,
            BatchCursor cursor,
            List<String> notices,
            @Nullable TableSchema table)
            implements Reply {
        public Rows(
                String command, List<String> names, List<DataType> types, BatchCursor cursor, List<String> notices) {
            this(command, names, types, cursor, notices, null);
        }

        public FileSchema fileSchema() {
            return table == null
                    ? new FileSchema(names, types)
                    : new FileSchema(names, types, table.nameOf(table.keyColumn()), table.nameOf(table.timeColumn()));
        }
    }
}
