package io.kdb.sql.view.impact;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Operation;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.function.Functions;
import io.kdb.sql.rule.TimeRanges;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.time.Zones;
import io.kdb.store.column.DataType;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What is known of one column's values in the rows that have changed. */
public sealed interface Bound {
    /** Conditions that hold for just the values within it, in the shapes that a scan prunes on. */
    List<Expr> conditions(Variable column);

    /** The values within both of two bounds on one column, or {@code null} if there are none. */
    static @Nullable Bound both(Bound one, Bound other) {
        if (one instanceof Times a && other instanceof Times b) {
            Times times = new Times(Math.max(a.first, b.first), Math.min(a.last, b.last));
            return times.first <= times.last ? times : null;
        }
        Set<@Nullable Object> values = new HashSet<>(((OneOf) one).values);
        values.retainAll(((OneOf) other).values);
        return values.isEmpty() ? null : new OneOf(values);
    }

    /** A bound that holds all of some bounds on one column. */
    static Bound hull(List<Bound> bounds) {
        Set<@Nullable Object> values = new HashSet<>();
        long first = Long.MAX_VALUE;
        long last = Long.MIN_VALUE;
        for (Bound bound : bounds) {
            switch (bound) {
                case OneOf some -> values.addAll(some.values);
                case Times times -> {
                    first = Math.min(first, times.first);
                    last = Math.max(last, times.last);
                }
            }
        }
        return bounds.getFirst() instanceof OneOf ? new OneOf(values) : new Times(first, last);
    }

    /** The times from {@code first} to {@code last}, both included, and never NULL. A date is its start in UTC. */
    record Times(long first, long last) implements Bound {
        private static final Operation AT_LEAST = comparison(">=");
        private static final Operation AT_MOST = comparison("<=");

        @Override
        public List<Expr> conditions(Variable column) {
            long unit = column.type().equals(DataType.DATE) ? Nanos.DAY : 1;
            List<Expr> conditions = new ArrayList<>(3);
            if (first != Long.MIN_VALUE) {
                conditions.add(compare(AT_LEAST, column, Math.ceilDiv(first, unit)));
            }
            if (last != Long.MAX_VALUE) {
                conditions.add(compare(AT_MOST, column, Math.floorDiv(last, unit)));
            }
            return conditions;
        }

        /** The starts of the buckets that hold these times. */
        Times bucketed(Buckets buckets) {
            return map(buckets::floor, buckets::floor);
        }

        /** The times in the buckets that hold these. */
        public Times unbucketed(Buckets buckets) {
            return map(
                    buckets::floor,
                    time -> buckets.next(time) == Long.MAX_VALUE ? Long.MAX_VALUE : buckets.next(time) - 1);
        }

        Times moved(long firstByNanos, long lastByNanos) {
            return map(time -> Nanos.saturatedAdd(time, firstByNanos), time -> Nanos.saturatedAdd(time, lastByNanos));
        }

        /** What a zone's clocks show at these times. Around a change of the clocks, a later time may show less. */
        Times onClocksOf(ZoneId zone) {
            LongUnaryOperator offset = time -> Zones.offsetNanos(time, zone);
            return moved(
                    Math.min(offset.applyAsLong(first), offset.applyAsLong(Nanos.saturatedAdd(first, Nanos.DAY))),
                    Math.max(offset.applyAsLong(last), offset.applyAsLong(Nanos.saturatedAdd(last, -Nanos.DAY))));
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

        private static Expr compare(Operation operation, Variable column, long bound) {
            return new Expr.Call(operation, List.of(column, new Literal(bound, column.type())), DataType.BOOLEAN);
        }

        private static Operation comparison(String operator) {
            return ((Expr.Call) TimeRanges.compare(new Variable("time", DataType.TIMESTAMP), operator, 0)).operation();
        }
    }

    /** Some texts or integers, and perhaps NULL. */
    record OneOf(Set<@Nullable Object> values) implements Bound {
        static final OneOf NULL = new OneOf(Collections.singleton(null));

        private static final FunctionContext UTC = new FunctionContext(ZoneOffset.UTC, FunctionContext.NO_CLOCK);

        /** Whether the values of a type can be listed: those that are equal in SQL are equal objects. */
        public static boolean suits(DataType type) {
            return type.isText() || type.isInteger();
        }

        /** Holds for just the rows that have one of some values in a column. */
        public static Expr condition(Variable column, Set<Literal> wanted) {
            List<Literal> values = new ArrayList<>(wanted);
            if (!values.removeIf(literal -> literal.value() == null)) {
                return new Expr.In(column, values);
            }
            Expr isNull = Functions.call("is_null", List.of(column), UTC);
            return values.isEmpty() ? isNull : new Expr.Or(List.of(new Expr.In(column, values), isNull));
        }

        @Override
        public List<Expr> conditions(Variable column) {
            return List.of(condition(column, literals(column.type())));
        }

        public Set<Literal> literals(DataType type) {
            return values.stream().map(value -> new Literal(value, type)).collect(Collectors.toSet());
        }

        boolean hasNull() {
            return values.stream().anyMatch(Objects::isNull);
        }

        OneOf withoutNull() {
            Set<@Nullable Object> known = new HashSet<>(values);
            known.remove(null);
            return new OneOf(known);
        }
    }
}
