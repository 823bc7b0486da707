package io.kdb.sql.eval;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import java.util.List;

/** CASE: each condition takes its rows away from those that are still open. */
final class CaseEvaluator implements Evaluator {
    private final Condition[] conditions;
    private final Branch[] results;
    private final Branch otherwise;
    private final Mosaic output;
    private final Selection open = new Selection();
    private final Selection[] taken;

    private CaseEvaluator(Expr.Case choice, List<Variable> layout) {
        conditions = Condition.compile(choice.conditions(), layout);
        results = Branch.of(choice.results(), layout);
        otherwise = new Branch(choice.otherwise(), layout);
        output = new Mosaic(choice.type());
        taken = new Selection[conditions.length];
        Arrays.setAll(taken, _ -> new Selection());
    }

    static Evaluator of(Expr.Case choice, List<Variable> layout) {
        boolean labels = choice.type().isText()
                && choice.otherwise() instanceof Literal
                && choice.results().stream().allMatch(Literal.class::isInstance);
        return labels ? ofLabels(choice, layout) : new CaseEvaluator(choice, layout);
    }

    /** A choice among constant texts is one among their codes in a dictionary, which group and compare as numbers do. */
    private static Evaluator ofLabels(Expr.Case choice, List<Variable> layout) {
        SymbolTable labels = new SymbolTable();
        List<Expr> results =
                choice.results().stream().map(label -> codeOf(label, labels)).toList();
        Evaluator coded = new CaseEvaluator(
                new Expr.Case(choice.conditions(), results, codeOf(choice.otherwise(), labels), DataType.LONG), layout);
        VectorBuffer buffer = new VectorBuffer();
        Constants constants = new Constants(choice.type());
        return batch -> {
            Vector chosen = coded.evaluate(batch);
            if (chosen.isConstant()) {
                return constants.of(labels.text((int) chosen.getLong(0)));
            }
            long[] numbers = chosen.longs(batch.size()).values();
            int[] codes = buffer.codes(batch.size());
            for (int row = 0; row < batch.size(); row++) {
                codes[row] = (int) numbers[row];
            }
            return new SymbolVector(codes, labels);
        };
    }

    private static Expr codeOf(Expr label, SymbolTable labels) {
        return new Literal((long) labels.intern((String) ((Literal) label).value()), DataType.LONG);
    }

    @Override
    public Vector evaluate(Batch batch) {
        open.selectAll(batch.size());
        int tested = 0;
        for (; tested < conditions.length && open.count() > 0; tested++) {
            taken[tested].selectAs(open);
            conditions[tested].narrow(batch, taken[tested]);
            if (taken[tested].isAll()) {
                return results[tested].evaluateAll(batch);
            }
            open.remove(taken[tested]);
        }
        if (open.isAll()) {
            return otherwise.evaluateAll(batch);
        }
        output.begin(batch.size());
        if (otherwise.suitsAllRows(open)) {
            output.cover(otherwise.evaluateAll(batch));
        } else if (open.count() > 0) {
            output.place(otherwise.evaluate(batch, open), open);
        }
        for (int i = 0; i < tested; i++) {
            if (taken[i].count() > 0) {
                output.place(results[i].evaluate(batch, taken[i]), taken[i]);
            }
        }
        return output.finish();
    }
}
