package io.kdb.sql.plan;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import java.util.ArrayList;
import java.util.List;

/**
 * The conditions of a join, split into equalities between its two sides, which a hash table answers, and the rest.
 *
 * @param first the keys of one side, each to equal the key of {@code second} at its position
 */
public record JoinKeys(List<Expr> first, List<Expr> second, List<Expr> residual) {
    public static JoinKeys of(List<Expr> conditions, Plan firstSide, Plan secondSide) {
        JoinKeys keys = new JoinKeys(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Expr condition : conditions) {
            List<Expr> pair = equated(condition);
            if (!pair.isEmpty() && isKeyOf(secondSide, pair.getFirst())) {
                pair = pair.reversed();
            }
            if (!pair.isEmpty() && isKeyOf(firstSide, pair.getFirst()) && isKeyOf(secondSide, pair.getLast())) {
                keys.first.add(pair.getFirst());
                keys.second.add(pair.getLast());
            } else {
                keys.residual.add(condition);
            }
        }
        return keys;
    }

    /** The two operands of an equality, or none for any other condition. */
    public static List<Expr> equated(Expr condition) {
        return condition instanceof Expr.Call call && call.name().equals("=") ? call.arguments() : List.of();
    }

    /** Whether a row of one side alone decides the value of an expression. */
    public static boolean isDecidedBy(Plan side, Expr expr) {
        return side.outputs().containsAll(Exprs.variables(expr)) && !Exprs.isVolatile(expr);
    }

    private static boolean isKeyOf(Plan side, Expr expr) {
        return isDecidedBy(side, expr) && !Exprs.variables(expr).isEmpty();
    }
}
