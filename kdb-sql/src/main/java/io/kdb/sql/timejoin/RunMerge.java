package io.kdb.sql.timejoin;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Kernels;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.table.KeyHistory;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;

/**
 * Finds for each point of a batch the last row at or before it, one ascending run of points at a time. The rows come as a
 * {@link KeyHistory} gives them, the latest batch first, so the points are matched from the end of their run to its start:
 *
 * <pre>
 * from         open            to
 *  | unmatched  | matched       |
 * </pre>
 */
public final class RunMerge {
    private static final int NONE = Timeline.NONE;

    /** From this many rows for each point, searching for each point is cheaper than decoding the rows' times. */
    private static final int SPARSE = 64;

    private final List<DataType> types;
    private final VectorBuffer[] gathered;
    private final VectorBuffer[] results;
    private final VectorBuffer ofPoints = new VectorBuffer();
    private final VectorBuffer ofArrivals = new VectorBuffer();
    private final VectorBuffer ofRows = new VectorBuffer();

    /** The values of the rows that have been matched. */
    private BatchBuilder held;

    private long[] points = {};
    private int size;

    /** For each point, its row's place in {@code held}, time and, if it came with one, arrival number. */
    private int[] places = {};

    private long[] times = {};
    private long[] arrivals = {};

    private int from;
    private int open;
    private int to;

    /** @param types of the values that it keeps of a row */
    public RunMerge(List<DataType> types) {
        this.types = types;
        gathered = VectorBuffer.forColumns(types.size());
        results = VectorBuffer.forColumns(types.size());
        held = new BatchBuilder(types);
    }

    public void beginBatch(long[] pointTimes, int count) {
        points = pointTimes;
        size = count;
        places = ofPoints.codes(count);
        times = ofPoints.longs(count);
        arrivals = ofArrivals.longs(count);
        Arrays.fill(places, 0, count, NONE);
        held.discardFirst(held.size());
    }

    public void beginRun(int firstPoint, int endPoint) {
        from = firstPoint;
        open = endPoint;
        to = endPoint;
    }

    /** Takes some rows of the run's key: their values, then their times, and perhaps their arrival numbers. */
    public void add(Batch batch) {
        Vector time = batch.column(types.size());
        boolean overlaps = batch.columns().length > types.size() + 1;
        int start = Timeline.firstAtLeast(points, from, to, time.getLong(0));
        int end = overlaps ? firstMatchedAfter(time.getLong(batch.size() - 1)) : open;
        if (start < end) {
            int[] rows = lastRows(time, batch.size(), start, end);
            int count = overlaps ? takeBetter(batch, rows, start, end) : takeAll(time, rows, start, end);
            Vector[] values = new Vector[types.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = batch.column(i).gather(rows, count, gathered[i]);
            }
            held.append(new Batch(count, values));
            open = Math.min(open, start);
        }
    }

    /** No row before this time can be a better match for any point of the run. */
    public long earliestOfUse() {
        return open > from ? Long.MIN_VALUE : times[from];
    }

    /** Takes back each match that is before the time given for its point. */
    public void dropBefore(IntToLongFunction earliest) {
        for (int point = 0; point < size; point++) {
            places[point] = times[point] < earliest.applyAsLong(point) ? NONE : places[point];
        }
    }

    /** The row of each point, with NULLs where there is none. Valid until the next batch begins. */
    public Batch finish() {
        int signs = 0;
        for (int point = 0; point < size; point++) {
            signs |= places[point];
        }
        if (signs >= 0) {
            return held.build().gather(places, size, results);
        }
        for (int point = 0; point < size; point++) {
            places[point] = places[point] == NONE ? held.size() : places[point];
        }
        held.appendRow(new Object[types.size()]);
        Batch padded = held.build();
        // A builder that has had a NULL would put marks on every later batch.
        held = new BatchBuilder(types);
        return padded.gather(places, size, results);
    }

    private int firstMatchedAfter(long time) {
        return time == Long.MAX_VALUE ? to : Timeline.firstAtLeast(times, open, to, time + 1);
    }

    /** For each of the points {@code [start, end)}, none of which is before the first row, the last row at or before it. */
    private int[] lastRows(Vector time, int count, int start, int end) {
        int[] rows = ofRows.codes(end - start);
        if (count < SPARSE * (end - start)) {
            Kernels.best().lastAtOrBefore(points, start, end, time.longs(count).values(), count, rows);
            return rows;
        }
        int low = 0;
        for (int point = start; point < end; point++) {
            int high = count - 1;
            while (low < high) {
                int middle = (low + high + 1) >>> 1;
                if (time.getLong(middle) <= points[point]) {
                    low = middle;
                } else {
                    high = middle - 1;
                }
            }
            rows[point - start] = low;
        }
        return rows;
    }

    private int takeAll(Vector time, int[] rows, int start, int end) {
        int count = end - start;
        System.arraycopy(time.gather(rows, count, ofRows).longs(count).values(), 0, times, start, count);
        int shift = held.size() - start;
        for (int point = start; point < end; point++) {
            places[point] = point + shift;
        }
        return count;
    }

    /** Leaves in {@code rows} those that are later than what their points had, and returns how many they are. */
    private int takeBetter(Batch batch, int[] rows, int start, int end) {
        Vector time = batch.column(types.size());
        Vector arrival = batch.column(types.size() + 1);
        int count = 0;
        for (int point = start; point < end; point++) {
            int row = rows[point - start];
            long rowTime = time.getLong(row);
            long rowArrival = arrival.getLong(row);
            if (point < open || rowTime > times[point] || (rowTime == times[point] && rowArrival > arrivals[point])) {
                places[point] = held.size() + count;
                times[point] = rowTime;
                arrivals[point] = rowArrival;
                rows[count++] = row;
            }
        }
        return count;
    }
}
