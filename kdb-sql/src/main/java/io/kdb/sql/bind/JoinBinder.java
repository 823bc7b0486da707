package io.kdb.sql.bind;

import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.JoinKind;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.SortKey;
import io.kdb.sql.syntax.FromItem;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Inner, outer and cross joins. */
final class JoinBinder {
    private JoinBinder() {}

    static Relation bind(FromItem.Joined item, Relation left, Relation right, BindContext context) {
        JoinMatch match = new JoinMatch(context, item.at(), item.type(), left.scope(), right.scope(), item.match());
        JoinKind kind = switch (item.type()) {
            case INNER -> JoinKind.INNER;
            case LEFT -> JoinKind.LEFT;
            case RIGHT -> JoinKind.RIGHT;
            case FULL -> JoinKind.FULL;
        };
        Plan plan = new Plan.Join(kind, left.plan(), right.plan(), match.conditions());
        return match.relation(plan, order(kind, left.order(), right.order()));
    }

    /** The left side's time and order, with the right side's order for ties. Rows with no left side come last. */
    private static RowOrder order(JoinKind kind, RowOrder left, RowOrder right) {
        Set<Variable> neverNull = new HashSet<>();
        if (!kind.keepsRight()) {
            neverNull.addAll(left.neverNull());
        }
        if (!kind.keepsLeft()) {
            neverNull.addAll(right.neverNull());
        }
        List<SortKey> keys =
                left.keys().isEmpty() ? List.of() : right.after(left.keys()).keys();
        return new RowOrder(keys, left.time() == null ? right.time() : left.time(), neverNull);
    }
}
