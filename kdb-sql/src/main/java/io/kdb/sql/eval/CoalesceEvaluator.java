package io.kdb.sql.eval;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.store.column.Batch;
import io.kdb.store.column.FlatVector;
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
        open.selectAll(batch.size());
        output.begin(batch.size());
        for (int i = 0; i < terms.length && open.count > 0; i++) {
            Vector values = terms[i].evaluate(batch, open);
            if (open.count == batch.size() && values.isFreeOfNulls()) {
                return values;
            }
            output.place(values, open);
            keepNulls(values.flat(open.count));
        }
        return output.finish();
    }

    private void keepNulls(FlatVector values) {
        int kept = 0;
        for (int i = 0; i < open.count; i++) {
            open.rows[kept] = open.rows[i];
            kept += values.isNull(i) ? 1 : 0;
        }
        open.count = kept;
    }
}
