package io.kdb.sql.feed;

import io.kdb.store.column.BatchCursor;
import io.kdb.store.schema.ColumnSchema;
import java.util.List;

/** What a subscriber is told. A batch of rows has the table's columns, and then each row's id as text. */
public sealed interface Event {
    /** The commit to resume from, once all of this event has been taken in. */
    long commit();

    /**
     * Rows that replace all that the subscriber has.
     *
     * @param rows in time order, and open until the subscription's next event
     */
    record Snapshot(long commit, List<ColumnSchema> columns, BatchCursor rows, List<String> notices) implements Event {}

    /**
     * What one commit did. No id is among both the upserts and the deletes.
     *
     * @param upserts rows that are new, or that replace the one with their id
     */
    record Change(long commit, List<ColumnSchema> columns, BatchCursor upserts, List<String> deletes)
            implements Event {}

    /** Nothing that the subscriber asked for has changed. */
    record Heartbeat(long commit) implements Event {}
}
