package io.kdb.sql.eval;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.store.column.Batch;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.List;

/** An expression that is evaluated on some rows only, so that the others cost nothing and cannot make it fail. */
final class Branch {
    private final int[] columns;
    private final VectorBuffer[] buffers;
    private final Evaluator evaluator;

    Branch(Expr expr, List<Variable> layout) {
        List<Variable> read = List.copyOf(Exprs.variables(expr));
        columns = read.stream().mapToInt(layout::indexOf).toArray();
        buffers = VectorBuffer.forColumns(columns.length);
        evaluator = Evaluators.compile(expr, read);
    }

    static Branch[] of(List<Expr> exprs, List<Variable> layout) {
        return exprs.stream().map(expr -> new Branch(expr, layout)).toArray(Branch[]::new);
    }

    /** One value for each selected row, of which there is at least one. */
    Vector evaluate(Batch batch, Selection selection) {
        Batch read = batch.project(columns);
        boolean all = selection.count == batch.size();
        return evaluator.evaluate(all ? read : read.gather(selection.rows, selection.count, buffers));
    }
}
