package io.kdb.store.column;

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

    private final ArrayKernels arrays;

    Kernels() {
        this(new ArrayKernels());
    }

    Kernels(ArrayKernels arrays) {
        this.arrays = arrays;
    }

    /** The kernels of the same kind for decoded values. */
    public final ArrayKernels arrays() {
        return arrays;
    }

    /** The kernels to use for one block. */
    public static Kernels best() {
        return CHOICE.get();
    }

    private static Kernels quickest() {
        return VectorModule.load() ? SimdKernels.create() : new Kernels();
    }

    void unpack(PackedOffsets offsets, int count, int[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = offsets.get(i);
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

    /**
     * Writes, from {@code out[at]} on, the sum of {@code base + step * offset} over each of consecutive runs. Run {@code r} ends
     * before {@code ends[r]}, and all offsets together fit an int.
     */
    void sums(int[] offsets, int[] ends, int runs, long base, long step, long[] out, int at) {
        for (int run = 0, from = 0; run < runs; from = ends[run++]) {
            out[at + run] = base * (ends[run] - from) + step * sum(offsets, from, ends[run]);
        }
    }

    /** The same with the greatest {@code base + step * (offset ^ inversion)} of each run, where the inversion is 0 or -1. */
    void maxima(int[] offsets, int[] ends, int runs, int inversion, long base, long step, long[] out, int at) {
        for (int run = 0, row = 0; run < runs; run++) {
            int max = Integer.MIN_VALUE;
            for (; row < ends[run]; row++) {
                max = Math.max(max, offsets[row] ^ inversion);
            }
            out[at + run] = base + step * max;
        }
    }

    /** The sum of the products of two columns whose widths add up to at most 32 bits. */
    long dot(int[] left, int[] right, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += (long) left[i] * right[i];
        }
        return sum;
    }

    /** The same for offsets that are still packed, which are then never stored. */
    long dot(PackedOffsets left, PackedOffsets right, int count) {
        return dotOneByOne(left, right, 0, count);
    }

    static long dotOneByOne(PackedOffsets left, PackedOffsets right, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += (long) left.get(i) * right.get(i);
        }
        return sum;
    }

    /**
     * Clears, in a mask with one bit for each row, the bits of the rows outside {@code [low, high]}, which is not empty. It
     * may clear bits past the last row too.
     */
    void keepBetween(int[] offsets, int count, int low, int high, long[] mask) {
        for (int i = 0; i < count; i++) {
            mask[i >>> 6] &= ~(outside(offsets[i], low, high) << i);
        }
    }

    /** The same for offsets that are still packed. */
    void keepBetween(PackedOffsets offsets, int count, int low, int high, long[] mask) {
        for (int i = 0; i < count; i++) {
            mask[i >>> 6] &= ~(outside(offsets.get(i), low, high) << i);
        }
    }

    private static long outside(long offset, int low, int high) {
        return ((offset - low) | (high - offset)) >>> 63;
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
