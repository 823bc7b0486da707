package io.kdb.sql.rule;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.function.Functions;
import io.kdb.sql.plan.Range;
import io.kdb.sql.plan.TimeMatch;
import io.kdb.sql.time.Nanos;
import io.kdb.store.column.DataType;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What the conditions on the left of a time join say about the right rows that can be matched. It matters for a right
 * side that is computed whole, such as one with a window call.
 *
 * <pre>t.sym = 'A' AND t.ts &lt; noon   ->   q.sym = 'A' AND q.ts &lt; noon</pre>
 */
final class TimeJoinConditions {
    private static final FunctionContext UTC = new FunctionContext(ZoneOffset.UTC, 0);

    private TimeJoinConditions() {}

    static List<Expr> ofRight(TimeMatch match, List<Expr> ofLeft) {
        List<Expr> carried = new ArrayList<>();
        for (int i = 0; i < match.left().keys().size(); i++) {
            Variable key = match.left().keys().get(i);
            Map<Variable, Variable> across = Map.of(key, match.right().keys().get(i));
            ofLeft.stream()
                    .filter(condition -> listsValues(condition, key))
                    .forEach(condition -> carried.add(Exprs.substitute(condition, across)));
        }
        long last = Range.around(match.left().time(), Exprs.and(ofLeft)).high();
        if (last < Long.MAX_VALUE) {
            long ahead = match.reach() instanceof TimeMatch.Window window ? window.toNanos() : 0;
            Literal limit = new Literal(Nanos.saturatedAdd(last, ahead), DataType.TIMESTAMP);
            carried.add(Functions.call("<=", List.of(match.right().time(), limit), UTC));
        }
        return carried;
    }

    /** Any other condition might fail on a key that only the right side has. */
    private static boolean listsValues(Expr condition, Variable key) {
        return switch (condition) {
            case Expr.In in -> in.value().equals(key);
            case Expr.Call call ->
                call.name().equals("=")
                        && call.arguments().getFirst().equals(key)
                        && call.arguments().getLast() instanceof Literal;
            default -> false;
        };
    }
}
