package io.kdb.sql.window;

import io.kdb.sql.sort.RowOrder;
import io.kdb.sql.time.Interval;
import io.kdb.sql.time.Nanos;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Values;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Objects;

/** Finds one edge of a RANGE frame: the first row that is not before a target value, or the first that is after it. */
final class RangeEdge {
    private final RowOrder.Key key;
    private final Object distance;
    private final ZoneId zone;

    /** 1 if the target is above the current row's value, and -1 if below. */
    private final int side;

    /** 1 if the values rise from row to row, and -1 if they fall. */
    private final int direction;

    /** A row is passed while its place against the target, as -1, 0 or 1, is below this. */
    private final int stop;

    RangeEdge(RowOrder.Key key, Frame.Edge.Offset offset, boolean isEnd) {
        this.key = key;
        zone = offset.zone();
        direction = key.descending() ? -1 : 1;
        side = offset.preceding() ? -direction : direction;
        stop = isEnd ? 1 : 0;
        if (offset.distance() instanceof Interval span) {
            distance = span.isFixed(zone) && span.fitsNanos() ? (Object) span.fixedNanos() : span.times(side);
        } else {
            distance = offset.distance();
        }
    }

    /** The index of the edge for a row, searched from {@code from}; {@code limit} if it is not before that. */
    int seek(Batch held, int row, int from, int limit) {
        FlatVector values = (FlatVector) held.column(key.column());
        int placeOfNulls = key.nullsFirst() ? -1 : 1;
        int at = from;
        if (values.isNull(row)) {
            while (at < limit && (values.isNull(at) ? 0 : -placeOfNulls) < stop) {
                at++;
            }
            return at;
        }
        while (key.nullsFirst() && at < limit && values.isNull(at)) {
            at++;
        }
        return switch (values) {
            case LongVector longs -> seekLong(longs, longs.values()[row], at, limit);
            case DoubleVector doubles -> seekDouble(doubles, doubles.values()[row], at, limit);
            case SymbolVector _, ObjectVector _ ->
                seekDecimal(values, (BigDecimal) Objects.requireNonNull(values.get(row)), at, limit);
        };
    }

    private int seekLong(LongVector values, long current, int from, int limit) {
        long target;
        boolean outOfRange;
        if (distance instanceof Interval span) {
            target = Nanos.saturated(span.addTo(Nanos.toInstant(current), zone));
            outOfRange = false;
        } else {
            target = current + side * (Long) distance;
            outOfRange = Long.compare(target, current) == -side;
        }
        int at = from;
        while (at < limit
                && !values.isNull(at)
                && passes(outOfRange ? -side : Long.compare(values.values()[at], target))) {
            at++;
        }
        return at;
    }

    private int seekDouble(DoubleVector values, double current, int from, int limit) {
        long target = Values.orderedBits(current + side * (Double) distance);
        int at = from;
        while (at < limit
                && !values.isNull(at)
                && passes(Long.compare(Values.orderedBits(values.values()[at]), target))) {
            at++;
        }
        return at;
    }

    private int seekDecimal(FlatVector values, BigDecimal current, int from, int limit) {
        BigDecimal target = side > 0 ? current.add((BigDecimal) distance) : current.subtract((BigDecimal) distance);
        int at = from;
        while (at < limit && values.get(at) instanceof BigDecimal value && passes(value.compareTo(target))) {
            at++;
        }
        return at;
    }

    private boolean passes(int comparison) {
        return direction * comparison < stop;
    }
}
