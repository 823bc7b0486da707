package io.kdb.sql.view.impact;

import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.TimeMatch;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A changed right row of a time join reaches the left rows of its key that have it in their window, or that come before
 * the key's next right row. If that one has changed too, it reaches on from there itself.
 */
final class TimeJoinImpact {
    /** More areas than this share one search for the next rows. */
    private static final int MOST_APART = 16;

    private final Plan.TimeJoin join;
    private final TimeMatch match;
    private final Lookups lookups;

    private TimeJoinImpact(Plan.TimeJoin join, Lookups lookups) {
        this.join = join;
        this.lookups = lookups;
        match = join.match();
    }

    static List<Area> of(Plan.TimeJoin join, List<Area> left, List<Area> right, Lookups lookups) {
        TimeJoinImpact impact = new TimeJoinImpact(join, lookups);
        List<Area> few = right.size() > MOST_APART ? List.of(Area.hull(right)) : right;
        return Stream.concat(left.stream(), few.stream().flatMap(impact::matching))
                .toList();
    }

    /** The left rows that can be matched with the right rows of an area. */
    private Stream<Area> matching(Area right) {
        Area keys = right.partners(match.right().keys(), match.right().keys());
        if (keys == null) {
            return Stream.empty();
        }
        if (!(right.of(match.right().time()) instanceof Bound.Times times)) {
            return onTheLeft(keys, null);
        }
        return switch (match.reach()) {
            case TimeMatch.Last last -> {
                Bound.Times most = last.toleranceNanos() == TimeMatch.Last.ANY_AGE
                        ? times.onwards()
                        : times.moved(0, last.toleranceNanos());
                yield prevailing(
                        keys, times, until -> new Bound.Times(until.first(), Math.min(until.last(), most.last())));
            }
            case TimeMatch.Window window -> {
                UnaryOperator<Bound.Times> around = inside -> inside.moved(-window.toNanos(), -window.fromNanos());
                yield window.prevailing() ? prevailing(keys, times, around) : onTheLeft(keys, around.apply(times));
            }
        };
    }

    /** @param reach gives the left times from the right ones, once those run up to the next row */
    private Stream<Area> prevailing(Area keys, Bound.Times times, UnaryOperator<Bound.Times> reach) {
        List<Variable> columns = match.right().keys().stream().distinct().toList();
        double count = 1;
        for (Variable column : columns) {
            count *= keys.of(column) instanceof Bound.OneOf some ? some.values().size() : Double.POSITIVE_INFINITY;
        }
        Map<List<@Nullable Object>, Long> next = Double.isInfinite(count)
                ? Map.of()
                : lookups.nextTimes(join.right(), match.right(), keys, (long) count, times.last());
        if (columns.size() == 1 && !next.isEmpty() && keys.of(columns.getFirst()) instanceof Bound.OneOf some) {
            return some.values().stream()
                    .flatMap(key -> onTheLeft(
                            Area.EVERYTHING.where(columns.getFirst(), new Bound.OneOf(Collections.singleton(key))),
                            reach.apply(new Bound.Times(
                                    times.first(),
                                    next.getOrDefault(Collections.singletonList(key), Long.MAX_VALUE)))));
        }
        long last = next.size() < count ? Long.MAX_VALUE : Collections.max(next.values());
        return onTheLeft(keys, reach.apply(new Bound.Times(times.first(), last)));
    }

    private Stream<Area> onTheLeft(Area keys, Bound.@Nullable Times times) {
        Area left = keys.partners(match.right().keys(), match.left().keys());
        return left == null ? Stream.empty() : Stream.of(left.where(match.left().time(), times));
    }
}
