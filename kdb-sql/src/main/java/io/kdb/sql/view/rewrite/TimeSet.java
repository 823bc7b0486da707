package io.kdb.sql.view.rewrite;

import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.time.Period;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A set of times, as periods in order of which no two touch. */
record TimeSet(List<Period> periods) {
    static final TimeSet NONE = new TimeSet(List.of());
    static final TimeSet ALL = between(Long.MIN_VALUE, Long.MAX_VALUE);

    static TimeSet between(long from, long to) {
        return of(List.of(new Period(from, to)));
    }

    static TimeSet of(List<Period> any) {
        List<Period> sorted = new ArrayList<>(any);
        sorted.removeIf(period -> period.from() > period.to());
        sorted.sort(Comparator.comparingLong(Period::from));
        List<Period> joined = new ArrayList<>();
        for (Period next : sorted) {
            if (joined.isEmpty()
                    || next.from() > Nanos.saturatedAdd(joined.getLast().to(), 1)) {
                joined.add(next);
            } else {
                Period last = joined.removeLast();
                joined.add(new Period(last.from(), Math.max(last.to(), next.to())));
            }
        }
        return new TimeSet(joined);
    }

    boolean isEmpty() {
        return periods.isEmpty();
    }

    TimeSet plus(TimeSet other) {
        return of(Stream.concat(periods.stream(), other.periods.stream()).toList());
    }

    TimeSet minus(TimeSet other) {
        return complement().plus(other).complement();
    }

    TimeSet complement() {
        List<Period> gaps = new ArrayList<>();
        long from = Long.MIN_VALUE;
        for (Period period : periods) {
            if (period.from() > from) {
                gaps.add(new Period(from, period.from() - 1));
            }
            if (period.to() == Long.MAX_VALUE) {
                return new TimeSet(gaps);
            }
            from = period.to() + 1;
        }
        gaps.add(new Period(from, Long.MAX_VALUE));
        return new TimeSet(gaps);
    }

    /** The buckets that hold any of these times. Without buckets, all time is one. */
    TimeSet widenedTo(@Nullable Buckets buckets) {
        if (buckets == null) {
            return isEmpty() ? NONE : ALL;
        }
        return of(periods.stream()
                .map(period -> new Period(buckets.floor(period.from()), lastOf(buckets, period.to())))
                .toList());
    }

    /** No more than so many periods: the longest. */
    TimeSet longest(int count) {
        return of(periods.stream()
                .sorted(Comparator.comparingDouble(period -> (double) period.from() - (double) period.to()))
                .limit(count)
                .toList());
    }

    private static long lastOf(Buckets buckets, long time) {
        long next = buckets.next(time);
        return next == Long.MAX_VALUE ? next : next - 1;
    }
}
