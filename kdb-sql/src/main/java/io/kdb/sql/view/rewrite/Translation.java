package io.kdb.sql.view.rewrite;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.CalendarSteps;
import io.kdb.sql.function.Casts;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Range;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Period;
import io.kdb.sql.view.definition.ViewQuery;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes expressions over a table's columns, and over the results of a view's calls, in terms of the view's columns. */
final class Translation {
    private final Contents contents;
    private final Plan.Scan scan;
    private final Period asked;
    private final Map<Expr, Variable> columns = new HashMap<>();

    /** @param asked the times for which the translations must hold */
    Translation(Contents contents, Plan.Scan scan, Period asked) {
        this.contents = contents;
        this.scan = scan;
        this.asked = asked;
        for (int column = 0; column < scan.outputs().size(); column++) {
            columns.putIfAbsent(contents.columns().get(column), scan.outputs().get(column));
        }
        if (contents.time() instanceof Expr time) {
            columns.put(time, scan.outputs().get(scan.table().schema().timeColumn()));
        }
    }

    /** The view's time column, if its buckets are of the table's time. */
    @Nullable
    Variable time() {
        return columns.get(contents.time());
    }

    /** Null if a row of the view does not decide the value. */
    @Nullable
    Expr of(Expr expr) {
        if (expr instanceof Literal) {
            return expr;
        }
        if (expr instanceof Expr.Call call && call.operation().isVolatile()) {
            return null;
        }
        Variable column = columns.get(expr);
        if (column == null && expr.type().equals(DataType.STRING)) {
            // A text that the view is stored by is a SYMBOL there.
            column = columns.get(Casts.explicit(expr, DataType.SYMBOL, ViewQuery.UTC));
        }
        if (column != null) {
            return Casts.explicit(column, expr.type(), ViewQuery.UTC);
        }
        if (expr instanceof Variable) {
            return null;
        }
        if (time() instanceof Variable start
                && contents.source().time() instanceof Variable time
                && isSteady(expr, time)) {
            return Exprs.substitute(expr, Map.of(time, start));
        }
        List<Expr> children = Exprs.children(expr);
        List<Expr> translated = seesSignOfZero(expr) ? null : ofAll(children);
        return translated == null ? null : Exprs.mapChildren(expr, child -> translated.get(children.indexOf(child)));
    }

    @Nullable
    List<Expr> ofAll(List<Expr> exprs) {
        List<Expr> translated = new ArrayList<>();
        for (Expr expr : exprs) {
            if (!(of(expr) instanceof Expr overView)) {
                return null;
            }
            translated.add(overView);
        }
        return translated;
    }

    /** Whether a function of the table's time has one value within each bucket of the view. */
    private boolean isSteady(Expr expr, Variable time) {
        Buckets grain = Objects.requireNonNull(contents.grain());
        if (contents.timeRange(expr) instanceof Range range) {
            TimeSet times = TimeSet.between(range.low(), range.high());
            return times.widenedTo(grain).equals(times);
        }
        Buckets steps = switch (expr) {
            case Expr.Bucket bucket when bucket.time().equals(time) -> bucket.buckets();
            case Expr.Call call when call.arguments().contains(time) -> CalendarSteps.of(call);
            default -> null;
        };
        return steps != null && new Nesting(grain, steps).holdsIn(scan.table(), asked);
    }

    /** A group holds 0.0 and -0.0 alike, which only a comparison is sure not to tell apart. */
    private boolean seesSignOfZero(Expr expr) {
        return contents.groups() instanceof Contents.Groups groups
                && !(expr instanceof Expr.In || Range.of(expr) != null)
                && Exprs.children(expr).stream()
                        .anyMatch(child -> child.type().equals(DataType.DOUBLE)
                                && groups.keys().contains(child));
    }
}
