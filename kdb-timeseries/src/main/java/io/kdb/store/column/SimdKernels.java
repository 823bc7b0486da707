package io.kdb.store.column;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * The kernels on the Vector API. Those that go through whole blocks take the widest vectors that the processor has, and
 * those for short runs eight ints at a time.
 */
final class SimdKernels extends Kernels {
    private static final VectorSpecies<Integer> WIDE =
            IntVector.SPECIES_PREFERRED.length() >= 16 ? IntVector.SPECIES_512 : IntVector.SPECIES_256;
    private static final int WIDE_LANES = WIDE.length();
    private static final VectorSpecies<Long> LONGS = WIDE.withLanes(long.class);
    /** As many ints as {@link #LONGS} has longs. */
    private static final VectorSpecies<Integer> HALF = WIDE.withShape(VectorShape.forBitSize(WIDE.vectorBitSize() / 2));

    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_256;
    private static final int LANES = 8;
    /** Ranges shorter than this do not repay the reduction across lanes. */
    private static final int SHORT_RANGE = 16;

    private static final int LOW_HALF = 0xFFFF;
    private static final int INT_SHIFT = 5;
    private static final int[] LANE_NUMBERS = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

    /** A processor with narrower registers would emulate these vectors, far slower than the plain loops run. */
    static Kernels create() {
        return IntVector.SPECIES_PREFERRED.length() >= LANES ? new SimdKernels() : new Kernels();
    }

    /**
     * Eight offsets take {@code width} whole bytes, so every vector's offsets lie alike in the vector loaded from their
     * first byte. Each lane takes the int in which its offset starts and the next, and shifts the two together.
     */
    @Override
    void unpack(MemorySegment file, long position, int width, int first, int count, int[] out) {
        IntVector starts = IntVector.fromArray(WIDE, LANE_NUMBERS, 0).mul(width).add((first * width) % Byte.SIZE);
        IntVector words = starts.lanewise(VectorOperators.LSHR, INT_SHIFT);
        IntVector nextWords = words.add(1).and(WIDE_LANES - 1);
        IntVector down = starts.and(Integer.SIZE - 1);
        // In two steps, because a shift by 32 would be one by 0.
        IntVector up = down.not().and(Integer.SIZE - 1);
        int mask = (1 << width) - 1;
        int stride = width * WIDE_LANES / Byte.SIZE;
        long group = position + (first * width) / Byte.SIZE;
        for (int i = 0; i < count; i += WIDE_LANES, group += stride) {
            IntVector packed = IntVector.fromMemorySegment(WIDE, file, group, ByteOrder.LITTLE_ENDIAN);
            IntVector low = words.selectFrom(packed).lanewise(VectorOperators.LSHR, down);
            IntVector high = nextWords
                    .selectFrom(packed)
                    .lanewise(VectorOperators.LSHL, 1)
                    .lanewise(VectorOperators.LSHL, up);
            low.or(high).and(mask).intoArray(out, i);
        }
    }

