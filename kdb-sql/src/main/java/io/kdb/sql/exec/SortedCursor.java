package io.kdb.sql.exec;

import io.kdb.sql.sort.RowOrder;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.VectorBuffer;
import org.jspecify.annotations.Nullable;

/** Gives some held rows in order, and counts them against the query's memory until it is closed. */
final class SortedCursor implements BatchCursor {
    /** What sorting takes for each row beside the row itself: its place, its rank and the radix sort's copies. */
    static final int BYTES_PER_ROW = 36;

    private final Batch rows;
    private final int[] order;
    private final int end;
    private final QueryContext context;
    private final Reservation memory;
    private final VectorBuffer[] buffers;
    private final VectorBuffer chosen = new VectorBuffer();
    private int position;

    /** @param memory is closed with this cursor */
    SortedCursor(BatchBuilder held, Ordering ordering, long wantedRows, Reservation memory, QueryContext context) {
        this.context = context;
        this.memory = memory;
        memory.resize(held.bytes() + (long) BYTES_PER_ROW * held.size());
        rows = held.build();
        order = RowOrder.of(rows, ordering.keys());
        end = (int) Math.min(rows.size(), wantedRows);
        buffers = VectorBuffer.forColumns(rows.columns().length);
    }

    @Override
    public @Nullable Batch next() {
        context.checkCancelled();
        int count = Math.min(Batch.MAX_ROWS, end - position);
        if (count == 0) {
            return null;
        }
        int[] next = chosen.codes(count);
        System.arraycopy(order, position, next, 0, count);
        position += count;
        return rows.gather(next, count, buffers);
    }

    @Override
    public void close() {
        memory.close();
    }
}
