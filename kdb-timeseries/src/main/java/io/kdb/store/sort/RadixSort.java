package io.kdb.store.sort;

import java.util.Arrays;

/** A stable sort of row numbers, from the least significant digit up. Sorting by several keys starts with the last. */
public final class RadixSort {
    private static final int SHORT_INPUT = 48;
    /** The counters of a digit this wide, and the cache lines that it scatters to, stay near the processor. */
    private static final int MAX_DIGIT_BITS = 11;

    private RadixSort() {}

    /** Reorders {@code order[0..count)} so that {@code keys[order[i]]} ascends as signed numbers. */
    public static void sort(long[] keys, int[] order, int count) {
        if (count <= SHORT_INPUT) {
            insertionSort(keys, order, count);
        } else if (!isSorted(keys, order, count)) {
            radixSort(keys, order, count);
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

    private static boolean isSorted(long[] keys, int[] order, int count) {
        for (int i = 1; i < count; i++) {
            if (keys[order[i - 1]] > keys[order[i]]) {
                return false;
            }
        }
        return true;
    }

    private static void insertionSort(long[] keys, int[] order, int count) {
        for (int i = 1; i < count; i++) {
            int row = order[i];
            int slot = i;
            for (; slot > 0 && keys[order[slot - 1]] > keys[row]; slot--) {
                order[slot] = order[slot - 1];
            }
            order[slot] = row;
        }
    }

    /** Sorts by the unsigned distance from the least key, and only by the bits in which those distances differ. */
    private static void radixSort(long[] keys, int[] order, int count) {
        long[] distances = new long[count];
        long least = Long.MAX_VALUE;
        for (int i = 0; i < count; i++) {
            distances[i] = keys[order[i]];
            least = Math.min(least, distances[i]);
        }
        long varying = 0;
        for (int i = 0; i < count; i++) {
            distances[i] -= least;
            varying |= distances[i];
        }
        int digitBits = Math.min(MAX_DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(count));
        int[] starts = new int[1 << digitBits];
        int[] rows = order;
        int[] nextRows = new int[count];
        long[] nextDistances = {};
        while (varying != 0) {
            int shift = Long.numberOfTrailingZeros(varying);
            varying &= ~((starts.length - 1L) << shift);
            if (varying != 0 && nextDistances.length == 0) {
                nextDistances = new long[count];
            }
            findStarts(distances, shift, starts);
            for (int i = 0; i < count; i++) {
                int slot = starts[(int) (distances[i] >>> shift) & (starts.length - 1)]++;
                nextRows[slot] = rows[i];
                if (varying != 0) {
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
        System.arraycopy(rows, 0, order, 0, count);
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
