package io.kdb.sql.view.impact;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.OuterValue;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.Subquery;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A changed row of a subquery reaches the outer rows that it equals: in the value that IN tests, or in a correlation. */
final class SubqueryImpact {
    private final Impact impact;

    SubqueryImpact(Impact impact) {
        this.impact = impact;
    }

    /** The areas of a step's one input in which a subquery of the step may have another value. */
    List<Area> of(Plan step) {
        List<Area> reached = new ArrayList<>();
        for (Expr.Call call : calls(step)) {
            Subquery subquery = (Subquery) call.operation();
            if (subquery.kind() == Subquery.Kind.IN) {
                reached.addAll(members(step, call, subquery));
            } else {
                reached.addAll(equalRows(step, call.arguments(), parameters(subquery.plan()), subquery.parameters()));
            }
        }
        return reached;
    }

    /** Whether any subquery of a step may have another value for some row. */
    boolean hasChanged(Plan step) {
        return calls(step).stream()
                .anyMatch(call ->
                        !impact.areas(((Subquery) call.operation()).plan()).isEmpty());
    }

    private List<Area> members(Plan step, Expr.Call call, Subquery subquery) {
        List<Area> changed = impact.areas(subquery.plan());
        List<Variable> member = subquery.plan().outputs();
        List<Area> reached = new ArrayList<>(equalRows(step, call.arguments(), changed, member));
        if (changed.isEmpty() || (step instanceof Plan.Filter filter && countsOnlyIfTrue(call, filter.condition()))) {
            return reached;
        }
        // A NULL among the members turns every FALSE into NULL, and the first member does so for a NULL that is tested.
        boolean mayBeNull = changed.stream()
                .anyMatch(area -> !(area.of(member.getFirst()) instanceof Bound.OneOf some) || some.hasNull());
        reached.add(
                mayBeNull
                        ? Area.EVERYTHING
                        : Area.EVERYTHING.where(call.arguments().getFirst(), Bound.OneOf.NULL));
        return reached;
    }

    private static boolean countsOnlyIfTrue(Expr call, Expr condition) {
        return (condition instanceof Expr.And || condition instanceof Expr.Or)
                ? Exprs.children(condition).stream().allMatch(term -> countsOnlyIfTrue(call, term))
                : condition.equals(call) || !Exprs.contains(condition, call::equals);
    }

    private List<Area> equalRows(Plan step, List<Expr> values, List<Area> changed, List<Variable> equalTo) {
        Plan input = Plans.inputs(step).getFirst();
        // An outer row that has changed is in an area of its own.
        return impact.partners(input, input, values, List.of()).of(changed, equalTo).stream()
                .flatMap(found -> found.areas().stream())
                .toList();
    }

    /** The values of a subquery's parameters for which a step of it may give other rows. */
    private List<Area> parameters(Plan step) {
        if (hasChanged(step)) {
            return List.of(Area.EVERYTHING);
        }
        if (OuterValue.readBy(step).isEmpty()) {
            return impact.areas(step).isEmpty() ? List.of() : List.of(Area.EVERYTHING);
        }
        List<Area> below = Plans.inputs(step).stream()
                .flatMap(input -> parameters(input).stream())
                .toList();
        if (!below.contains(Area.EVERYTHING) || !(step instanceof Plan.Filter filter)) {
            return below;
        }
        List<Expr> inner = new ArrayList<>();
        List<Expr> outer = new ArrayList<>();
        for (Expr term : Exprs.conjuncts(filter.condition())) {
            if (OuterValue.equalityIn(term) instanceof OuterValue.Equality equality) {
                inner.add(equality.inner());
                outer.add(OuterValue.replace(equality.outer(), parameter -> parameter));
            }
        }
        return impact.areas(filter.input()).stream()
                .map(area -> area.partners(inner, outer))
                .filter(Objects::nonNull)
                .toList();
    }

    private static List<Expr.Call> calls(Plan step) {
        return Plans.expressions(step).stream().flatMap(SubqueryImpact::calls).toList();
    }

    private static Stream<Expr.Call> calls(Expr expr) {
        Stream<Expr.Call> within = Exprs.children(expr).stream().flatMap(SubqueryImpact::calls);
        return expr instanceof Expr.Call call && call.operation() instanceof Subquery
                ? Stream.concat(Stream.of(call), within)
                : within;
    }
}
