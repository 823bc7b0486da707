package io.kdb.store.segment;

import io.kdb.store.column.Packing;

/** Chooses the {@link Packing} of a block of integers. */
final class Packer {
    /** A wider offset could straddle nine bytes, and so could not be read with one load. */
    private static final int MAX_UNALIGNED_WIDTH = 57;

    private static final int INVERSE_ROUNDS = 5;

    private Packer() {}

    /** What a column's packing is chosen for. */
    enum Goal {
        /** Kernels compute on the offsets, so a block that is narrow without a slope gets none. */
        SPEED,
        /** The fewest bits, for a column that is mostly searched or read here and there. */
        SIZE
    }

    /** Replaces {@code values[0..count)} with their offsets in the packing that it returns. */
    static Packing pack(long[] values, int count, Goal goal) {
        long min = values[0];
        long max = values[0];
        for (int i = 1; i < count; i++) {
            min = Math.min(min, values[i]);
            max = Math.max(max, values[i]);
        }
        boolean ascending = isAscending(values, count);
        for (int i = 0; i < count; i++) {
            values[i] -= min;
        }
        long step = max - min > 0 ? divideByCommonDivisor(values, count, max - min) : 1;
        int width = bitsOf((max - min) / step);
        if (width > MAX_UNALIGNED_WIDTH) {
            return new Packing(count, Long.SIZE, min, step, 0, min, max, 0, ascending);
        }
        if (count > 1 && (goal == Goal.SIZE || width > Packing.MAX_NARROW_WIDTH)) {
            Line line = Line.through(values, count);
            if (line.width < width) {
                line.subtractFrom(values, count);
                return new Packing(
                        count, line.width, min + step * line.start, step, line.slope, min, max, 0, ascending);
            }
        }
        long offsetSum = width <= Packing.MAX_NARROW_WIDTH ? sum(values, count) : 0;
        return new Packing(count, width, min, step, 0, min, max, offsetSum, ascending);
    }

    /** Whether {@link #pack} could have returned this, for some values. */
    static boolean couldMake(Packing packing) {
        if (packing.step() < 1 || packing.min() > packing.max()) {
            return false;
        }
        int width = bitsOf((packing.max() - packing.min()) / packing.step());
        if (width > MAX_UNALIGNED_WIDTH) {
            return packing.width() == Long.SIZE && packing.slope() == 0 && packing.base() == packing.min();
        }
        return packing.slope() == 0
                ? packing.width() == width && packing.base() == packing.min()
                : packing.width() < width;
    }

    private static boolean isAscending(long[] values, int count) {
        int row = 1;
        while (row < count && values[row - 1] <= values[row]) {
            row++;
        }
        return row >= count;
    }

    /** A line that no value is below, and how many bits the distances above it take. */
    private record Line(long start, long slope, int width) {
        /** The line as steep as the one from the first value to the last. */
        static Line through(long[] values, int count) {
            long slope = (values[count - 1] - values[0]) / (count - 1);
            long low = Long.MAX_VALUE;
            long high = Long.MIN_VALUE;
            for (int i = 0; i < count; i++) {
                long rest = values[i] - slope * i;
                low = Math.min(low, rest);
                high = Math.max(high, rest);
            }
            return new Line(low, slope, bitsOf(high - low));
        }

        void subtractFrom(long[] values, int count) {
            for (int i = 0; i < count; i++) {
                values[i] -= start + slope * i;
            }
        }
    }

    /**
     * Divides values from 0 to {@code greatest} by their greatest common divisor, and returns it. A division for each
     * value would cost more than all the rest of the encoding. Instead, multiplying by the inverse of the divisor's odd
     * part modulo 2^64 and rotating out its twos gives a multiple's quotient, and for any other value something
     * too large.
     */
    private static long divideByCommonDivisor(long[] values, int count, long greatest) {
        long divisor = greatest;
        int row = 0;
        while (divisor > 1) {
            int twos = Long.numberOfTrailingZeros(divisor);
            long inverse = inverseOf(divisor >> twos);
            long limit = Long.MAX_VALUE / divisor;
            while (row < count && Long.compareUnsigned(Long.rotateRight(values[row] * inverse, twos), limit) <= 0) {
                row++;
            }
            if (row == count) {
                for (int i = 0; i < count; i++) {
                    values[i] = (values[i] >> twos) * inverse;
                }
                break;
            }
            divisor = greatestCommonDivisor(divisor, values[row]);
        }
        return divisor;
    }

    /** By Newton's method: an odd number is its own inverse in the lowest three bits, and each round doubles those. */
    private static long inverseOf(long odd) {
        long inverse = odd;
        for (int round = 0; round < INVERSE_ROUNDS; round++) {
            inverse *= 2 - odd * inverse;
        }
        return inverse;
    }

    private static long greatestCommonDivisor(long left, long right) {
        return right == 0 ? left : greatestCommonDivisor(right, left % right);
    }

    private static long sum(long[] values, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += values[i];
        }
        return sum;
    }

    private static int bitsOf(long unsigned) {
        return Long.SIZE - Long.numberOfLeadingZeros(unsigned);
    }
}
