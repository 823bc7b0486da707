package io.kdb.store.segment;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.Vector;
import io.kdb.store.schema.KeyFilter;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.ValueRange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Scans a segment, with one batch for each block that has wanted rows. Where those are next to each other the batch
 * stays in the file. Only deleted rows, or several short runs in a shared block, make it select them. Spans
 * of a few rows share a flat batch, since a batch for each would cost more than its rows.
 */
final class BlockCursor implements BatchCursor {
    private static final int FEW_ROWS = 16;

    private final SegmentScan context;
    private final RowDirectory directory;
    private final Spans spans;
    private final boolean whole;
    private final DeletedRows deleted;
    private final @Nullable StoredColumn[] columns;
    private final ColumnDecoder[] decoders;
    private final List<IntPredicate> blockTests = new ArrayList<>();
    private final ScatteredRows few;
    private int block;
    /** The rows {@code [row, spanEnd)} are what is left of the current span. It is empty only at the end. */
    private int row;

    private int spanEnd;

    BlockCursor(SegmentFile file, SegmentScan context, ScanSpec spec, DeletedRows deleted) {
        this.context = context;
        this.deleted = deleted;
        directory = file.directory();
        spans = Spans.of(file, context, spec);
        boolean appliesKeys = Spans.keysOfRuns(file, context, spec) != null;
        whole = !appliesKeys && file.isWithin(spec.from(), spec.to());
        columns = context.storedIn(file, spec.columns());
        decoders = context.decoders(spec.columns());
        few = new ScatteredRows(columns, decoders);
        for (ValueRange range : spec.ranges()) {
            StoredColumn column = file.column(context.idOf(range.column()));
            boolean hasInitial = context.initial(range.column()) != null;
            blockTests.add(
                    at -> column == null ? hasInitial : header(column, at).mayHold(range));
        }
        KeyFilter keys = spec.keys();
        if (keys != null && !appliesKeys) {
            StoredColumn column = file.column(context.idOf(keys.column()));
            blockTests.add(at -> column == null || header(column, at).mayHold(keys));
        }
        if (whole) {
            spanEnd = directory.rows();
        } else {
            moveTo(0);
        }
    }

    @Override
    public @Nullable Batch next() {
        while (row < spanEnd) {
            block = directory.blockOf(row, block);
            int blockEnd = directory.blockStart(block + 1);
            boolean isFew = isFewOfItsBlock(blockEnd);
            if (few.size() > (isFew ? Batch.MAX_ROWS - FEW_ROWS : 0)) {
                break;
            }
            int from = row;
            int to = takeUpTo(blockEnd);
            if (!mayMatch()) {
                continue;
            }
            if (isFew) {
                addLive(from, to);
            } else {
                boolean contiguous = !hasRowsBefore(blockEnd) && !deleted.containsAny(from, to);
                Batch batch = contiguous ? read(from, to - from) : gather(from, to, blockEnd);
                if (batch != null) {
                    return batch;
                }
            }
        }
        return few.size() == 0 ? null : few.read();
    }

    /** Whether the current span is short, and no later one shares its block. */
    private boolean isFewOfItsBlock(int blockEnd) {
        return !whole && spans.to() - spans.from() <= FEW_ROWS && spans.isLastBefore(blockEnd);
    }

    private void addLive(int from, int to) {
        for (int candidate = from; candidate < to; candidate++) {
            if (!deleted.contains(candidate)) {
                few.add(block, candidate - directory.blockStart(block));
            }
        }
    }

    private boolean hasRowsBefore(int end) {
        return row < spanEnd && row < end;
    }

    /** Takes the rows of the current span that come before {@code end}, and returns where they stop. */
    private int takeUpTo(int end) {
        int to = Math.min(spanEnd, end);
        moveTo(to);
        return to;
    }

    private void moveTo(int next) {
        row = next;
        if (row == spanEnd && !whole && spans.advance()) {
            row = spans.from();
            spanEnd = spans.to();
        }
    }

    private boolean mayMatch() {
        for (int i = 0; i < blockTests.size(); i++) {
            if (!blockTests.get(i).test(block)) {
                return false;
            }
        }
        return true;
    }

    /** Through the column's decoder if it has one, which then need not read the header again. */
    private BlockHeader header(StoredColumn column, int at) {
        for (int i = 0; i < columns.length; i++) {
            if (columns[i] == column) {
                return decoders[i].header(column, at);
            }
        }
        return column.header(at);
    }

    private Batch read(int from, int count) {
        int first = from - directory.blockStart(block);
        Vector[] vectors = new Vector[columns.length];
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = decoders[i].read(columns[i], block, first, count);
        }
        return new Batch(count, vectors);
    }

    /** The live rows of {@code [from, to)} and of the block's further spans, if there are any. */
    private @Nullable Batch gather(int from, int to, int blockEnd) {
        int[] selection = context.selection(blockEnd - from);
        int count = deleted.listLive(from, to, from, selection, 0);
        while (hasRowsBefore(blockEnd)) {
            int start = row;
            count = deleted.listLive(start, takeUpTo(blockEnd), from, selection, count);
        }
        if (count == 0) {
            return null;
        }
        Batch around = read(from, selection[count - 1] + 1);
        if (count == around.size()) {
            return around;
        }
        Vector[] vectors = new Vector[columns.length];
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = decoders[i].gather(around.column(i), selection, count);
        }
        return new Batch(count, vectors);
    }
}
