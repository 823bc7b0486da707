package io.kdb.store.segment;

import io.kdb.store.column.Batch;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.sort.RadixSort;
import java.util.Arrays;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/** The order of a new segment's rows by key, time and arrival, and its cuts into runs and blocks. */
final class SortedRows {
    /** Shorter runs share a block, since a header and a batch of their own would cost more than their rows. */
    private static final int LEAST_BLOCK_ROWS = 128;

    private final @Nullable FlatVector keys;
    private final long[] times;
    private final long[] arrivals;
    private final int[] order;
    private final IntArrayList blockStarts = new IntArrayList();
    private final RecordTable.Builder runs = new RecordTable.Builder(RowDirectory.RUN_FIELDS);
    private boolean lastBlockIsShared;
    private long minTime = Long.MAX_VALUE;
    private long maxTime = Long.MIN_VALUE;

    /** The keys are null for a table that has none. */
    SortedRows(@Nullable FlatVector keys, long[] times, long[] arrivals, int count) {
        this.keys = keys;
        this.times = times;
        this.arrivals = arrivals;
        // Sorting by key first leaves runs that are mostly in order already, and otherwise small enough for the cache.
        order = RadixSort.identity(count);
        boolean chronological = isInOrder(0, count);
        sortByKey();
        int from = 0;
        while (from < count) {
            long key = keyOf(order[from]);
            int to = endOfRun(key, from);
            if (!chronological && !isInOrder(from, to)) {
                sortRun(from, to);
            }
            addRun(key, from, to);
            from = to;
        }
        blockStarts.addInt(count);
    }

    long minTime() {
        return minTime;
    }

    long maxTime() {
        return maxTime;
    }

    int blocks() {
        return blockStarts.size() - 1;
    }

    /** Puts the input's row numbers for a block into an array, and returns how many they are. */
    int rowsOf(int block, int[] into) {
        int start = blockStarts.getInt(block);
        int count = blockStarts.getInt(block + 1) - start;
        System.arraycopy(order, start, into, 0, count);
        return count;
    }

    /** Writes the tables that a {@link RowDirectory} reads. */
    void writeDirectory(SegmentOutput out) {
        RecordTable.Builder blocks = new RecordTable.Builder(1);
        blockStarts.forEachInt(blocks::add);
        blocks.write(out);
        runs.write(out);
    }

    private void sortByKey() {
        if (keys instanceof SymbolVector(int[] codes, SymbolTable symbols) && symbols.size() <= order.length) {
            RadixSort.byBucket(codes, order.length, new int[symbols.size() + 1], order);
        } else if (keys != null) {
            long[] numbers = new long[order.length];
            Arrays.setAll(numbers, this::keyOf);
            RadixSort.sort(numbers, order, order.length);
        }
    }

    private long keyOf(int row) {
        if (keys instanceof SymbolVector symbols) {
            return symbols.codes()[row];
        }
        if (keys == null) {
            return 0;
        }
        return keys.isNull(row) ? TableSchema.NULL_KEY : keys.getLong(row);
    }

    /** Gallops, since looking at each row's key would miss the cache each time. */
    private int endOfRun(long key, int from) {
        int last = from;
        int stride = 1;
        while (stride > 0) {
            if (stride < order.length - last && keyOf(order[last + stride]) == key) {
                last += stride;
                stride *= 2;
            } else {
                stride /= 2;
            }
        }
        return last + 1;
    }

    private void sortRun(int from, int to) {
        int[] run = Arrays.copyOfRange(order, from, to);
        RadixSort.sort(arrivals, run, run.length);
        RadixSort.sort(times, run, run.length);
        System.arraycopy(run, 0, order, from, run.length);
    }

    private boolean isInOrder(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            int before = order[i - 1];
            int row = order[i];
            if (times[before] > times[row] || (times[before] == times[row] && arrivals[before] > arrivals[row])) {
                return false;
            }
        }
        return true;
    }

    private void addRun(long key, int from, int to) {
        minTime = Math.min(minTime, times[order[from]]);
        maxTime = Math.max(maxTime, times[order[to - 1]]);
        int rows = to - from;
        boolean thin = rows < LEAST_BLOCK_ROWS;
        int pieces = Math.ceilDiv(rows, Batch.MAX_ROWS);
        boolean joins = thin && lastBlockIsShared && to - blockStarts.getInt(blockStarts.size() - 1) <= Batch.MAX_ROWS;
        for (int piece = 0; !joins && piece < pieces; piece++) {
            blockStarts.addInt(from + (int) ((long) rows * piece / pieces));
        }
        lastBlockIsShared = thin;
        runs.add(key, to, blockStarts.size() - 1);
    }
}
