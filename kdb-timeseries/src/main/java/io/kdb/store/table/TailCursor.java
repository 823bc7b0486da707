package io.kdb.store.table;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers runs of a tail into batches. As in a segment, a long run has batches of its own and short ones share. */
final class TailCursor implements BatchCursor {
    private static final int LONG_RUN_ROWS = 128;

    private final Tail tail;
    private final Batch columns;
    private final int keyColumn;
    private final List<TailIndex.Run> runs;
    private final VectorBuffer[] buffers;
    private final int[] selection;
    private int selected;
    private int run;
    private int doneInRun;

    /** @param keyColumn which of the columns is the key, or -1 */
    TailCursor(Tail tail, Batch columns, int keyColumn, List<TailIndex.Run> runs) {
        this.tail = tail;
        this.columns = columns;
        this.keyColumn = keyColumn;
        this.runs = runs;
        buffers = VectorBuffer.forColumns(columns.columns().length);
        int rows = 0;
        for (TailIndex.Run each : runs) {
            rows += each.to() - each.from();
        }
        selection = new int[Math.min(rows, Batch.MAX_ROWS)];
    }

    @Override
    public @Nullable Batch next() {
        selected = 0;
        boolean afterLongRun = false;
        while (run < runs.size() && selected < selection.length) {
            TailIndex.Run current = runs.get(run);
            boolean isLong = current.to() - current.from() >= LONG_RUN_ROWS;
            if (selected > 0 && (isLong || afterLongRun)) {
                break;
            }
            selectFrom(current);
            afterLongRun = isLong;
        }
        return selected == 0 ? null : gather(afterLongRun);
    }

    /** The symbol of a run is a constant, as in a segment. */
    private Batch gather(boolean oneRun) {
        Vector[] vectors = new Vector[buffers.length];
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = oneRun
                            && i == keyColumn
                            && columns.column(i) instanceof SymbolVector(int[] codes, SymbolTable symbols)
                    ? PackedVector.constant(
                            codes[selection[0]], new PackedVector.Meaning.Codes(symbols), selected, buffers[i])
                    : columns.column(i).gather(selection, selected, buffers[i]);
        }
        return new Batch(selected, vectors);
    }

    private void selectFrom(TailIndex.Run current) {
        int position = current.from() + doneInRun;
        int[] rows = current.rows();
        int end = Math.min(current.to(), position + selection.length - selected);
        int count = selected;
        boolean anyDeleted = tail.deleted().count() > 0;
        for (int size = tail.size(); position < end; position++) {
            if (anyDeleted ? tail.isLive(rows[position]) : rows[position] < size) {
                selection[count++] = rows[position];
            }
        }
        selected = count;
        if (position < current.to()) {
            doneInRun = position - current.from();
        } else {
            doneInRun = 0;
            run++;
        }
    }
}