    @Override
    void toLongs(int[] offsets, int from, int to, long start, long rise, long step, long[] out) {
        var line = IntVector.fromArray(HALF, LANE_NUMBERS, 0)
                .convertShape(VectorOperators.I2L, LONGS, 0)
                .reinterpretAsLongs()
                .mul(rise)
                .add(start + rise * from);
        int i = from;
        for (; i <= to - LONGS.length(); i += LONGS.length()) {
            IntVector.fromArray(HALF, offsets, i)
                    .convertShape(VectorOperators.I2L, LONGS, 0)
                    .reinterpretAsLongs()
                    .mul(step)
                    .add(line)
                    .intoArray(out, i);
            line = line.add(rise * LONGS.length());
        }
        super.toLongs(offsets, i, to, start, rise, step, out);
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

    /** The last vector of a run may reach past its end, and those lanes are masked. */
    @Override
    void sums(int[] offsets, int[] ends, int runs, long[] out) {
        IntVector lanes = IntVector.fromArray(INTS, LANE_NUMBERS, 0);
        IntVector zero = IntVector.zero(INTS);
        for (int run = 0, from = 0; run < runs; from = ends[run++]) {
            int to = ends[run];
            int last = from + ((to - from - 1) & -LANES);
            IntVector sum = zero.blend(IntVector.fromArray(INTS, offsets, last), lanes.lt(to - last));
            for (int i = from; i != last; i += LANES) {
                sum = sum.add(IntVector.fromArray(INTS, offsets, i));
            }
            out[run] = sum.reduceLanes(VectorOperators.ADD);
        }
    }

    @Override
    void maxima(int[] offsets, int[] ends, int runs, int inversion, long[] out) {
        IntVector lanes = IntVector.fromArray(INTS, LANE_NUMBERS, 0);
        IntVector least = IntVector.broadcast(INTS, Integer.MIN_VALUE);
        IntVector flip = IntVector.broadcast(INTS, inversion);
        for (int run = 0, from = 0; run < runs; from = ends[run++]) {
            int to = ends[run];
            int last = from + ((to - from - 1) & -LANES);
            IntVector max = least.blend(
                    IntVector.fromArray(INTS, offsets, last).lanewise(VectorOperators.XOR, flip), lanes.lt(to - last));
            for (int i = from; i != last; i += LANES) {
                max = max.max(IntVector.fromArray(INTS, offsets, i).lanewise(VectorOperators.XOR, flip));
            }
            out[run] = max.reduceLanes(VectorOperators.MAX);
        }
    }

    @Override
    public long dot(int[] left, int[] right, int from, int to) {
        if (to - from < SHORT_RANGE) {
            return super.dot(left, right, from, to);
        }
        IntVector low = IntVector.zero(WIDE);
        IntVector high = IntVector.zero(WIDE);
        int i = from;
        for (; i <= to - WIDE_LANES; i += WIDE_LANES) {
            IntVector products = IntVector.fromArray(WIDE, left, i).mul(IntVector.fromArray(WIDE, right, i));
            low = low.add(products.and(LOW_HALF));
            high = high.add(products.lanewise(VectorOperators.LSHR, Short.SIZE));
        }
        long halves =
                ((long) high.reduceLanes(VectorOperators.ADD) << Short.SIZE) + low.reduceLanes(VectorOperators.ADD);
        return halves + super.dot(left, right, i, to);
    }

    /** The last vector may reach past the last row, and its bits there are left as they are. */
    @Override
    public void keepBetween(int[] offsets, int from, int to, int low, int high, long[] mask) {
        if (low > high || from % Long.SIZE != 0) {
            super.keepBetween(offsets, from, to, low, high, mask);
            return;
        }
        int i = from;
        for (; i <= to - Long.SIZE; i += Long.SIZE) {
            long inside = 0;
            for (int lane = 0; lane < Long.SIZE; lane += WIDE_LANES) {
                IntVector distances =
                        IntVector.fromArray(WIDE, offsets, i + lane).sub(low);
                inside |= distances.compare(VectorOperators.ULE, high - low).toLong() << lane;
            }
            mask[i >>> 6] &= inside;
        }
        if (i < to) {
            long inside = -1L << (to - i);
            for (int lane = 0; lane < to - i; lane += WIDE_LANES) {
                IntVector distances =
                        IntVector.fromArray(WIDE, offsets, i + lane).sub(low);
                inside |= distances.compare(VectorOperators.ULE, high - low).toLong() << lane;
            }
            mask[i >>> 6] &= inside;
        }
    }

    /** A vector of points counts the times that it passes, so no step waits for the comparison before it. */
    @Override
    public void lastAtOrBefore(long[] points, int from, int to, long[] times, int count, int[] rows) {
        int point = from;
        int passed = 0;
        for (; point <= to - LONGS.length(); point += LONGS.length()) {
            var some = jdk.incubator.vector.LongVector.fromArray(LONGS, points, point);
            var lastPassed = some.broadcast(passed - 1L);
            for (long last = points[point + LONGS.length() - 1]; passed < count && times[passed] <= last; passed++) {
                lastPassed = lastPassed.add(1, some.compare(VectorOperators.GE, times[passed]));
            }
            lastPassed
                    .convertShape(VectorOperators.L2I, HALF, 0)
                    .reinterpretAsInts()
                    .intoArray(rows, point - from);
        }
        for (; point < to; point++) {
            while (passed < count && times[passed] <= points[point]) {
                passed++;
            }
            rows[point - from] = passed - 1;
        }
    }
}
