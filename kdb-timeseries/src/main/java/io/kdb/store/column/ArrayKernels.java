package io.kdb.store.column;

/**
 * The inner loops over decoded values that the compiler does not vectorize by itself. These are the plain forms.
 * {@link SimdArrayKernels} overrides them, and gives the same results bit for bit.
 */
public sealed class ArrayKernels permits SimdArrayKernels {
    /** How many sums of doubles run side by side. It is the same on every processor, since it shapes the rounding. */
    static final int SUMS = 4;

    /** The length of the array that {@link #sum} works in. */
    public static final int SUM_ROOM = 2 * SUMS;

    private static final int SHORT_SUM = 16;

    ArrayKernels() {}

    /** Knuth's two-sum: exactly what {@code a + b} lost in being rounded to {@code sum}. */
    public static double roundingError(double a, double b, double sum) {
        double taken = sum - a;
        return (a - (sum - taken)) + (b - taken);
    }

    /** Whether none of the rows {@code [from, to)} is infinite or NaN. */
    public boolean allFinite(double[] values, int from, int to) {
        for (int i = from; i < to; i++) {
            if (!Double.isFinite(values[i])) {
                return false;
            }
        }
        return true;
    }

    /** Writes the {@link Values#orderedBits} of some rows. */
    void order(double[] values, int from, int to, long[] out) {
        for (int i = from; i < to; i++) {
            out[i] = Values.orderedBits(values[i]);
        }
    }

    /** The inverse of {@link #order}. */
    public void fromOrdered(long[] ordered, int from, int to, double[] out) {
        for (int i = from; i < to; i++) {
            out[i] = Values.fromOrderedBits(ordered[i]);
        }
    }

    /** Copies some rows, with 0 for those that are marked. */
    public void zeroMarked(double[] values, boolean[] marks, int from, int to, double[] out) {
        for (int i = from; i < to; i++) {
            out[i] = marks[i] ? 0 : values[i];
        }
    }

    /** Clears, in a mask with one bit for each row, the bits of the rows in {@code [from, to)} outside the bounds. */
    public void keepBetween(long[] values, int from, int to, long low, long high, long[] mask) {
        for (int i = from; i < to; i++) {
            long outside = values[i] < low || values[i] > high ? 1 : 0;
            mask[i >>> 6] &= ~(outside << i);
        }
    }

    /** Clears the bits of the rows in {@code [from, to)} whose mark is not {@code wanted}. */
    public void keepMarked(boolean[] marks, int from, int to, boolean wanted, long[] mask) {
        for (int i = from; i < to; i++) {
            long differs = marks[i] == wanted ? 0 : 1;
            mask[i >>> 6] &= ~(differs << i);
        }
    }

    /** Leaves the sum of the rows {@code [from, to)} in {@code room[0]}, and what rounding took from it in {@code room[1]}. */
    public final void sum(double[] values, int from, int to, double[] room) {
        double sum = 0;
        double error = 0;
        int rest = from;
        if (to - from >= SHORT_SUM) {
            rest = to - (to - from) % SUMS;
            sumSideBySide(values, from, rest, room);
            for (int lane = 0; lane < SUMS; lane++) {
                double next = sum + room[lane];
                error += roundingError(sum, room[lane], next) + room[SUMS + lane];
                sum = next;
            }
        }
        for (int i = rest; i < to; i++) {
            double next = sum + values[i];
            error += roundingError(sum, values[i], next);
            sum = next;
        }
        room[0] = sum;
        room[1] = error;
    }

    /** Deals the rows out to {@link #SUMS} sums, and writes those and then their errors. */
    void sumSideBySide(double[] values, int from, int to, double[] out) {
        for (int lane = 0; lane < SUMS; lane++) {
            double sum = 0;
            double error = 0;
            for (int i = from + lane; i < to; i += SUMS) {
                double next = sum + values[i];
                error += roundingError(sum, values[i], next);
                sum = next;
            }
            out[lane] = sum;
            out[SUMS + lane] = error;
        }
    }
}
