package io.kdb.store.column;

import static io.kdb.store.column.SimdOffsets.LANE_NUMBERS;
import static io.kdb.store.column.SimdOffsets.WIDE;
import static io.kdb.store.column.SimdOffsets.WIDE_LANES;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * The kernels on the Vector API. Those that go through whole blocks take the widest vectors that the processor has, and
 * those for short runs eight ints at a time.
 *
 * <p>A vector of integers that a loop carries is always an argument, as in {@code values.add(sum)}. The compiler would have to guess
 * the class of such a receiver, from a profile that both widths share, and when it cannot it allocates every vector.
 */
final class SimdKernels extends Kernels {
    private static final VectorSpecies<Long> LONGS = WIDE.withLanes(long.class);
    /** As many ints as {@link #LONGS} has longs. */
    private static final VectorSpecies<Integer> HALF = WIDE.withShape(VectorShape.forBitSize(WIDE.vectorBitSize() / 2));

    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_256;
    private static final int LANES = 8;
    /** Ranges shorter than this do not repay the reduction across lanes. */
    private static final int SHORT_RANGE = 16;

    private static final int LOW_HALF = 0xFFFF;

    SimdKernels() {
        super(new SimdArrayKernels());
    }

    /** A processor with narrower registers would emulate these vectors, far slower than the plain loops run. */
    static Kernels create() {
        return IntVector.SPECIES_PREFERRED.length() >= LANES ? new SimdKernels() : new Kernels();
    }

    @Override
    void unpack(PackedOffsets offsets, int count, int[] out) {
        MemorySegment file = offsets.file();
        long position = SimdOffsets.begin(offsets);
        int width = offsets.width();
        int stride = SimdOffsets.stride(width);
        IntVector starts = SimdOffsets.starts(width, offsets.firstBit());
        for (int i = 0; i < count; i += WIDE_LANES, position += stride) {
            SimdOffsets.load(file, position, starts, width).intoArray(out, i);
        }
    }

    @Override
    void toLongs(int[] offsets, int from, int to, long start, long rise, long step, long[] out) {
        var line = IntVector.fromArray(HALF, LANE_NUMBERS, 0)
                .convertShape(VectorOperators.I2L, LONGS, 0)
                .reinterpretAsLongs()
                .mul(rise)
                .add(start + rise * from);
        var advance = jdk.incubator.vector.LongVector.broadcast(LONGS, rise * LONGS.length());
        int i = from;
        for (; i <= to - LONGS.length(); i += LONGS.length()) {
            IntVector.fromArray(HALF, offsets, i)
                    .convertShape(VectorOperators.I2L, LONGS, 0)
                    .reinterpretAsLongs()
                    .mul(step)
                    .add(line)
                    .intoArray(out, i);
            line = advance.add(line);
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
            low = values.and(LOW_HALF).add(low);
            high = values.lanewise(VectorOperators.LSHR, Short.SIZE).add(high);
        }
        long halves =
                ((long) high.reduceLanes(VectorOperators.ADD) << Short.SIZE) + low.reduceLanes(VectorOperators.ADD);
        return halves + super.sum(offsets, i, to);
    }

    /** The last vector of a run may reach past its end, and those lanes are masked. */
    @Override
    void sums(int[] offsets, int[] ends, int runs, long base, long step, long[] out, int at) {
        IntVector lanes = IntVector.fromArray(INTS, LANE_NUMBERS, 0);
        IntVector zero = IntVector.zero(INTS);
        for (int run = 0, from = 0; run < runs; from = ends[run++]) {
            int to = ends[run];
            int last = from + ((to - from - 1) & -LANES);
            IntVector sum = zero;
            for (int i = from; i != last; i += LANES) {
                sum = IntVector.fromArray(INTS, offsets, i).add(sum);
            }
            IntVector rest = zero.blend(IntVector.fromArray(INTS, offsets, last), lanes.lt(to - last));
            out[at + run] = base * (to - from) + step * rest.add(sum).reduceLanes(VectorOperators.ADD);
        }
    }

    @Override
    void maxima(int[] offsets, int[] ends, int runs, int inversion, long base, long step, long[] out, int at) {
        IntVector lanes = IntVector.fromArray(INTS, LANE_NUMBERS, 0);
        IntVector least = IntVector.broadcast(INTS, Integer.MIN_VALUE);
        IntVector flip = IntVector.broadcast(INTS, inversion);
        for (int run = 0, from = 0; run < runs; from = ends[run++]) {
            int to = ends[run];
            int last = from + ((to - from - 1) & -LANES);
            IntVector max = least;
            for (int i = from; i != last; i += LANES) {
                max = IntVector.fromArray(INTS, offsets, i)
                        .lanewise(VectorOperators.XOR, flip)
                        .max(max);
            }
            IntVector rest = least.blend(
                    IntVector.fromArray(INTS, offsets, last).lanewise(VectorOperators.XOR, flip), lanes.lt(to - last));
            out[at + run] = base + step * rest.max(max).reduceLanes(VectorOperators.MAX);
        }
    }

