package io.kdb.sql.function;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Operation.Kernel;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.VectorBuffer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.stream.DoubleStream;

/** Rounding to decimal places. A double is rounded as it prints, so 1.005 gives 1.01 although its bits lie just below. */
final class Rounding {
    /** More places than this, on either side of the point, change nothing more. */
    private static final int MOST_PLACES = 400;

    private static final double[] POWERS =
            DoubleStream.iterate(1, power -> power * 10).limit(23).toArray();

    /** Below this, scaling a double errs by far less than {@link #DOUBT}. */
    private static final double RELIABLE = 1e12;

    private static final double DOUBT = 1e-3;

    private Rounding() {}

    static double halfAway(double value) {
        double even = Math.rint(value);
        return Math.abs(value - even) == 0.5 ? value + Math.copySign(0.5, value) : even + 0.0;
    }

    /** The kernel of {@code round(DOUBLE, places)}. */
    static Kernel doubles() {
        VectorBuffer buffer = new VectorBuffer();
        return (arguments, size) -> {
            DoubleVector values = arguments[0].doubles(size);
            LongVector places = arguments[1].longs(size);
            boolean[] nulls = NullMarks.union(values.nulls(), places.nulls(), size, buffer);
            double[] out = buffer.doubles(size);
            for (int i = 0; i < size; i++) {
                out[i] = nulls != null && nulls[i] ? 0 : round(values.getDouble(i), places.getLong(i));
            }
            return new DoubleVector(out, nulls);
        };
    }

    static double round(double value, long places) {
        if (places == 0) {
            return halfAway(value);
        }
        if (places > 0 && places < POWERS.length) {
            double scaled = value * POWERS[(int) places];
            double nearest = Math.rint(scaled);
            if (Math.abs(scaled) < RELIABLE && Math.abs(scaled - nearest) < 0.5 - DOUBT) {
                return nearest / POWERS[(int) places] + 0.0;
            }
        }
        return round(value, places, RoundingMode.HALF_UP);
    }

    static double round(double value, long places, RoundingMode mode) {
        if (!Double.isFinite(value)) {
            return value;
        }
        double rounded = round(BigDecimal.valueOf(value), places, mode).doubleValue();
        if (Double.isInfinite(rounded)) {
            throw Failures.outOfRange(DataType.DOUBLE);
        }
        return rounded;
    }

    static BigDecimal round(BigDecimal value, long places, RoundingMode mode) {
        return value.setScale(Math.clamp(places, -MOST_PLACES, MOST_PLACES), mode);
    }

    /** A call that rounds a DECIMAL, to the places in its second argument if it has one. Constant places set the scale. */
    static Expr decimal(CallSite site, RoundingMode mode) {
        DataType from = site.argument(0).type();
        Expr places = site.arguments().size() > 1 ? site.argument(1) : new Literal(0L, DataType.LONG);
        int scale = places instanceof Literal(Long count, var _) ? Math.clamp(count, 0, from.scale()) : from.scale();
        DataType type = Decimals.type(Decimals.wholeDigits(from) + 1, scale);
        return site.rows(
                type, row -> Decimals.fit(round(row.decimal(0), row.count() > 1 ? row.integer(1) : 0, mode), type));
    }
}
