package io.kdb.store.table;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.VectorBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers runs of a tail into batches. As in a segment, a long run has batches of its own and short ones share. */
final class TailCursor implements BatchCursor {
    private static final int LONG_RUN_ROWS = 128;

    private final Tail tail;
    private final Batch columns;
    private final List<TailIndex.Run> runs;
    private final VectorBuffer[] buffers;
    private final int[] selection;
    private int selected;
    private int run;
    private int doneInRun;

    TailCursor(Tail tail, Batch columns, List<TailIndex.Run> runs) {
        this.tail = tail;
        this.columns = columns;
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
        return selected == 0 ? null : columns.gather(selection, selected, buffers);
    }

    private void selectFrom(TailIndex.Run current) {
        int position = current.from() + doneInRun;
        for (; position < current.to() && selected < selection.length; position++) {
            if (tail.isLive(current.rows()[position])) {
                selection[selected++] = current.rows()[position];
            }
        }
        if (position < current.to()) {
            doneInRun = position - current.from();
        } else {
            doneInRun = 0;
            run++;
        }
    }
}