    @Override
    long dot(int[] left, int[] right, int from, int to) {
        if (to - from < SHORT_RANGE) {
            return super.dot(left, right, from, to);
        }
        IntVector low = IntVector.zero(WIDE);
        IntVector high = IntVector.zero(WIDE);
        int i = from;
        for (; i <= to - WIDE_LANES; i += WIDE_LANES) {
            IntVector products = IntVector.fromArray(WIDE, left, i).mul(IntVector.fromArray(WIDE, right, i));
            low = products.and(LOW_HALF).add(low);
            high = products.lanewise(VectorOperators.LSHR, Short.SIZE).add(high);
        }
        long halves =
                ((long) high.reduceLanes(VectorOperators.ADD) << Short.SIZE) + low.reduceLanes(VectorOperators.ADD);
        return halves + super.dot(left, right, i, to);
    }

    /** This is about as much as the compiler will inline, so no plain call comes between the vectors. */
    @Override
    long dot(PackedOffsets left, PackedOffsets right, int count) {
        MemorySegment leftFile = left.file();
        MemorySegment rightFile = right.file();
        long leftPosition = SimdOffsets.begin(left);
        long rightPosition = right.firstByte();
        int leftWidth = left.width();
        int rightWidth = right.width();
        int leftStride = SimdOffsets.stride(leftWidth);
        int rightStride = SimdOffsets.stride(rightWidth);
        int rightBit = right.firstBit();
        int whole = WIDE.loopBound(count);
        IntVector leftStarts = SimdOffsets.starts(leftWidth, left.firstBit());
        IntVector rightStarts = SimdOffsets.starts(rightWidth, rightBit);
        IntVector wrapped = IntVector.zero(WIDE);
        IntVector high = wrapped;
        for (int i = 0; i < whole; i += WIDE_LANES, leftPosition += leftStride, rightPosition += rightStride) {
            IntVector products = SimdOffsets.load(leftFile, leftPosition, leftStarts, leftWidth)
                    .mul(SimdOffsets.load(rightFile, rightPosition, rightStarts, rightWidth));
            wrapped = products.add(wrapped);
            high = products.lanewise(VectorOperators.LSHR, Short.SIZE).add(high);
        }
        // The high halves never overflow, and what they leave of the wrapped sum is that of the low ones.
        long ofHigh = (long) high.reduceLanes(VectorOperators.ADD) << Short.SIZE;
        int ofLow = wrapped.reduceLanes(VectorOperators.ADD) - (int) ofHigh;
        return ofHigh + ofLow + dotOneByOne(left, right, whole, count);
    }

    @Override
    void keepBetween(int[] offsets, int count, int low, int high, long[] mask) {
        for (int i = 0; i < count; i += WIDE_LANES) {
            mask[i >>> 6] &= ~(SimdOffsets.outside(IntVector.fromArray(WIDE, offsets, i), low, high) << i);
        }
    }

    @Override
    void keepBetween(PackedOffsets offsets, int count, int low, int high, long[] mask) {
        MemorySegment file = offsets.file();
        long position = SimdOffsets.begin(offsets);
        int width = offsets.width();
        int stride = SimdOffsets.stride(width);
        IntVector starts = SimdOffsets.starts(width, offsets.firstBit());
        int i = 0;
        for (; i <= count - Long.SIZE; i += Long.SIZE) {
            long outside = 0;
            for (int lane = 0; lane < Long.SIZE; lane += WIDE_LANES, position += stride) {
                outside |= SimdOffsets.outside(SimdOffsets.load(file, position, starts, width), low, high) << lane;
            }
            mask[i >>> 6] &= ~outside;
        }
        for (; i < count; i += WIDE_LANES, position += stride) {
            mask[i >>> 6] &= ~(SimdOffsets.outside(SimdOffsets.load(file, position, starts, width), low, high) << i);
        }
    }

    /** A vector of points counts the times that it passes, so no step waits for the comparison before it. */
    @Override
    public void lastAtOrBefore(long[] points, int from, int to, long[] times, int count, int[] rows) {
        int point = from;
        int passed = 0;
        for (; point <= to - LONGS.length(); point += LONGS.length()) {
            var some = jdk.incubator.vector.LongVector.fromArray(LONGS, points, point);
            var none = some.broadcast(0);
            var before = some.broadcast(passed - 1L);
            var more = none;
            for (long last = points[point + LONGS.length() - 1]; passed < count && times[passed] <= last; passed++) {
                more = none.blend(1, some.compare(VectorOperators.GE, times[passed]))
                        .add(more);
            }
            before.add(more)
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
