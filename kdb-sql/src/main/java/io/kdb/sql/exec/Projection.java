package io.kdb.sql.exec;

import io.kdb.sql.eval.Evaluator;
import io.kdb.sql.eval.Evaluators;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.store.column.Batch;
import io.kdb.store.column.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Evaluates several expressions over a batch, and each distinct one only once. */
final class Projection {
    private final @Nullable Evaluator[] evaluators;
    /** For an expression without an evaluator, the index of the earlier one that it repeats. */
    private final int[] repeats;

    Projection(List<? extends Expr> exprs, List<Variable> layout) {
        evaluators = new Evaluator[exprs.size()];
        repeats = new int[exprs.size()];
        Map<Expr, Integer> firstPlaces = new HashMap<>();
        for (int i = 0; i < exprs.size(); i++) {
            int place = i;
            Expr expr = exprs.get(i);
            repeats[i] = expr instanceof Variable || Exprs.isVolatile(expr)
                    ? i
                    : firstPlaces.computeIfAbsent(expr, _ -> place);
            evaluators[i] = repeats[i] == i ? Evaluators.compile(expr, layout) : null;
        }
    }

    Vector[] evaluate(Batch batch) {
        Vector[] results = new Vector[evaluators.length];
        for (int i = 0; i < results.length; i++) {
            Evaluator evaluator = evaluators[i];
            results[i] = evaluator == null ? results[repeats[i]] : evaluator.evaluate(batch);
        }
        return results;
    }
}
