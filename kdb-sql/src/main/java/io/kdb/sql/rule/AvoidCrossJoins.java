package io.kdb.sql.rule;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.JoinKeys;
import io.kdb.sql.plan.JoinKind;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Joins the sources of inner joins in an order in which each is tied by a condition to those before it. Apart from that
 * they stay in the order in which they were written.
 *
 * <pre>
 * join on a.x = c.x AND b.y = c.y          join on b.y = c.y
 *   cross join                               join on a.x = c.x
 *     a                               ->       a
 *     b                                        c
 *   c                                        b
 * </pre>
 */
final class AvoidCrossJoins implements Rule {
    @Override
    public Plan apply(Plan plan) {
        List<Plan> sources = new ArrayList<>();
        List<Expr> conditions = new ArrayList<>();
        boolean allKeyed = flatten(plan, sources, conditions);
        if (allKeyed) {
            return belowJoins(plan);
        }
        if (sources.size() < 3 || conditions.stream().anyMatch(Exprs::isVolatile)) {
            return Plans.mapInputs(plan, this::apply);
        }
        sources.replaceAll(this::apply);
        Plan joined = sources.removeFirst();
        while (!sources.isEmpty()) {
            Plan next = sources.remove(bestNext(joined, sources, conditions));
            List<Expr> on = decidedBy(joined, next, conditions);
            conditions.removeAll(on);
            joined = new Plan.Join(JoinKind.INNER, joined, next, on);
        }
        return new Plan.Project(joined, Assignment.identity(plan.outputs()));
    }

    private Plan belowJoins(Plan plan) {
        return Plans.mapInputs(plan, input -> isInner(plan) && isInner(input) ? belowJoins(input) : apply(input));
    }

    private static boolean isInner(Plan plan) {
        return plan instanceof Plan.Join join && join.kind() == JoinKind.INNER;
    }

    /** Takes a tree of inner joins apart, and tells whether each of them has a key. */
    private static boolean flatten(Plan plan, List<Plan> sources, List<Expr> conditions) {
        if (!(plan instanceof Plan.Join join) || join.kind() != JoinKind.INNER) {
            sources.add(plan);
            return true;
        }
        boolean leftKeyed = flatten(join.left(), sources, conditions);
        boolean rightKeyed = flatten(join.right(), sources, conditions);
        conditions.addAll(join.conditions());
        return leftKeyed && rightKeyed && hasKey(join.left(), join.right(), join.conditions());
    }

    /** The first source with an equality to what is joined, or else the first with any condition, or else the first. */
    private static int bestNext(Plan joined, List<Plan> sources, List<Expr> conditions) {
        return IntStream.concat(
                        IntStream.range(0, sources.size()).filter(i -> hasKey(joined, sources.get(i), conditions)),
                        IntStream.range(0, sources.size())
                                .filter(i -> !decidedBy(joined, sources.get(i), conditions)
                                        .isEmpty()))
                .findFirst()
                .orElse(0);
    }

    private static boolean hasKey(Plan left, Plan right, List<Expr> conditions) {
        return !JoinKeys.of(conditions, left, right).first().isEmpty();
    }

    private static List<Expr> decidedBy(Plan left, Plan right, List<Expr> conditions) {
        Plan both = new Plan.Join(JoinKind.INNER, left, right, List.of());
        return conditions.stream().filter(JoinKeys.decidedBy(both)).toList();
    }
}
