package io.kdb.sql.view.impact;

import io.kdb.sql.expr.Literal;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Nanos;
import io.kdb.store.column.DataType;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What is known of one column's values in the rows that have changed. */
public sealed interface Bound {
    /** The times from {@code first} to {@code last}, both included. */
    record Times(long first, long last) implements Bound {
        /** The starts of the buckets that hold these times. */
        Times bucketed(Buckets buckets) {
            return map(buckets::floor, buckets::floor);
        }

        /** The times in the buckets that start within these. */
        Times unbucketed(Buckets buckets) {
            return map(
                    buckets::floor,
                    time -> buckets.next(time) == Long.MAX_VALUE ? Long.MAX_VALUE : buckets.next(time) - 1);
        }

        Times moved(long firstByNanos, long lastByNanos) {
            return map(time -> Nanos.saturatedAdd(time, firstByNanos), time -> Nanos.saturatedAdd(time, lastByNanos));
        }

        Times onwards() {
            return new Times(first, Long.MAX_VALUE);
        }

        /** An end that stands for no bound stays where it is. */
        private Times map(LongUnaryOperator ofFirst, LongUnaryOperator ofLast) {
            return new Times(
                    first == Long.MIN_VALUE ? first : ofFirst.applyAsLong(first),
                    last == Long.MAX_VALUE ? last : ofLast.applyAsLong(last));
        }
    }

    /** Some texts or integers, and perhaps NULL. */
    record OneOf(Set<@Nullable Object> values) implements Bound {
        /** Whether the values of a type can be listed: those that are equal in SQL are equal objects. */
        public static boolean suits(DataType type) {
            return type.isText() || type.isInteger();
        }

        public Set<Literal> literals(DataType type) {
            return values.stream().map(value -> new Literal(value, type)).collect(Collectors.toSet());
        }
    }
}
