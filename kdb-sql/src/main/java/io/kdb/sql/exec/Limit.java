package io.kdb.sql.exec;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.VectorBuffer;
import org.jspecify.annotations.Nullable;

/** Skips some rows and keeps some. */
final class Limit extends Operator {
    private final VectorBuffer[] buffers;
    private long toSkip;
    private long toKeep;

    Limit(BatchCursor input, int columns, long offset, long count) {
        super(input);
        buffers = VectorBuffer.forColumns(columns);
        toSkip = offset;
        toKeep = count;
    }

    @Override
    public @Nullable Batch next() {
        while (toKeep > 0 && input.next() instanceof Batch batch) {
            int skipped = (int) Math.min(toSkip, batch.size());
            int kept = (int) Math.min(toKeep, batch.size() - skipped);
            toSkip -= skipped;
            toKeep -= kept;
            if (kept > 0) {
                return kept == batch.size() ? batch : batch.slice(skipped, kept, buffers);
            }
        }
        return null;
    }
}
