package io.kdb.sql.timejoin;

import io.kdb.sql.aggregate.Grouping;
import io.kdb.sql.time.Nanos;
import io.kdb.store.column.Batch;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import java.util.function.BiConsumer;

/**
 * Time cut into cells at both ends of many windows, so that a right row is aggregated once, into its cell, and each window
 * is a range of cells.
 *
 * <pre>
 * windows   [-------]
 *               [-------]      [----]
 * cells     | 1 | 2 | 3 |      |  5 |
 * </pre>
 */
public final class Cells {
    private final Timeline edges;
    private final int windows;

    /** Whether a cell is in any window. */
    private final boolean[] covered;

    private final int[] rows = new int[Batch.MAX_ROWS];
    private final int[] cells = new int[Batch.MAX_ROWS];
    private final Grouping grouping = new Grouping();

    /** Window {@code i} has the key {@code keys[i]}, and the times from {@code times[i] + from} to {@code times[i] + to}. */
    public Cells(int[] keys, long[] times, int keyCount, long from, long to) {
        windows = keys.length;
        int[] edgeKeys = new int[2 * windows];
        long[] edgeTimes = new long[2 * windows];
        for (int window = 0; window < windows; window++) {
            edgeKeys[window] = keys[window];
            edgeKeys[windows + window] = keys[window];
            edgeTimes[window] = Nanos.saturatedAdd(times[window], from - 1);
            edgeTimes[windows + window] = Nanos.saturatedAdd(times[window], to);
        }
        edges = new Timeline(edgeKeys, edgeTimes, keyCount);
        int[] opened = new int[edges.slots() + 1];
        for (int window = 0; window < windows; window++) {
            opened[firstCell(window)]++;
            opened[endCell(window)]--;
        }
        covered = new boolean[edges.slots()];
        for (int cell = 0, open = 0; cell < covered.length; cell++) {
            open += opened[cell];
            covered[cell] = open > 0;
        }
    }

    public Timeline edges() {
        return edges;
    }

    /** Hands over those of some rows that are in a window, each with its cell as its group. */
    public void place(
            Grouping keys, Vector time, Batch values, VectorBuffer[] into, BiConsumer<Batch, Grouping> action) {
        edges.slotsOf(keys, time.longs(keys.size()).values(), cells);
        int count = 0;
        for (int row = 0; row < keys.size(); row++) {
            int cell = cells[row];
            if (cell != Timeline.NONE && covered[cell]) {
                rows[count] = row;
                cells[count++] = cell;
            }
        }
        if (count > 0) {
            System.arraycopy(cells, 0, grouping.setRows(count), 0, count);
            action.accept(count == values.size() ? values : values.gather(rows, count, into), grouping);
        }
    }

    /** The cells of each window. */
    public RangeTotals ranges() {
        int[] from = new int[windows];
        int[] to = new int[windows];
        Arrays.setAll(from, this::firstCell);
        Arrays.setAll(to, this::endCell);
        return new RangeTotals(from, to);
    }

    private int firstCell(int window) {
        return edges.slotOf(window) + 1;
    }

    private int endCell(int window) {
        return edges.slotOf(windows + window) + 1;
    }
}
