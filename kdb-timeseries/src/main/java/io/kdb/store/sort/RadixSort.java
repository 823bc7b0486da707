package io.kdb.store.sort;

import java.util.Arrays;

/** A stable sort of row numbers, from the least significant digit up. Sorting by several keys starts with the last. */
public final class RadixSort {
    private static final int SHORT_INPUT = 48;
    /** The counters of a digit this wide, and the cache lines that it scatters to, stay near the processor. */
    private static final int MAX_DIGIT_BITS = 11;

    /** Once keys are told apart by this many more bits than it takes to count them, few are left in a tie. */
    private static final int SPARE_BITS = 4;

    private RadixSort() {}

    /** Reorders {@code order[0..count)} so that {@code keys[order[i]]} ascends as signed numbers. */
    public static void sort(long[] keys, int[] order, int count) {
        sort(keys, order, 0, count);
    }

    /** The same for {@code order[from..to)}. */
    public static void sort(long[] keys, int[] order, int from, int to) {
        if (to - from <= SHORT_INPUT) {
            insertionSort(keys, order, from, to);
        } else if (!isSorted(keys, order, from, to)) {
            radixSort(keys, order, from, to - from);
        }
    }

    /**
     * Lists the rows from 0 to {@code count - 1} by their buckets, and each bucket's in order.
     *
     * @param starts all 0, and one longer than there are buckets; gets where each begins in {@code order}, and the end
     */
    public static void byBucket(int[] buckets, int count, int[] starts, int[] order) {
        for (int row = 0; row < count; row++) {
            starts[buckets[row]]++;
        }
        for (int bucket = 1; bucket < starts.length; bucket++) {
            starts[bucket] += starts[bucket - 1];
        }
        for (int row = count - 1; row >= 0; row--) {
            order[--starts[buckets[row]]] = row;
        }
    }

    /** The row numbers from 0 to {@code count - 1}. */
    public static int[] identity(int count) {
        int[] order = new int[count];
        for (int i = 0; i < count; i++) {
            order[i] = i;
        }
        return order;
    }

    private static boolean isSorted(long[] keys, int[] order, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            if (keys[order[i - 1]] > keys[order[i]]) {
                return false;
            }
        }
        return true;
    }

    private static void insertionSort(long[] keys, int[] order, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            int row = order[i];
            int slot = i;
            for (; slot > from && keys[order[slot - 1]] > keys[row]; slot--) {
                order[slot] = order[slot - 1];
            }
            order[slot] = row;
        }
    }

    /**
     * Sorts by the unsigned distance from the least key, and only by the bits in which those distances differ. Of wide
     * keys it takes the leading bits, and then mends the few places where those did not decide.
     */
    private static void radixSort(long[] keys, int[] order, int from, int count) {
        int[] rows = Arrays.copyOfRange(order, from, from + count);
        long[] distances = new long[count];
        long varying = findDistances(keys, rows, distances);
        int countBits = Integer.SIZE - Integer.numberOfLeadingZeros(count);
        int digitBits = Math.min(MAX_DIGIT_BITS, countBits);
        int leadingBits = Math.ceilDiv(countBits + SPARE_BITS, digitBits) * digitBits;
        long leading = -1L << Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(varying) - leadingBits);
        leading = Long.bitCount(varying) <= leadingBits ? -1 : leading;
        boolean mends = (varying & ~leading) != 0;
        varying &= leading;
        int[] starts = new int[1 << digitBits];
        int[] nextRows = new int[count];
        long[] nextDistances = {};
        while (varying != 0) {
            int shift = Long.numberOfTrailingZeros(varying);
            varying &= ~((starts.length - 1L) << shift);
            boolean keepsDistances = varying != 0 || mends;
            if (keepsDistances && nextDistances.length == 0) {
                nextDistances = new long[count];
            }
            findStarts(distances, shift, starts);
            for (int i = 0; i < count; i++) {
                int slot = starts[(int) (distances[i] >>> shift) & (starts.length - 1)]++;
                nextRows[slot] = rows[i];
                if (keepsDistances) {
                    nextDistances[slot] = distances[i];
                }
            }
            int[] usedRows = rows;
            rows = nextRows;
            nextRows = usedRows;
            long[] usedDistances = distances;
            distances = nextDistances;
            nextDistances = usedDistances;
        }
        if (mends) {
            mend(keys, rows, distances, leading);
        }
        System.arraycopy(rows, 0, order, from, count);
    }

    /** Returns the bits that are set in any distance. */
    private static long findDistances(long[] keys, int[] rows, long[] distances) {
        long least = Long.MAX_VALUE;
        for (int i = 0; i < rows.length; i++) {
            distances[i] = keys[rows[i]];
            least = Math.min(least, distances[i]);
        }
        long varying = 0;
        for (int i = 0; i < rows.length; i++) {
            distances[i] -= least;
            varying |= distances[i];
        }
        return varying;
    }

    /** Sorts each run of rows that agree in the leading bits and are out of order. */
    private static void mend(long[] keys, int[] rows, long[] distances, long leading) {
        int next = 1;
        while (next < rows.length) {
            if (Long.compareUnsigned(distances[next], distances[next - 1]) < 0) {
                long prefix = distances[next] & leading;
                int start = next - 1;
                while (start > 0 && (distances[start - 1] & leading) == prefix) {
                    start--;
                }
                while (next < rows.length && (distances[next] & leading) == prefix) {
                    next++;
                }
                sort(keys, rows, start, next);
            }
            next++;
        }
    }

    private static void findStarts(long[] distances, int shift, int[] starts) {
        Arrays.fill(starts, 0);
        for (long distance : distances) {
            starts[(int) (distance >>> shift) & (starts.length - 1)]++;
        }
        int start = 0;
        for (int digit = 0; digit < starts.length; digit++) {
            int size = starts[digit];
            starts[digit] = start;
            start += size;
        }
    }
}
