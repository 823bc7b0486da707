package io.kdb.sql.plan;

import io.kdb.sql.budget.Allowance;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The conditions of a join, split into equalities between its two sides, which a hash table answers, and the rest.
 *
 * @param first the keys of one side, each to equal the key of {@code second} at its position
 */
public record JoinKeys(List<Expr> first, List<Expr> second, List<Expr> residual) {
    public static JoinKeys of(List<Expr> conditions, Plan firstSide, Plan secondSide) {
        JoinKeys keys = new JoinKeys(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        Predicate<Expr> ofFirst = decidedBy(firstSide).and(JoinKeys::readsColumns);
        Predicate<Expr> ofSecond = decidedBy(secondSide).and(JoinKeys::readsColumns);
        for (Expr condition : conditions) {
            List<Expr> pair = equated(condition);
            if (!pair.isEmpty() && ofSecond.test(pair.getFirst())) {
                pair = pair.reversed();
            }
            if (!pair.isEmpty() && ofFirst.test(pair.getFirst()) && ofSecond.test(pair.getLast())) {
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
        return decidedBy(side).test(expr);
    }

    /** The same test, for many expressions. */
    public static Predicate<Expr> decidedBy(Plan side) {
        // The rules ask this at each join, which is long work for hundreds of tables.
        Allowance.current().checkCancelled();
        Set<Variable> outputs = new HashSet<>(side.outputs());
        return expr -> outputs.containsAll(Exprs.variables(expr)) && !Exprs.isVolatile(expr);
    }

    private static boolean readsColumns(Expr expr) {
        return !Exprs.variables(expr).isEmpty();
    }
}
