package io.kdb.sql.view.carry;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Range;
import io.kdb.sql.plan.ScanBounds;
import io.kdb.sql.view.impact.Area;
import io.kdb.sql.view.impact.Bound;
import io.kdb.sql.view.region.Region;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A step of a plan that no condition on its time may pass, since its rows depend on those of other times. With what the
 * view remembers of those, it gives any {@link Stretch} of its rows from about the same stretch of its input.
 */
abstract sealed class CarriedStep permits CarriedWindow, CarriedFill {
    final Plan step;
    final Variable time;
    final List<Variable> keys;
    final Narrowing input;

    CarriedStep(Plan step, Variable time, List<Variable> keys, Narrowing input) {
        this.step = step;
        this.time = time;
        this.keys = keys;
        this.input = input;
    }

    /** The step's rows in a stretch, in any order. They are computed slice by slice, as they are read. */
    abstract BatchCursor open(Stretch wanted);

    /** About how many rows {@link #open} would read or make. */
    abstract long cost(Stretch wanted);

    /** Whether it can take in changes without a read of all its input. */
    boolean isKnown() {
        return true;
    }

    /** The input's rows in a stretch. */
    final Narrowing.Rows inputIn(Stretch stretch) {
        return input.where(conditions(stretch));
    }

    final List<Expr> conditions(Stretch stretch) {
        List<Expr> conditions = new ArrayList<>(new Region(stretch.from(), stretch.to(), null).conditions(time, null));
        stretch.keys().values().forEach((column, values) -> {
            Variable key = keys.get(column);
            Set<Literal> literals =
                    values.stream().map(value -> new Literal(value, key.type())).collect(Collectors.toSet());
            conditions.addAll(new Region(0, 0, literals).conditions(null, key));
        });
        return conditions;
    }

    /** A stretch that holds every row of the step which passes a condition. */
    final Stretch around(Expr condition) {
        Map<Integer, Set<@Nullable Object>> values = new HashMap<>();
        for (int column = 0; column < keys.size(); column++) {
            if (ScanBounds.possibleValues(keys.get(column), condition) instanceof Set<Literal> literals) {
                Set<@Nullable Object> possible = new HashSet<>();
                literals.forEach(literal -> possible.add(literal.value()));
                values.put(column, possible);
            }
        }
        Range times = Range.around(time, condition);
        return values.containsValue(Set.of())
                ? new Stretch(Long.MAX_VALUE, Long.MIN_VALUE, Keys.ALL)
                : new Stretch(times.low(), times.high(), new Keys(values));
    }

    final Stretch around(Area area) {
        Map<Integer, Set<@Nullable Object>> values = new HashMap<>();
        for (int column = 0; column < keys.size(); column++) {
            if (area.of(keys.get(column)) instanceof Bound.OneOf listed) {
                values.put(column, listed.values());
            }
        }
        return area.of(time) instanceof Bound.Times times
                ? new Stretch(times.first(), times.last(), new Keys(values))
                : Stretch.of(new Keys(values));
    }

    final Area areaOf(Stretch stretch) {
        Map<Variable, Bound> bounds = new HashMap<>();
        bounds.put(time, new Bound.Times(stretch.from(), stretch.to()));
        for (int column = 0; column < keys.size(); column++) {
            Set<@Nullable Object> values = stretch.keys().values().get(column);
            if (values != null && Bound.OneOf.suits(keys.get(column).type())) {
                bounds.put(keys.get(column), new Bound.OneOf(values));
            }
        }
        return new Area(bounds);
    }

    /** The rows of one cursor after another, until there is none. */
    static BatchCursor chained(Supplier<@Nullable BatchCursor> slices) {
        return new BatchCursor() {
            private @Nullable BatchCursor slice = BatchCursor.EMPTY;

            @Override
            public @Nullable Batch next() {
                while (slice != null) {
                    if (slice.next() instanceof Batch batch) {
                        return batch;
                    }
                    close();
                    slice = slices.get();
                }
                return null;
            }

            @Override
            public void close() {
                if (slice != null) {
                    slice.close();
                    slice = null;
                }
            }
        };
    }
}
