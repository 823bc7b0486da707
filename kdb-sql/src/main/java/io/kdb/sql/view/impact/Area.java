package io.kdb.sql.view.impact;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.eval.Evaluators;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.OuterValue;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.Subquery;
import io.kdb.store.column.DataType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a relation that are within all of some bounds. A column without a bound may hold anything. */
public record Area(Map<Variable, Bound> bounds) {
    static final Area EVERYTHING = new Area(Map.of());

    /** An area that holds all of some others. */
    static Area hull(List<Area> areas) {
        Map<Variable, Bound> shared = new HashMap<>();
        for (Variable column : areas.getFirst().bounds.keySet()) {
            List<Bound> all = areas.stream()
                    .map(area -> area.bounds.get(column))
                    .filter(Objects::nonNull)
                    .toList();
            if (all.size() == areas.size()) {
                shared.put(column, Bound.hull(all));
            }
        }
        return new Area(shared);
    }

    /** The rows that have NULL in all of some columns. */
    static Area ofNulls(List<Variable> columns) {
        Map<Variable, Bound> nulls = new HashMap<>();
        columns.stream()
                .filter(column -> Bound.OneOf.suits(column.type()))
                .forEach(column -> nulls.put(column, Bound.OneOf.NULL));
        return new Area(nulls);
    }

    /** What follows for the value of an expression, if anything does. */
    public @Nullable Bound of(Expr expr) {
        if (withoutWidening(expr) instanceof Variable column) {
            return bounds.get(column);
        }
        if (TimeStep.of(expr) instanceof TimeStep step) {
            return of(step.argument()) instanceof Bound.Times times
                    ? step.forwards().apply(times)
                    : null;
        }
        return expr.type().isText() ? ofText(expr) : null;
    }

    /** This area, with what follows for a column from a bound on an expression of it. A bound that it has stays. */
    Area where(Expr expr, @Nullable Bound bound) {
        if (bound != null && withoutWidening(expr) instanceof Variable column) {
            Map<Variable, Bound> more = new HashMap<>(bounds);
            more.putIfAbsent(column, bound);
            return new Area(more);
        }
        return bound instanceof Bound.Times times && TimeStep.of(expr) instanceof TimeStep step
                ? where(step.argument(), step.backwards().apply(times))
                : this;
    }

    /** The rows in both areas, or {@code null} if there can be none. */
    @Nullable
    Area and(Area other) {
        Map<Variable, Bound> all = new HashMap<>(bounds);
        for (Map.Entry<Variable, Bound> entry : other.bounds.entrySet()) {
            if (all.merge(entry.getKey(), entry.getValue(), Bound::both) == null) {
                return null;
            }
        }
        return new Area(all);
    }

    /** The area of rows that are computed from those of this one. */
    Area through(List<Assignment> columns) {
        Map<Variable, Bound> found = new HashMap<>();
        for (Assignment column : columns) {
            if (of(column.value()) instanceof Bound bound) {
                found.put(column.target(), bound);
            }
        }
        return new Area(found);
    }

    Area keeping(List<Variable> columns) {
        return through(Assignment.identity(columns));
    }

    /**
     * The rows of another relation whose keys can equal those of these rows, or {@code null} if none can.
     *
     * @param equalKeys for each of {@code keys}, the other relation's
     */
    @Nullable
    Area partners(List<? extends Expr> keys, List<? extends Expr> equalKeys) {
        Area area = EVERYTHING;
        for (int i = 0; i < keys.size(); i++) {
            Bound bound = of(keys.get(i));
            if (bound instanceof Bound.OneOf values) {
                if (values.equals(Bound.OneOf.NULL)) {
                    return null;
                }
                bound = values.withoutNull();
            }
            area = area.where(equalKeys.get(i), bound);
        }
        return area;
    }

    /** The rows of a plan in this area. */
    Plan within(Plan plan) {
        return Plans.filter(
                plan,
                plan.outputs().stream()
                        .flatMap(column -> Stream.ofNullable(bounds.get(column))
                                .flatMap(bound -> bound.conditions(column).stream()))
                        .toList());
    }

    /** An expression without the casts that leave a text or an integer as it is. */
    static Expr withoutWidening(Expr expr) {
        if (expr instanceof Expr.Call call && call.name().equals("cast")) {
            Expr value = call.arguments().getFirst();
            boolean keepsValue = value.type().isText()
                    ? call.type().isText()
                    : value.type().isInteger() && call.type().equals(DataType.LONG);
            return keepsValue ? withoutWidening(value) : expr;
        }
        return expr;
    }

    /** Computes a text that is made of one column, such as {@code coalesce(sector, 'unknown')}, for each of its values. */
    private @Nullable Bound ofText(Expr expr) {
        List<Variable> columns = List.copyOf(Exprs.variables(expr));
        if (columns.size() != 1
                || !(bounds.get(columns.getFirst()) instanceof Bound.OneOf values)
                || Subquery.occursIn(expr)
                || OuterValue.occursIn(expr)
                || Exprs.contains(expr, Area::mayFail)) {
            return null;
        }
        Set<@Nullable Object> results = new HashSet<>();
        try {
            for (Literal value : values.literals(columns.getFirst().type())) {
                results.add(Evaluators.constant(Exprs.substitute(expr, Map.of(columns.getFirst(), value)))
                        .value());
            }
        } catch (SqlException _) {
            // The value may be that of a deleted row, or of one that a condition keeps from here.
            return null;
        }
        return new Bound.OneOf(results);
    }

    /** A bound becomes a condition, which may be tested on rows that the query would not have computed this for. */
    private static boolean mayFail(Expr part) {
        return part instanceof Expr.Call
                && !part.type().isText()
                && !part.type().equals(DataType.BOOLEAN);
    }
}
