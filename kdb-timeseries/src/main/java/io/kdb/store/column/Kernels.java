package io.kdb.store.column;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * The inner loops over the offsets of a narrow block, which are never negative and at most {@link Batch#MAX_ROWS} in
 * number. These are the plain forms. {@link SimdKernels} overrides them where the Vector API is present, and gives the
 * same results.
 */
public sealed class Kernels permits SimdKernels {
    /** By then the plain forms have lost about as much time as it takes to replace them. */
    private static final int PLAIN_USES = Integer.getInteger("kdb.plainKernelUses", 100_000);

    private static final KernelChoice CHOICE = new KernelChoice(
            PLAIN_USES, load -> Thread.ofPlatform().name("kdb-kernels").daemon().start(load), Kernels::quickest);

    Kernels() {}

    /** The kernels to use for one block. */
    public static Kernels best() {
        return CHOICE.get();
    }

    private static Kernels quickest() {
        return VectorModule.load() ? SimdKernels.create() : new Kernels();
    }

    /** Reads {@code count} offsets from the row {@code first} on, of the block that starts at {@code position}. */
    void unpack(MemorySegment file, long position, int width, int first, int count, int[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = (int) Packing.offsetAt(file, position, first + i, width);
        }
    }

    /** Row {@code i} of those in {@code [from, to)} becomes {@code start + rise * i + step * offsets[i]}. */
    void toLongs(int[] offsets, int from, int to, long start, long rise, long step, long[] out) {
        for (int i = from; i < to; i++) {
            out[i] = start + rise * i + step * offsets[i];
        }
    }

    /** The compiler vectorizes this loop by itself. */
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

    /** The sum of each of consecutive runs, where all offsets together fit an int. Run {@code r} ends before {@code ends[r]}. */
    void sums(int[] offsets, int[] ends, int runs, long[] out) {
        for (int run = 0, from = 0; run < runs; from = ends[run++]) {
            out[run] = sum(offsets, from, ends[run]);
        }
    }

    /** The greatest {@code offset ^ inversion} of each run. With an inversion of -1 that is the least offset, inverted. */
    void maxima(int[] offsets, int[] ends, int runs, int inversion, long[] out) {
        for (int run = 0, row = 0; run < runs; run++) {
            int max = Integer.MIN_VALUE;
            for (; row < ends[run]; row++) {
                max = Math.max(max, offsets[row] ^ inversion);
            }
            out[run] = max;
        }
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

    /**
     * Merges two ascending arrays: for each of {@code points[from..to)} in turn, it puts into {@code rows} the index of the
     * last of {@code times[0..count)} that is not after it, or -1.
     */
    public void lastAtOrBefore(long[] points, int from, int to, long[] times, int count, int[] rows) {
        int point = from;
        int passed = 0;
        // Which side moves next cannot be predicted, so both do, by 0 or 1.
        while (point < to && passed < count) {
            int passes = times[passed] <= points[point] ? 1 : 0;
            rows[point - from] = passed - 1;
            passed += passes;
            point += 1 - passes;
        }
        Arrays.fill(rows, point - from, to - from, count - 1);
    }
}
