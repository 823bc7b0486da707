package io.kdb.store.column;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The kernels on the Vector API, eight ints at a time. Each leaves the rows past its last whole vector to its twin. */
final class SimdKernels extends Kernels {
    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_256;
    private static final int LANES = 8;
    /** Ranges shorter than this do not repay the reduction across lanes. */
    private static final int SHORT_RANGE = 16;

    private static final int LOW_HALF = 0xFFFF;
    private static final int INT_SHIFT = 5;
    private static final int[] LANE_NUMBERS = {0, 1, 2, 3, 4, 5, 6, 7};

    /** A processor with narrower registers would emulate these vectors, far slower than the plain loops run. */
    static Kernels create() {
        return IntVector.SPECIES_PREFERRED.length() >= LANES ? new SimdKernels() : new Kernels();
    }

    /**
     * Eight offsets take {@code width} whole bytes, so every group of eight lies alike in the vector loaded from its
     * first byte. Each lane takes the int in which its offset starts and the next, and shifts the two together.
     */
    @Override
    void unpack(MemorySegment file, long position, int width, int first, int count, int[] out) {
        IntVector starts = IntVector.fromArray(INTS, LANE_NUMBERS, 0).mul(width).add((first * width) % Byte.SIZE);
        IntVector words = starts.lanewise(VectorOperators.LSHR, INT_SHIFT);
        IntVector nextWords = words.add(1).and(LANES - 1);
        IntVector down = starts.and(Integer.SIZE - 1);
        // In two steps, because a shift by 32 would be one by 0.
        IntVector up = down.not().and(Integer.SIZE - 1);
        int mask = (1 << width) - 1;
        long group = position + (first * width) / Byte.SIZE;
        for (int i = 0; i < count; i += LANES, group += width) {
            IntVector packed = IntVector.fromMemorySegment(INTS, file, group, ByteOrder.LITTLE_ENDIAN);
            IntVector low = words.selectFrom(packed).lanewise(VectorOperators.LSHR, down);
            IntVector high = nextWords
                    .selectFrom(packed)
                    .lanewise(VectorOperators.LSHL, 1)
                    .lanewise(VectorOperators.LSHL, up);
            low.or(high).and(mask).intoArray(out, i);
        }
    }

    @Override
    long sum(int[] offsets, int from, int to) {
        if (to - from < SHORT_RANGE) {
            return super.sum(offsets, from, to);
        }
        // The halves are added apart, so that no lane overflows.
        IntVector low = IntVector.zero(INTS);
        IntVector high = IntVector.zero(INTS);
        int i = from;
        for (; i <= to - LANES; i += LANES) {
            IntVector values = IntVector.fromArray(INTS, offsets, i);
            low = low.add(values.and(LOW_HALF));
            high = high.add(values.lanewise(VectorOperators.LSHR, Short.SIZE));
        }
        long halves =
                ((long) high.reduceLanes(VectorOperators.ADD) << Short.SIZE) + low.reduceLanes(VectorOperators.ADD);
        return halves + super.sum(offsets, i, to);
    }

    @Override
    int min(int[] offsets, int from, int to) {
        if (to - from < LANES) {
            return super.min(offsets, from, to);
        }
        IntVector min = IntVector.fromArray(INTS, offsets, to - LANES);
        for (int i = from; i < to - LANES; i += LANES) {
            min = min.min(IntVector.fromArray(INTS, offsets, i));
        }
        return min.reduceLanes(VectorOperators.MIN);
    }

    @Override
    int max(int[] offsets, int from, int to) {
        if (to - from < LANES) {
            return super.max(offsets, from, to);
        }
        IntVector max = IntVector.fromArray(INTS, offsets, to - LANES);
        for (int i = from; i < to - LANES; i += LANES) {
            max = max.max(IntVector.fromArray(INTS, offsets, i));
        }
        return max.reduceLanes(VectorOperators.MAX);
    }

    @Override
    public long dot(int[] left, int[] right, int from, int to) {
        if (to - from < SHORT_RANGE) {
            return super.dot(left, right, from, to);
        }
        IntVector low = IntVector.zero(INTS);
        IntVector high = IntVector.zero(INTS);
        int i = from;
        for (; i <= to - LANES; i += LANES) {
            IntVector products = IntVector.fromArray(INTS, left, i).mul(IntVector.fromArray(INTS, right, i));
            low = low.add(products.and(LOW_HALF));
            high = high.add(products.lanewise(VectorOperators.LSHR, Short.SIZE));
        }
        long halves =
                ((long) high.reduceLanes(VectorOperators.ADD) << Short.SIZE) + low.reduceLanes(VectorOperators.ADD);
        return halves + super.dot(left, right, i, to);
    }

    @Override
    public void keepBetween(int[] offsets, int from, int to, int low, int high, long[] mask) {
        int i = from;
        for (; low <= high && i % Long.SIZE == 0 && i <= to - Long.SIZE; i += Long.SIZE) {
            long inside = 0;
            for (int lane = 0; lane < Long.SIZE; lane += LANES) {
                IntVector values = IntVector.fromArray(INTS, offsets, i + lane);
                inside |= values.max(low).min(high).eq(values).toLong() << lane;
            }
            mask[i >>> 6] &= inside;
        }
        super.keepBetween(offsets, i, to, low, high, mask);
    }
}
