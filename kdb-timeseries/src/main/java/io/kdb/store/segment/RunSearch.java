package io.kdb.store.segment;

import io.kdb.store.column.Packing;

/**
 * Finds a value's place in one run of the clock column. It guesses the row as if the block's times were evenly spread,
 * and gallops from there, so it mostly touches one cache line where a binary search would touch several.
 */
final class RunSearch {
    private final StoredColumn clock;
    private final RowDirectory directory;
    private final int run;
    private final long time;
    private final Packing packing;
    private final long position;
    private final int blockStart;

    /** The run's rows in the block that holds the place are {@code [from, to)}. */
    private final int from;

    private final int to;
    private final double rowsPerUnit;
    private int guess;

    /** Reads only the directory and the headers. */
    RunSearch(StoredColumn clock, RowDirectory directory, int run, long time) {
        this.clock = clock;
        this.directory = directory;
        this.run = run;
        this.time = time;
        int block = clock.firstBlockReaching(time, directory.firstBlock(run), directory.lastBlock(run));
        BlockHeader header = clock.header(block);
        packing = header.packing();
        position = header.position();
        blockStart = directory.blockStart(block);
        from = Math.max(directory.runStart(run), blockStart);
        to = Math.min(directory.runEnd(run), blockStart + packing.rows());
        rowsPerUnit = (to - from) / ((double) packing.max() - (double) packing.min() + 1);
        guess = stepFrom(from, packing.min());
    }

    /**
     * Improves the guess by the time that is there. No branch depends on that time, so a caller that does this for many
     * searches in a row has their cache misses overlap.
     */
    void refine() {
        guess = stepFrom(guess, timeAt(guess));
    }

    /** The first row of the run whose time is at least the one sought, or the run's end. */
    int firstRow() {
        return gallop(time);
    }

    /** The same for another time, which is no earlier. */
    int firstRowFrom(long later) {
        return later <= packing.max() ? gallop(later) : new RunSearch(clock, directory, run, later).firstRow();
    }

    private int stepFrom(int row, long timeThere) {
        long rows = (int) (((double) time - (double) timeThere) * rowsPerUnit);
        return (int) Math.max(from, Math.min(to - 1, row + rows));
    }

    private int gallop(long wanted) {
        int low = guess;
        int high = guess;
        for (int stride = 1; high < to && timeAt(high) < wanted; stride *= 2) {
            low = high + 1;
            high = Math.min(to, high + stride);
        }
        if (high == guess) {
            for (int stride = 1; low > from && timeAt(low - 1) >= wanted; stride *= 2) {
                high = low - 1;
                low = Math.max(from, low - stride);
            }
        }
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (timeAt(middle) < wanted) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        guess = low;
        return low;
    }

    private long timeAt(int row) {
        return packing.valueAt(clock.file(), position, row - blockStart);
    }
}
