package io.kdb.sql.function;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Operation.Kernel;
import io.kdb.sql.time.Calendars;
import io.kdb.sql.time.Interval;
import io.kdb.sql.time.Nanos;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.VectorBuffer;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code extract(epoch FROM time)}, and the buckets that are written with it. */
final class EpochSeconds {
    private static final long EXACT_IN_A_DOUBLE = 1L << 53;

    private EpochSeconds() {}

    /** The nearest double. Dividing a number that a double cannot hold would round twice. */
    static double of(long nanos) {
        long micros = nanos / Nanos.MICROSECOND;
        return micros * Nanos.MICROSECOND == nanos && Math.abs(micros) < EXACT_IN_A_DOUBLE
                ? (double) micros / 1e6
                : BigDecimal.valueOf(nanos, 9).doubleValue();
    }

    static Kernel kernel() {
        VectorBuffer buffer = new VectorBuffer();
        return (arguments, size) -> {
            LongVector times = arguments[1].longs(size);
            long[] in = times.values();
            double[] out = buffer.doubles(size);
            for (int i = 0; i < size; i++) {
                out[i] = of(in[i]);
            }
            return new DoubleVector(out, times.nulls());
        };
    }

    /**
     * The product {@code floor(extract(epoch FROM time) / w) * w} as the epoch of a bucket, or null for any other.
     * PostgreSQL computes it in decimals. In doubles, a time at the edge of a bucket could fall into its neighbour.
     */
    static @Nullable Expr ofBucket(CallSite product) {
        if (product.argument(1) instanceof Literal(Double width, var _)
                && argumentsOf("floor", product.argument(0)) instanceof List<Expr> floored
                && argumentsOf("/", floored.getFirst()) instanceof List<Expr> quotient
                && quotient.getLast().equals(product.argument(1))
                && argumentsOf("extract", quotient.getFirst()) instanceof List<Expr> extracted
                && extracted.getLast().type().equals(DataType.TIMESTAMP)
                && TimeField.namedBy(extracted.getFirst()) == TimeField.EPOCH
                && span(width) instanceof Interval span) {
            Expr start = new Expr.Bucket(
                    extracted.getLast(), Calendars.of(span, LocalDate.EPOCH.atStartOfDay(), ZoneOffset.UTC));
            return product.call("extract", extracted.getFirst(), start);
        }
        return null;
    }

    private static @Nullable List<Expr> argumentsOf(String name, Expr expr) {
        return expr instanceof Expr.Call call && call.name().equals(name) ? call.arguments() : null;
    }

    /** So many seconds, if they are a whole number of nanoseconds and no more than a few decades. */
    private static @Nullable Interval span(double seconds) {
        if (!(seconds > 0 && seconds < 1e9)) {
            return null;
        }
        BigDecimal nanos = BigDecimal.valueOf(seconds).movePointRight(9).stripTrailingZeros();
        return nanos.scale() > 0 ? null : new Interval(0, 0, nanos.longValueExact());
    }
}
