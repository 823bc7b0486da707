package io.kdb.sql.exec;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.time.Interval;
import io.kdb.sql.time.Nanos;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.VectorBuilder;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;

/**
 * The values {@code start + n * step} up to {@code stop}. Each is computed from the start, so that doubles do not drift
 * and a series of month ends stays one.
 */
record Progression(Object start, Object stop, Object step, ZoneId zone) {
    /** Adds up to {@code room} values, from that with the index {@code first} on. */
    void append(long first, int room, VectorBuilder into) {
        switch (step) {
            case Long stride -> appendLongs(stride, first, room, into);
            case Interval span
            when span.isFixed(zone) && span.fitsNanos() -> appendLongs(span.fixedNanos(), first, room, into);
            case Interval span -> appendTimes(span, first, room, into);
            default -> appendFractions(first, room, into);
        }
    }

    private void appendLongs(long stride, long first, int room, VectorBuilder into) {
        long from = (Long) start;
        long to = (Long) stop;
        int direction = direction(Long.signum(stride));
        // Unsigned, as the distance may not fit a long.
        long last = Long.divideUnsigned((to - from) * direction, stride * direction);
        if ((direction > 0 ? from > to : from < to) || Long.compareUnsigned(first, last) > 0) {
            return;
        }
        long[] values = new long[Long.compareUnsigned(last - first, room) < 0 ? (int) (last - first) + 1 : room];
        Arrays.setAll(values, i -> from + (first + i) * stride);
        into.append(new LongVector(values), 0, values.length);
    }

    private void appendTimes(Interval span, long first, int room, VectorBuilder into) {
        int direction = direction(span.compareTo(Interval.ZERO));
        Instant from = Instant.EPOCH.plusNanos((Long) start);
        Instant to = Instant.EPOCH.plusNanos((Long) stop);
        for (int i = 0; i < room; i++) {
            Instant time = span.times(first + i).addTo(from, zone);
            if (Integer.signum(time.compareTo(to)) == direction) {
                return;
            }
            into.appendValue(Nanos.saturated(time));
        }
    }

    /** In decimal arithmetic, in which ten steps of 0.1 reach 1. */
    private void appendFractions(long first, int room, VectorBuilder into) {
        BigDecimal from = exact(start);
        BigDecimal to = exact(stop);
        BigDecimal stride = exact(step);
        int direction = direction(stride.signum());
        for (int i = 0; i < room; i++) {
            BigDecimal value = from.add(stride.multiply(BigDecimal.valueOf(first + i)));
            if (value.compareTo(to) == direction) {
                return;
            }
            into.appendValue(step instanceof Double ? (Object) value.doubleValue() : value);
        }
    }

    private static BigDecimal exact(Object number) {
        if (!(number instanceof Double value)) {
            return (BigDecimal) number;
        }
        if (!Double.isFinite(value)) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "generate_series() needs finite numbers");
        }
        return BigDecimal.valueOf(value);
    }

    private static int direction(int sign) {
        if (sign == 0) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "the step of generate_series() cannot be zero");
        }
        return Integer.signum(sign);
    }
}
