package io.kdb.sql.function;

import io.kdb.sql.expr.Operation.Kernel;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DataType.Kind;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;

/** The loops that convert between integers and doubles. */
final class NumberCasts {
    /** Adding a small integer to the bits of this double adds it to the value, since its last bit is worth 1. */
    private static final double INTEGER_GRID = 0x1.8p52;

    private static final int GRID_BITS = 51;
    private static final double LONG_LIMIT = 0x1p63;

    private NumberCasts() {}

    static Kernel toDouble() {
        VectorBuffer buffer = new VectorBuffer();
        return (arguments, size) -> {
            Vector packed = arguments[0] instanceof PackedVector integers ? integers.asDoubles() : null;
            if (packed != null) {
                return packed;
            }
            LongVector in = arguments[0].longs(size);
            return new DoubleVector(toDoubles(in.values(), buffer.doubles(size), size), in.nulls());
        };
    }

    /** Rounds half away from zero. */
    static Kernel toInteger(DataType type) {
        VectorBuffer buffer = new VectorBuffer();
        return (arguments, size) -> {
            DoubleVector in = arguments[0].doubles(size);
            double[] values = in.values();
            long[] out = buffer.longs(size);
            for (int i = 0; i < size; i++) {
                double value = values[i];
                if (!(value >= -LONG_LIMIT && value < LONG_LIMIT) && !in.isNull(i)) {
                    throw Failures.outOfRange(value, type);
                }
                out[i] = (long) Rounding.halfAway(value);
            }
            LongVector integers = new LongVector(out, in.nulls());
            return type.kind() == Kind.INT ? narrow(integers, size) : integers;
        };
    }

    /** The same integers, once each is known to fit an INT. */
    static LongVector narrow(LongVector in, int size) {
        long[] values = in.values();
        if (LongArithmetic.magnitudeBits(values, size) >= Integer.SIZE) {
            for (int i = 0; i < size; i++) {
                if ((int) values[i] != values[i] && !in.isNull(i)) {
                    throw Failures.outOfRange(values[i], DataType.INT);
                }
            }
        }
        return in;
    }

    /** Most processors have no vector instruction for this conversion, but all can add. */
    private static double[] toDoubles(long[] in, double[] out, int size) {
        if (LongArithmetic.magnitudeBits(in, size) <= GRID_BITS) {
            long grid = Double.doubleToRawLongBits(INTEGER_GRID);
            for (int i = 0; i < size; i++) {
                out[i] = Double.longBitsToDouble(in[i] + grid) - INTEGER_GRID;
            }
        } else {
            for (int i = 0; i < size; i++) {
                out[i] = (double) in[i];
            }
        }
        return out;
    }
}
