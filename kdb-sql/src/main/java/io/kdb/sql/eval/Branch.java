package io.kdb.sql.eval;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.List;

/** An expression that is evaluated on some rows only, so that the others cost nothing and cannot make it fail. */
final class Branch {
    private final int[] columns;
    private final VectorBuffer[] buffers;
    private final Evaluator evaluator;
    private final boolean cheap;

    Branch(Expr expr, List<Variable> layout) {
        List<Variable> read = List.copyOf(Exprs.variables(expr));
        columns = read.stream().mapToInt(layout::indexOf).toArray();
        buffers = VectorBuffer.forColumns(columns.length);
        evaluator = Evaluators.compile(expr, read);
        cheap = !Exprs.contains(expr, part -> !isCheap(part));
    }

    static Branch[] of(List<Expr> exprs, List<Variable> layout) {
        return exprs.stream().map(expr -> new Branch(expr, layout)).toArray(Branch[]::new);
    }

    /** One value for each selected row, of which there is at least one. */
    Vector evaluate(Batch batch, Selection selection) {
        return evaluator.evaluate(selection.of(batch.project(columns), buffers));
    }

    /** Whether the other rows cannot make it fail, and cost less to compute than to leave out. */
    boolean suitsAllRows(Selection selection) {
        return selection.isAll() || (cheap && selection.isMost());
    }

    Vector evaluateAll(Batch batch) {
        return evaluator.evaluate(batch.project(columns));
    }

    private static boolean isCheap(Expr step) {
        return switch (step) {
            case Literal _, Expr.In _ -> true;
            case Variable column ->
                column.type().form() == DataType.Form.LONG || column.type().form() == DataType.Form.DOUBLE;
            case Expr.Call call -> call.isTest() || call.isWidening();
            default -> false;
        };
    }
}
