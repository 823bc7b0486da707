package io.kdb.store.column;

import java.lang.foreign.MemorySegment;

/**
 * The inner loops over the offsets of a narrow block, which are never negative and at most {@link Batch#MAX_ROWS} in
 * number. These are the plain forms. {@link SimdKernels} overrides them where the Vector API is present, and gives the
 * same results.
 */
public sealed class Kernels permits SimdKernels {
    // Outside tests nothing else initializes the subclass, so no two threads can wait for each other.
    @SuppressWarnings("ClassInitializationDeadlock")
    public static final Kernels BEST = VectorModule.load() ? SimdKernels.create() : new Kernels();

    Kernels() {}

    /** Reads {@code count} offsets from the row {@code first} on, of the block that starts at {@code position}. */
    void unpack(MemorySegment file, long position, int width, int first, int count, int[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = (int) Packing.offsetAt(file, position, first + i, width);
        }
    }

    /** The compiler vectorizes this loop and the next by itself. */
    final void toLongs(int[] offsets, int count, long base, long step, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = base + step * offsets[i];
        }
    }

    final void toDoubles(int[] offsets, int count, double base, double step, double divisor, double[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = (base + step * offsets[i]) / divisor;
        }
    }

    long sum(int[] offsets, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += offsets[i];
        }
        return sum;
    }

    int min(int[] offsets, int from, int to) {
        int min = Integer.MAX_VALUE;
        for (int i = from; i < to; i++) {
            min = Math.min(min, offsets[i]);
        }
        return min;
    }

    int max(int[] offsets, int from, int to) {
        int max = 0;
        for (int i = from; i < to; i++) {
            max = Math.max(max, offsets[i]);
        }
        return max;
    }

    /** The sum of the products of two columns whose widths add up to at most 32 bits. */
    public long dot(int[] left, int[] right, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += (long) left[i] * right[i];
        }
        return sum;
    }

    /** Clears, in a mask with one bit for each row, the bits of the rows in {@code [from, to)} outside the bounds. */
    public void keepBetween(int[] offsets, int from, int to, int low, int high, long[] mask) {
        for (int i = from; i < to; i++) {
            long outside = (((long) offsets[i] - low) | ((long) high - offsets[i])) >>> 63;
            mask[i >>> 6] &= ~(outside << i);
        }
    }
}
