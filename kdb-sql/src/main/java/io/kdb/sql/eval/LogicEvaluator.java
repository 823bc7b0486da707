package io.kdb.sql.eval;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.store.column.Batch;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.DataType;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import java.util.List;

/** AND or OR, in three-valued logic. One value of a term decides a row; later terms see only the undecided rows. */
final class LogicEvaluator implements Evaluator {
    private final long deciding;
    private final Branch[] terms;
    private final Selection undecided = new Selection();
    private final VectorBuffer buffer = new VectorBuffer();
    private final ConstantVector allDecided;

    private LogicEvaluator(long deciding, List<Expr> terms, List<Variable> layout) {
        this.deciding = deciding;
        this.terms = Branch.of(terms, layout);
        this.allDecided = new ConstantVector(DataType.BOOLEAN, deciding);
    }

    static Evaluator and(List<Expr> terms, List<Variable> layout) {
        return new LogicEvaluator(0, terms, layout);
    }

    static Evaluator or(List<Expr> terms, List<Variable> layout) {
        return new LogicEvaluator(1, terms, layout);
    }

    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.size();
        boolean[] unknown = buffer.nulls(size);
        Arrays.fill(unknown, 0, size, false);
        undecided.selectAll(size);
        for (Branch term : terms) {
            narrow(term.evaluate(batch, undecided).longs(undecided.count()), unknown);
            if (undecided.count() == 0) {
                return allDecided;
            }
        }
        long[] out = buffer.longs(size);
        Arrays.fill(out, 0, size, deciding);
        int[] rows = undecided.rows();
        boolean anyUnknown = false;
        for (int i = 0; i < undecided.count(); i++) {
            out[rows[i]] = deciding ^ 1;
            anyUnknown |= unknown[rows[i]];
        }
        return new LongVector(out, anyUnknown ? unknown : null);
    }

    private void narrow(LongVector term, boolean[] unknown) {
        long[] values = term.values();
        boolean[] nulls = term.nulls();
        int[] rows = undecided.rows();
        long[] mask = undecided.mask();
        for (int i = 0; i < undecided.count(); i++) {
            int row = rows[i];
            boolean isNull = nulls != null && nulls[i];
            long decides = isNull ? 0 : values[i] ^ deciding ^ 1;
            unknown[row] = (unknown[row] || isNull) && decides == 0;
            mask[row >>> 6] &= ~(decides << row);
        }
        undecided.recount();
    }
}
