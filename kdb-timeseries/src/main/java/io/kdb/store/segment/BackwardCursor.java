package io.kdb.store.segment;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.Vector;
import org.jspecify.annotations.Nullable;

/** Reads a span of one run, its last block first, and can then be set to another. The rows of each batch are in order. */
public final class BackwardCursor implements BatchCursor {
    private final SegmentFile file;
    private final RowDirectory directory;
    private final SegmentScan context;
    private final int[] wanted;
    private final DeletedRows deleted;
    private final ColumnDecoder[] decoders;

    /** Absent until there are rows to read, since a column is checked when it is first asked for. */
    private @Nullable StoredColumn @Nullable [] columns;

    private int firstBlock;

    /** The rows {@code [start, end)} are still to be read. */
    private int start;

    private int end;

    BackwardCursor(SegmentFile file, SegmentScan context, int[] wanted, DeletedRows deleted) {
        this.file = file;
        this.context = context;
        this.wanted = wanted;
        this.deleted = deleted;
        directory = file.directory();
        decoders = context.decoders(wanted);
    }

    /** Turns to the live rows of a key that are after one time and up to another, and the last one before those. */
    public BackwardCursor seek(long key, long after, long to) {
        int run = directory.firstRunAtLeast(key, 0);
        if (run == directory.runs() || directory.key(run) != key) {
            end = start;
            return this;
        }
        int runStart = directory.runStart(run);
        firstBlock = directory.firstBlock(run);
        end = file.firstRowAfter(run, to);
        start = after == to ? end : file.firstRowAfter(run, after);
        while (start > runStart) {
            if (!deleted.contains(--start)) {
                break;
            }
        }
        return this;
    }

    @Override
    public @Nullable Batch next() {
        while (start < end) {
            int block = directory.blockOf(end - 1, firstBlock);
            int from = Math.max(start, directory.blockStart(block));
            int to = end;
            end = from;
            Batch batch = deleted.containsAny(from, to) ? gather(block, from, to) : read(block, from, to);
            if (batch != null) {
                return batch;
            }
        }
        return null;
    }

    private Batch read(int block, int from, int to) {
        if (columns == null) {
            columns = context.storedIn(file, wanted);
        }
        int first = from - directory.blockStart(block);
        Vector[] vectors = new Vector[wanted.length];
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = decoders[i].read(columns[i], block, first, to - from);
        }
        return new Batch(to - from, vectors);
    }

    private @Nullable Batch gather(int block, int from, int to) {
        int[] live = context.selection(to - from);
        int count = 0;
        for (int row = from; row < to; row++) {
            if (!deleted.contains(row)) {
                live[count++] = row - from;
            }
        }
        if (count == 0) {
            return null;
        }
        Vector[] vectors = read(block, from, to).columns();
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = decoders[i].gather(vectors[i], live, count);
        }
        return new Batch(count, vectors);
    }
}
