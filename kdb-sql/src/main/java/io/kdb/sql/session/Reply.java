package io.kdb.sql.session;

import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import java.util.List;

/** What a statement that succeeded gives back. */
public sealed interface Reply {
    /** Warnings, such as that a view was read before it had caught up. */
    List<String> notices();

    record Message(String text, List<String> notices) implements Reply {}

    /** Rows that are computed as they are read. The cursor holds a snapshot until it is closed. */
    record Rows(List<String> names, List<DataType> types, BatchCursor cursor, List<String> notices) implements Reply {}
}
