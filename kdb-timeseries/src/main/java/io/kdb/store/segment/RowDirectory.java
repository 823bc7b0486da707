package io.kdb.store.segment;

import io.kdb.store.column.Batch;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.agrona.collections.LongLongConsumer;

/**
 * Where a segment's blocks and runs lie among its rows. A run is all the rows of one key. It either fills whole blocks
 * or lies within one. Two {@link RecordTable}s:
 *
 * <pre>
 * blocks   (first row) of each, and then one record with the number of rows
 * runs     (key, end row, last block) of each, by ascending key
 * </pre>
 */
final class RowDirectory {
    static final int RUN_FIELDS = 3;

    private static final int KEY = 0;
    private static final int END_ROW = 1;
    private static final int LAST_BLOCK = 2;

    /** On the heap, since a scan asks for them several times for each block. */
    private final int[] blockStarts;

    private final RecordTable runs;

    RowDirectory(MemorySegment file, long position) {
        RecordTable blocks = new RecordTable(file, position, 1);
        blockStarts = new int[blocks.size()];
        Arrays.setAll(blockStarts, block -> blocks.getInt(block, 0));
        runs = new RecordTable(file, blocks.end(), RUN_FIELDS);
    }

    /** Whether the blocks and the runs each divide the rows, and agree with one another. */
    boolean isSound() {
        if (blocks() < 1 || blockStart(0) != 0 || runs() < 1) {
            return false;
        }
        for (int block = 0; block < blocks(); block++) {
            if (blockStart(block + 1) <= blockStart(block)
                    || blockStart(block + 1) - blockStart(block) > Batch.MAX_ROWS) {
                return false;
            }
        }
        int start = 0;
        for (int run = 0; run < runs(); run++) {
            int end = runEnd(run);
            int last = lastBlock(run);
            if (end <= start || last < 0 || last >= blocks() || end <= blockStart(last) || end > blockStart(last + 1)) {
                return false;
            }
            if (run > 0 && key(run) <= key(run - 1)) {
                return false;
            }
            start = end;
        }
        return start == rows();
    }

    int blocks() {
        return blockStarts.length - 1;
    }

    int rows() {
        return blockStart(blocks());
    }

    int blockStart(int block) {
        return blockStarts[block];
    }

    /** The block that holds a row, which is known not to be before the block {@code from}. */
    int blockOf(int row, int from) {
        if (row < blockStart(from + 1)) {
            return from;
        }
        if (row < blockStart(from + 2)) {
            return from + 1;
        }
        int found = Arrays.binarySearch(blockStarts, from + 2, blockStarts.length, row);
        return found >= 0 ? found : -found - 2;
    }

    int runs() {
        return runs.size();
    }

    /** The first run from {@code from} on whose key is at least the given one, or {@link #runs}. */
    int firstRunAtLeast(long key, int from) {
        if (from == runs() || key(from) >= key) {
            return from;
        }
        // Keys are distinct integers, so a near one is few runs away.
        long distance = key - key(from);
        int end = Long.compareUnsigned(distance, runs() - from) < 0 ? from + (int) distance : runs();
        return runs.firstAtLeast(KEY, key, from, end);
    }

    long key(int run) {
        return runs.get(run, KEY);
    }

    /** Tells each run's key and length. */
    void countKeys(LongLongConsumer found) {
        for (int run = 0, start = 0; run < runs(); run++) {
            int end = runEnd(run);
            found.accept(key(run), end - start);
            start = end;
        }
    }

    int runStart(int run) {
        return run == 0 ? 0 : runEnd(run - 1);
    }

    int runEnd(int run) {
        return runs.getInt(run, END_ROW);
    }

    int firstBlock(int run) {
        return run == 0 ? 0 : Math.min(lastBlock(run - 1) + 1, lastBlock(run));
    }

    int lastBlock(int run) {
        return runs.getInt(run, LAST_BLOCK);
    }
}
