package io.kdb.sql.eval;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.store.column.Batch;
import io.kdb.store.column.Vector;
import java.util.List;

/** COALESCE: each term is asked for the rows that are still NULL. */
final class CoalesceEvaluator implements Evaluator {
    private final Branch[] terms;
    private final Mosaic output;
    private final Selection open = new Selection();

    CoalesceEvaluator(Expr.Coalesce coalesce, List<Variable> layout) {
        terms = Branch.of(coalesce.terms(), layout);
        output = new Mosaic(coalesce.type());
    }

    @Override
    public Vector evaluate(Batch batch) {
        int first = 0;
        Vector values = terms[first].evaluateAll(batch);
        while (values.isConstant() && values.isNull(0) && first + 1 < terms.length) {
            values = terms[++first].evaluateAll(batch);
        }
        if (values.isFreeOfNulls()) {
            return values;
        }
        open.selectAll(batch.size());
        output.begin(batch.size());
        output.cover(values);
        for (int i = first + 1; i < terms.length; i++) {
            output.keepNulls(open);
            if (open.count() == 0) {
                break;
            }
            output.place(terms[i].evaluate(batch, open), open);
        }
        return output.finish();
    }
}
