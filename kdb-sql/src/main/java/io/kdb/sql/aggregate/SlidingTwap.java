package io.kdb.sql.aggregate;

import io.kdb.store.column.FlatVector;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The prices of a frame by time, which need not be the frame's order. A row changes only the weights next to it. */
final class SlidingTwap implements SlidingState {
    private static final int POINT_BYTES = 80;
    private static final Comparator<Point> BY_TIME =
            Comparator.comparingLong(Point::time).thenComparingLong(Point::arrival);

    private final NavigableSet<Point> points = new TreeSet<>(BY_TIME);
    private final ExactSum prices = new ExactSum();
    private final ExactSum weighted = new ExactSum();
    private long added;
    private long removed;

    private record Point(double price, long time, long arrival) {}

    @Override
    public void add(FlatVector[] arguments, int row) {
        if (point(arguments, row, added++) instanceof Point point) {
            points.add(point);
            change(point, 1);
        }
    }

    @Override
    public void remove(FlatVector[] arguments, int row, int end) {
        if (point(arguments, row, removed++) instanceof Point point) {
            points.remove(point);
            change(point, -1);
        }
    }

    @Override
    public @Nullable Object result() {
        if (points.isEmpty()) {
            return null;
        }
        double span = SequenceAggregates.elapsed(points.first().time, points.last().time);
        return span == 0 ? prices.real() / points.size() : weighted.real() / span;
    }

    @Override
    public long bytes() {
        return (long) POINT_BYTES * points.size();
    }

    private static @Nullable Point point(FlatVector[] arguments, int row, long arrival) {
        return arguments[0].isNull(row) || arguments[1].isNull(row)
                ? null
                : new Point(arguments[0].getDouble(row), arguments[1].getLong(row), arrival);
    }

    private void change(Point point, int sign) {
        Point before = points.lower(point);
        Point after = points.higher(point);
        prices.change(point.price, sign);
        weigh(before, after, -sign);
        weigh(before, point, sign);
        weigh(point, after, sign);
    }

    private void weigh(@Nullable Point from, @Nullable Point to, int sign) {
        if (from != null && to != null) {
            weighted.change(from.price * SequenceAggregates.elapsed(from.time, to.time), sign);
        }
    }
}
