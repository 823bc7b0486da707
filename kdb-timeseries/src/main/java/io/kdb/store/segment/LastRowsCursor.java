package io.kdb.store.segment;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.Vector;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import java.util.Arrays;
import java.util.function.LongConsumer;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/** The last live row of each wanted run. They lie in as many blocks, so they are read one by one into flat batches. */
final class LastRowsCursor implements BatchCursor {
    private final SegmentFile file;
    private final SegmentScan context;
    private final int[] wantedColumns;
    private final IntArrayList blocks = new IntArrayList();
    private final IntArrayList rowsInBlocks = new IntArrayList();
    private int returned;

    LastRowsCursor(SegmentFile file, SegmentScan context, ScanSpec spec, DeletedRows deleted, LongConsumer found) {
        this.file = file;
        this.context = context;
        wantedColumns = spec.columns();
        RunSpans spans = new RunSpans(file, context, spec);
        while (spans.advance()) {
            long key = file.directory().key(spans.run());
            for (int row = spans.to() - 1; row >= spans.from(); row--) {
                if (!deleted.contains(row)) {
                    add(spans.run(), row);
                    // NULL shares its run with the least long, so there the last row does not speak for both.
                    if (key != TableSchema.NULL_KEY) {
                        found.accept(key);
                        break;
                    }
                }
            }
        }
    }

    private void add(int run, int row) {
        RowDirectory directory = file.directory();
        int last = directory.lastBlock(run);
        int block = row >= directory.blockStart(last) ? last : directory.blockOf(row, directory.firstBlock(run));
        blocks.addInt(block);
        rowsInBlocks.addInt(row - directory.blockStart(block));
    }

    @Override
    public @Nullable Batch next() {
        int count = Math.min(Batch.MAX_ROWS, blocks.size() - returned);
        if (count == 0) {
            return null;
        }
        int[] batchBlocks = new int[count];
        int[] batchRows = new int[count];
        for (int i = 0; i < count; i++, returned++) {
            batchBlocks[i] = blocks.getInt(returned);
            batchRows[i] = rowsInBlocks.getInt(returned);
        }
        @Nullable StoredColumn[] columns = context.storedIn(file, wantedColumns);
        ColumnDecoder[] decoders = context.decoders(wantedColumns);
        Vector[] vectors = new Vector[columns.length];
        Arrays.setAll(vectors, i -> decoders[i].readScattered(columns[i], batchBlocks, batchRows, count));
        return new Batch(count, vectors);
    }
}
