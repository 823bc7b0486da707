package io.kdb.sql.timejoin;

import io.kdb.sql.aggregate.Grouping;
import io.kdb.store.sort.RadixSort;
import java.util.Arrays;

/**
 * Points in time, each of one key, laid out in <em>slots</em> by key and then by time. A slot stands for the times after
 * that of the slot before it, up to and including its own.
 */
public final class Timeline {
    /** The key of a point that can match nothing, and the slot of such a point. */
    public static final int NONE = -1;

    /** From this many slots for each row, searching for each row is cheaper than walking the slots. */
    private static final int SPARSE = 16;

    /** Key {@code k} has the slots from {@code starts[k]} to before {@code starts[k + 1]}. */
    private final int[] starts;

    private final long[] times;
    private final int[] slotOfPoint;

    /** Point {@code i} is at {@code pointTimes[i]} and has the key {@code pointKeys[i]}, which is below {@code keys}. */
    public Timeline(int[] pointKeys, long[] pointTimes, int keys) {
        starts = startsOf(pointKeys, keys);
        times = new long[starts[keys]];
        slotOfPoint = new int[pointKeys.length];
        int[] next = starts.clone();
        for (int from = 0, to; from < pointKeys.length; from = to) {
            to = runEnd(pointKeys, from);
            int key = pointKeys[from];
            if (key == NONE) {
                Arrays.fill(slotOfPoint, from, to, NONE);
                continue;
            }
            int shift = next[key] - from;
            for (int point = from; point < to; point++) {
                slotOfPoint[point] = point + shift;
                times[point + shift] = pointTimes[point];
            }
            next[key] += to - from;
        }
        sortTimes();
    }

    public int keys() {
        return starts.length - 1;
    }

    public int slots() {
        return times.length;
    }

    int start(int key) {
        return starts[key];
    }

    int end(int key) {
        return starts[key + 1];
    }

    long time(int slot) {
        return times[slot];
    }

    int slotOf(int point) {
        return slotOfPoint[point];
    }

    public boolean hasSlots(int key) {
        return key < keys() && start(key) < end(key);
    }

    /** The least time of any point. */
    public long first() {
        long first = Long.MAX_VALUE;
        for (int key = 0; key < keys(); key++) {
            first = hasSlots(key) ? Math.min(first, times[start(key)]) : first;
        }
        return first;
    }

    /** The greatest time of any point. */
    public long last() {
        long last = Long.MIN_VALUE;
        for (int key = 0; key < keys(); key++) {
            last = hasSlots(key) ? Math.max(last, times[end(key) - 1]) : last;
        }
        return last;
    }

    /** The slot of a key that stands for a time, or {@link #NONE} if the key has no point as late as that. */
    int slotAt(int key, long time) {
        if (key >= keys()) {
            return NONE;
        }
        int slot = firstAtLeast(times, start(key), end(key), time);
        return slot < end(key) ? slot : NONE;
    }

    /**
     * Finds the slots of the ascending times {@code at[from..to)} of one key.
     *
     * @return the first row that has none, because it is after the key's last point, or {@code to}
     */
    int slotsOf(int key, long[] at, int from, int to, int[] slotOfRow) {
        int slot = slotAt(key, at[from]);
        if (slot == NONE) {
            return from;
        }
        int end = Math.min(firstAtLeast(times, slot, end(key), at[to - 1]) + 1, end(key));
        int row = from;
        if (end - slot > SPARSE * (to - from)) {
            for (; row < to && at[row] <= times[end - 1]; row++) {
                slot = firstAtLeast(times, slot, end, at[row]);
                slotOfRow[row] = slot;
            }
            return row;
        }
        // Which side moves next cannot be predicted, so both do, by 0 or 1.
        while (row < to && slot < end) {
            int within = at[row] <= times[slot] ? 1 : 0;
            slotOfRow[row] = slot;
            row += within;
            slot += 1 - within;
        }
        return row;
    }

    /** Finds the slot of each row of a batch, or {@link #NONE}. */
    void slotsOf(Grouping keys, long[] at, int[] slotOfRow) {
        if (keys.runCount() == 0) {
            int[] groups = keys.groups();
            for (int row = 0; row < keys.size(); row++) {
                slotOfRow[row] = slotAt(groups[row], at[row]);
            }
        }
        for (int run = 0; run < keys.runCount(); run++) {
            int from = keys.runStart(run);
            int to = keys.runEnd(run);
            if (ascends(at, from, to)) {
                Arrays.fill(slotOfRow, slotsOf(keys.runGroup(run), at, from, to, slotOfRow), to, NONE);
            } else {
                for (int row = from; row < to; row++) {
                    slotOfRow[row] = slotAt(keys.runGroup(run), at[row]);
                }
            }
        }
    }

    /** The first index in {@code [from, to)} of an ascending array whose value is not below the given, or {@code to}. */
    public static int firstAtLeast(long[] ascending, int from, int to, long value) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (ascending[middle] < value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    static boolean ascends(long[] values, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            if (values[i] < values[i - 1]) {
                return false;
            }
        }
        return true;
    }

    private static int[] startsOf(int[] pointKeys, int keys) {
        int[] starts = new int[keys + 1];
        for (int from = 0, to; from < pointKeys.length; from = to) {
            to = runEnd(pointKeys, from);
            if (pointKeys[from] != NONE) {
                starts[pointKeys[from] + 1] += to - from;
            }
        }
        for (int key = 0; key < keys; key++) {
            starts[key + 1] += starts[key];
        }
        return starts;
    }

    private static int runEnd(int[] values, int from) {
        int to = from + 1;
        while (to < values.length && values[to] == values[from]) {
            to++;
        }
        return to;
    }

    /** Stored rows come by time within each key, and then nothing moves. */
    private void sortTimes() {
        int[] moved = null;
        for (int key = 0; key < keys(); key++) {
            if (ascends(times, start(key), end(key))) {
                continue;
            }
            moved = moved == null ? RadixSort.identity(times.length) : moved;
            long[] unsorted = Arrays.copyOfRange(times, start(key), end(key));
            int[] order = RadixSort.identity(unsorted.length);
            RadixSort.sort(unsorted, order, order.length);
            for (int i = 0; i < order.length; i++) {
                times[start(key) + i] = unsorted[order[i]];
                moved[start(key) + order[i]] = start(key) + i;
            }
        }
        for (int point = 0; moved != null && point < slotOfPoint.length; point++) {
            slotOfPoint[point] = slotOfPoint[point] == NONE ? NONE : moved[slotOfPoint[point]];
        }
    }
}
