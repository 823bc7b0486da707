package io.kdb.store.table;

import io.kdb.store.column.Batch;
import io.kdb.store.sort.RadixSort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The row numbers of each key in a tail, ordered by time, arrival and row number. Whoever needs it brings it up to date,
 * so rows that nobody reads before they are sealed are never indexed. It may know more rows than its caller's version
 * of the tail has.
 */
final class TailIndex {
    /** The row numbers {@code rows[from..to)}, which never change. */
    record Run(long key, int[] rows, int from, int to) {}

    private final RowLayout layout;
    private final Long2ObjectHashMap<KeyRows> byKey = new Long2ObjectHashMap<>();
    private long[] times = {};
    private long[] arrivals = {};
    private int indexed;

    TailIndex(RowLayout layout) {
        this.layout = layout;
    }

    /** The rows in {@code [from, to]} of some keys, or of all in ascending order. */
    synchronized List<Run> runs(Batch rows, long @Nullable [] keys, long from, long to) {
        catchUp(rows);
        List<Run> runs = new ArrayList<>();
        for (long key : keys == null ? allKeys() : keys) {
            KeyRows list = byKey.get(key);
            if (list != null) {
                list.sort();
                int first = from == Long.MIN_VALUE ? 0 : list.countUpTo(from - 1, Long.MAX_VALUE);
                runs.add(new Run(key, list.rows, first, list.countUpTo(to, Long.MAX_VALUE)));
            }
        }
        return runs;
    }

    /** The last of the given rows with an identity, or -1. Any before it have been replaced. */
    synchronized int newest(Batch rows, long key, long time, long arrival) {
        catchUp(rows);
        KeyRows list = byKey.get(key);
        if (list == null) {
            return -1;
        }
        list.sort();
        for (int i = list.countUpTo(time, arrival) - 1; i >= 0 && compare(list.rows[i], time, arrival) == 0; i--) {
            if (list.rows[i] < rows.size()) {
                return list.rows[i];
            }
        }
        return -1;
    }

    private long[] allKeys() {
        return byKey.keySet().stream().mapToLong(Long::longValue).sorted().toArray();
    }

    private void catchUp(Batch rows) {
        if (rows.size() > indexed) {
            times = layout.clocks(rows);
            arrivals = layout.arrivals(rows);
            for (; indexed < rows.size(); indexed++) {
                long key = layout.key(rows, indexed);
                KeyRows list = byKey.get(key);
                if (list == null) {
                    list = new KeyRows();
                    byKey.put(key, list);
                }
                list.add(indexed);
            }
        }
    }

    private int compare(int row, long time, long arrival) {
        return times[row] == time ? Long.compare(arrivals[row], arrival) : Long.compare(times[row], time);
    }

    private boolean inOrder(int row, int laterRow) {
        return compare(row, times[laterRow], arrivals[laterRow]) <= 0;
    }

    /** The rows of one key. Readers may hold the first {@code sorted} of them, so those are never moved in place. */
    private final class KeyRows {
        private int[] rows = new int[4];
        private int count;
        private int sorted;

        void add(int row) {
            if (count == rows.length) {
                rows = Arrays.copyOf(rows, 2 * count);
            }
            if (sorted == count && (count == 0 || inOrder(rows[count - 1], row))) {
                sorted++;
            }
            rows[count++] = row;
        }

        void sort() {
            if (sorted == count) {
                return;
            }
            int[] late = Arrays.copyOfRange(rows, sorted, count);
            RadixSort.sort(arrivals, late, late.length);
            RadixSort.sort(times, late, late.length);
            int[] merged = new int[rows.length];
            int taken = 0;
            for (int i = 0; i < late.length; i++) {
                int before = countUpTo(times[late[i]], arrivals[late[i]]);
                System.arraycopy(rows, taken, merged, taken + i, before - taken);
                merged[before + i] = late[i];
                taken = before;
            }
            System.arraycopy(rows, taken, merged, taken + late.length, sorted - taken);
            rows = merged;
            sorted = count;
        }

        /** How many of the sorted rows come at or before a time and an arrival number. */
        int countUpTo(long time, long arrival) {
            int low = 0;
            int high = sorted;
            while (low < high) {
                int middle = (low + high) >>> 1;
                if (compare(rows[middle], time, arrival) <= 0) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low;
        }
    }
}
