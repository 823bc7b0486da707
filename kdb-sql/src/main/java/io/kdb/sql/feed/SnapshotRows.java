package io.kdb.sql.feed;

import io.kdb.sql.exec.Executor;
import io.kdb.sql.exec.QueryContext;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a snapshot event. It holds the store's snapshot until the last is read, and hands out copies, so that
 * another thread may close it while its reader is stuck.
 */
final class SnapshotRows implements BatchCursor {
    private final Snapshot snapshot;
    private final QueryContext context;
    private final Selection selection;
    private final BatchCursor query;
    private final Instant opened;
    private @Nullable BatchCursor rows;
    private volatile boolean closed;

    SnapshotRows(
            Snapshot snapshot,
            Table table,
            Selection selection,
            Executor executor,
            QueryContext context,
            Instant opened) {
        this.snapshot = snapshot;
        this.context = context;
        this.selection = selection;
        this.opened = opened;
        query = executor.run(selection.plan(table), context);
    }

    /** Whether it has held the snapshot since before a time. */
    boolean isOpenSince(Instant time) {
        return !closed && opened.isBefore(time);
    }

    /** Gives null once closed, so the reader must ask its subscription whether that was the end. */
    @Override
    public synchronized @Nullable Batch next() {
        if (closed) {
            return null;
        }
        if (rows == null) {
            rows = selection.wantsLastRows() ? selection.lastRows(query) : query;
        }
        Batch batch = rows.next();
        if (batch == null) {
            close();
            return null;
        }
        return selection.withIds(batch.copy());
    }

    @Override
    public void close() {
        context.cancel();
        synchronized (this) {
            if (!closed) {
                closed = true;
                try (snapshot;
                        context) {
                    query.close();
                }
            }
        }
    }
}
