package io.kdb.sql.exec;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import org.jspecify.annotations.Nullable;

/** Some neighbouring parts, one after another on the same thread. Only one of them is open at a time. */
final class Chain implements BatchCursor {
    private final Parts parts;
    private final int end;
    private int next;
    private BatchCursor current;

    /** The first part is opened at once, as a part on its own would be. */
    Chain(Parts parts, int first, int end) {
        this.parts = parts;
        this.end = end;
        next = first + 1;
        current = parts.open(first);
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = current.next();
        while (batch == null && next < end) {
            close();
            current = parts.open(next++);
            batch = current.next();
        }
        return batch;
    }

    @Override
    public void close() {
        current.close();
        current = EMPTY;
    }
}
