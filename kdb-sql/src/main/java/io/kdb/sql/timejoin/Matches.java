package io.kdb.sql.timejoin;

import io.kdb.sql.aggregate.Grouping;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.VectorBuffer;
import java.util.function.BiConsumer;

/** What {@link LastRows} found: a row, or none, for each point of its timeline. */
public final class Matches {
    private final Timeline timeline;
    private final int[] placeOfSlot;
    private final Batch found;

    /** The same rows and then one of NULLs. Batches in which every point has a match are spared its NULL marks. */
    private final Batch padded;

    private final VectorBuffer[] buffers;
    private final int[] places = new int[Batch.MAX_ROWS];

    Matches(Timeline timeline, int[] placeOfSlot, BatchBuilder rows, int columns) {
        this.timeline = timeline;
        this.placeOfSlot = placeOfSlot;
        found = rows.build();
        rows.appendRow(new Object[columns]);
        padded = rows.build();
        buffers = VectorBuffer.forColumns(columns);
    }

    /** The rows of {@code count} consecutive points, with NULLs where there is none. Valid until the next call. */
    public Batch of(int firstPoint, int count) {
        boolean missing = false;
        for (int i = 0; i < count; i++) {
            int place = placeOf(firstPoint + i);
            missing |= place == Timeline.NONE;
            places[i] = place == Timeline.NONE ? found.size() : place;
        }
        return (missing ? padded : found).gather(places, count, buffers);
    }

    /** Hands over the rows that were found, each with its point as its group. */
    public void forEachFound(int points, BiConsumer<Batch, Grouping> action) {
        Grouping grouping = new Grouping();
        int[] owners = new int[Batch.MAX_ROWS];
        int count = 0;
        for (int point = 0; point < points; point++) {
            places[count] = placeOf(point);
            owners[count] = point;
            count += places[count] == Timeline.NONE ? 0 : 1;
            if (count == Batch.MAX_ROWS || (count > 0 && point == points - 1)) {
                System.arraycopy(owners, 0, grouping.setRows(count), 0, count);
                action.accept(found.gather(places, count, buffers), grouping);
                count = 0;
            }
        }
    }

    private int placeOf(int point) {
        int slot = timeline.slotOf(point);
        return slot == Timeline.NONE ? Timeline.NONE : placeOfSlot[slot];
    }
}
