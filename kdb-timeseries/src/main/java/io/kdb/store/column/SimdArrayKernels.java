package io.kdb.store.column;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The kernels for decoded values on the Vector API. Each leaves the rows past its last whole vector to its twin. */
final class SimdArrayKernels extends ArrayKernels {
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_256;
    private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_256;
    private static final VectorSpecies<Byte> MARKS = ByteVector.SPECIES_256;
    private static final int LANES = 4;
    private static final int SIGN = Long.SIZE - 1;

    /** Zero times a finite number is zero, and times any other NaN, which has bits beside its sign. */
    @Override
    public boolean allFinite(double[] values, int from, int to) {
        LongVector bits = LongVector.zero(LONGS);
        int i = from;
        for (; i <= to - LANES; i += LANES) {
            bits = DoubleVector.fromArray(DOUBLES, values, i)
                    .mul(0.0)
                    .reinterpretAsLongs()
                    .or(bits);
        }
        return bits.reduceLanes(VectorOperators.OR) << 1 == 0 && super.allFinite(values, i, to);
    }

    @Override
    void order(double[] values, int from, int to, long[] out) {
        int i = from;
        for (; i <= to - LANES; i += LANES) {
            DoubleVector numbers = DoubleVector.fromArray(DOUBLES, values, i).add(0.0);
            LongVector bits =
                    numbers.blend(Double.NaN, numbers.eq(numbers).not()).reinterpretAsLongs();
            bits.lanewise(
                            VectorOperators.XOR,
                            bits.lanewise(VectorOperators.ASHR, SIGN).and(Long.MAX_VALUE))
                    .intoArray(out, i);
        }
        super.order(values, i, to, out);
    }

    @Override
    public void fromOrdered(long[] ordered, int from, int to, double[] out) {
        int i = from;
        for (; i <= to - LANES; i += LANES) {
            LongVector bits = LongVector.fromArray(LONGS, ordered, i);
            bits.lanewise(
                            VectorOperators.XOR,
                            bits.lanewise(VectorOperators.ASHR, SIGN).and(Long.MAX_VALUE))
                    .reinterpretAsDoubles()
                    .intoArray(out, i);
        }
        super.fromOrdered(ordered, i, to, out);
    }

    @Override
    public void zeroMarked(double[] values, boolean[] marks, int from, int to, double[] out) {
        int i = from;
        for (; i <= to - LANES; i += LANES) {
            DoubleVector.fromArray(DOUBLES, values, i)
                    .blend(0.0, VectorMask.fromArray(DOUBLES, marks, i))
                    .intoArray(out, i);
        }
        super.zeroMarked(values, marks, i, to, out);
    }

    @Override
    public void keepBetween(long[] values, int from, int to, long low, long high, long[] mask) {
        int i = from;
        for (; i % Long.SIZE == 0 && i <= to - Long.SIZE; i += Long.SIZE) {
            long outside = 0;
            for (int lane = 0; lane < Long.SIZE; lane += LANES) {
                LongVector some = LongVector.fromArray(LONGS, values, i + lane);
                outside |=
                        some.lt(low).or(some.compare(VectorOperators.GT, high)).toLong() << lane;
            }
            mask[i >>> 6] &= ~outside;
        }
        super.keepBetween(values, i, to, low, high, mask);
    }

    @Override
    public void keepMarked(boolean[] marks, int from, int to, boolean wanted, long[] mask) {
        int i = from;
        for (; i % Long.SIZE == 0 && i <= to - Long.SIZE; i += Long.SIZE) {
            long low = VectorMask.fromArray(MARKS, marks, i).toLong();
            long high = VectorMask.fromArray(MARKS, marks, i + Integer.SIZE).toLong();
            mask[i >>> 6] &= (high << Integer.SIZE | low) ^ (wanted ? 0 : -1);
        }
        super.keepMarked(marks, i, to, wanted, mask);
    }

    @Override
    void sumSideBySide(double[] values, int from, int to, double[] out) {
        DoubleVector sums = DoubleVector.zero(DOUBLES);
        DoubleVector errors = DoubleVector.zero(DOUBLES);
        for (int i = from; i < to; i += SUMS) {
            DoubleVector added = DoubleVector.fromArray(DOUBLES, values, i);
            DoubleVector next = sums.add(added);
            DoubleVector taken = next.sub(sums);
            errors = errors.add(sums.sub(next.sub(taken)).add(added.sub(taken)));
            sums = next;
        }
        sums.intoArray(out, 0);
        errors.intoArray(out, SUMS);
    }
}
