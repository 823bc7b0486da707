package io.kdb.store.segment;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import java.util.function.LongConsumer;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/** The last live row of each wanted run. They lie in as many blocks, so they are read one by one into flat batches. */
final class LastRowsCursor implements BatchCursor {
    private final RowDirectory directory;
    private final ScatteredRows batch;
    private final IntArrayList runs = new IntArrayList();
    private final IntArrayList rows = new IntArrayList();
    private int returned;

    LastRowsCursor(SegmentFile file, SegmentScan context, ScanSpec spec, DeletedRows deleted, LongConsumer found) {
        directory = file.directory();
        batch = new ScatteredRows(context.storedIn(file, spec.columns()), context.decoders(spec.columns()));
        RunSpans spans = new RunSpans(file, context, spec);
        while (spans.advance()) {
            long key = directory.key(spans.run());
            for (int row = spans.to() - 1; row >= spans.from(); row--) {
                if (!deleted.contains(row)) {
                    runs.addInt(spans.run());
                    rows.addInt(row);
                    // NULL shares its run with the least long, so there the last row does not speak for both.
                    if (key != TableSchema.NULL_KEY) {
                        found.accept(key);
                        break;
                    }
                }
            }
        }
    }

    @Override
    public @Nullable Batch next() {
        for (; returned < rows.size() && batch.size() < Batch.MAX_ROWS; returned++) {
            int run = runs.getInt(returned);
            int row = rows.getInt(returned);
            int last = directory.lastBlock(run);
            int block = row >= directory.blockStart(last) ? last : directory.blockOf(row, directory.firstBlock(run));
            batch.add(block, row - directory.blockStart(block));
        }
        return batch.size() == 0 ? null : batch.read();
    }
}
