package io.kdb.sql.rule;

import io.kdb.sql.eval.Evaluators;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.JoinKeys;
import io.kdb.sql.plan.JoinKind;
import io.kdb.sql.plan.OuterValue;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Subquery;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The part of {@link PushConditions} that stops a join from keeping unmatched rows which a condition above would reject.
 * The conditions can then enter both sides.
 *
 * <pre>
 * filter s.sector = 'Energy'          filter s.sector = 'Energy'
 *   left join t, s              ->      join t, s
 * </pre>
 *
 * It declines if a condition could fail, since that would then meet rows that have no match.
 */
final class NarrowOuterJoins {
    private NarrowOuterJoins() {}

    static JoinKind kindUnder(Plan.Join join, List<Expr> above) {
        if (join.kind() == JoinKind.INNER || !cannotFail(join, above)) {
            return join.kind();
        }
        boolean keepsLeft = join.kind().keepsLeft() && !rejectNulls(above, join.right());
        boolean keepsRight = join.kind().keepsRight() && !rejectNulls(above, join.left());
        if (keepsLeft) {
            return keepsRight ? JoinKind.FULL : JoinKind.LEFT;
        }
        return keepsRight ? JoinKind.RIGHT : JoinKind.INNER;
    }

    private static boolean cannotFail(Plan.Join join, List<Expr> above) {
        return Stream.concat(above.stream(), join.conditions().stream())
                .filter(condition ->
                        JoinKeys.isDecidedBy(join.left(), condition) || JoinKeys.isDecidedBy(join.right(), condition))
                .allMatch(SafeConditions::cannotFail);
    }

    /** Whether no row passes that has NULL in all the columns of a side. */
    private static boolean rejectNulls(List<Expr> conditions, Plan side) {
        Map<Variable, Literal> nulls = new HashMap<>();
        side.outputs().forEach(column -> nulls.put(column, new Literal(null, column.type())));
        return conditions.stream()
                .filter(condition -> JoinKeys.isDecidedBy(side, condition)
                        && !Subquery.occursIn(condition)
                        && !OuterValue.occursIn(condition))
                .anyMatch(condition ->
                        !Evaluators.constant(Exprs.substitute(condition, nulls)).equals(Literal.TRUE));
    }
}
