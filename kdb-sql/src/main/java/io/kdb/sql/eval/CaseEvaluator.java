package io.kdb.sql.eval;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.store.column.Batch;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Vector;
import java.util.List;

/** CASE: each condition takes its rows away from those that are still open. */
final class CaseEvaluator implements Evaluator {
    private final Branch[] conditions;
    private final Branch[] results;
    private final Branch otherwise;
    private final Mosaic output;
    private final Selection open = new Selection();
    private final Selection taken = new Selection();

    CaseEvaluator(Expr.Case choice, List<Variable> layout) {
        conditions = Branch.of(choice.conditions(), layout);
        results = Branch.of(choice.results(), layout);
        otherwise = new Branch(choice.otherwise(), layout);
        output = new Mosaic(choice.type());
    }

    @Override
    public Vector evaluate(Batch batch) {
        open.selectAll(batch.size());
        output.begin(batch.size());
        for (int i = 0; i < conditions.length && open.count > 0; i++) {
            split(conditions[i].evaluate(batch, open).longs(open.count));
            if (taken.count == batch.size()) {
                return results[i].evaluate(batch, taken);
            }
            if (taken.count > 0) {
                output.place(results[i].evaluate(batch, taken), taken);
            }
        }
        if (open.count == batch.size()) {
            return otherwise.evaluate(batch, open);
        }
        if (open.count > 0) {
            output.place(otherwise.evaluate(batch, open), open);
        }
        return output.finish();
    }

    private void split(LongVector condition) {
        long[] values = condition.values();
        taken.clear(open.count);
        int left = 0;
        for (int i = 0; i < open.count; i++) {
            int row = open.rows[i];
            int holds = condition.isNull(i) ? 0 : (int) values[i];
            taken.rows[i - left] = row;
            open.rows[left] = row;
            left += holds ^ 1;
        }
        taken.count = open.count - left;
        open.count = left;
    }
}
