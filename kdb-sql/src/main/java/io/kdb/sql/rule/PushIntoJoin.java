package io.kdb.sql.rule;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.plan.JoinKeys;
import io.kdb.sql.plan.JoinKind;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The part of {@link PushConditions} that divides the conditions above a join, and its own, among it and its sides.
 *
 * <pre>
 * filter t.sym = s.sym AND t.qty > 9          join on t.sym = s.sym
 *   cross join                          ->      t, where qty > 9
 *     t                                         s
 *     s
 * </pre>
 *
 * A side that may be filled with NULLs takes nothing from above, since a test such as {@code IS NULL} must see them. A
 * side whose unmatched rows are kept takes nothing from ON, since failing it does not remove a row.
 */
final class PushIntoJoin {
    private PushIntoJoin() {}

    /** @param push moves conditions into a side */
    static Plan apply(Plan.Join join, List<Expr> conditions, BiFunction<Plan, List<Expr>, Plan> push) {
        JoinKind kind = NarrowOuterJoins.kindUnder(join, conditions);
        Set<Expr> left = new LinkedHashSet<>();
        Set<Expr> right = new LinkedHashSet<>();
        List<Expr> on = new ArrayList<>();
        List<Expr> above = new ArrayList<>();
        Predicate<Expr> ofLeft = JoinKeys.decidedBy(join.left());
        Predicate<Expr> ofRight = JoinKeys.decidedBy(join.right());
        for (Expr condition : join.conditions()) {
            if (!kind.keepsLeft() && ofLeft.test(condition)) {
                left.add(condition);
            } else if (!kind.keepsRight() && ofRight.test(condition)) {
                right.add(condition);
            } else {
                on.add(condition);
            }
        }
        for (Expr condition : conditions) {
            if (!kind.keepsRight() && ofLeft.test(condition)) {
                left.add(condition);
            } else if (!kind.keepsLeft() && ofRight.test(condition)) {
                right.add(condition);
            } else if (kind == JoinKind.INNER && !Exprs.isVolatile(condition)) {
                on.add(condition);
            } else {
                above.add(condition);
            }
        }
        List<Expr> known =
                Stream.of(left, right, on).flatMap(Collection::stream).toList();
        if (!kind.keepsRight()) {
            right.addAll(CarryConditions.across(known, join.left(), join.right()));
        }
        if (!kind.keepsLeft()) {
            left.addAll(CarryConditions.across(known, join.right(), join.left()));
        }
        Plan newLeft = push.apply(join.left(), List.copyOf(left));
        Plan newRight = push.apply(join.right(), List.copyOf(right));
        return Plans.filter(new Plan.Join(kind, newLeft, newRight, on, join.holdsLeft()), above);
    }
}
