package io.kdb.sql.eval;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.store.column.Batch;
import java.util.List;

/** A compiled condition, for where NULL counts as false. It serves one thread. */
@FunctionalInterface
public interface Condition {
    /** Keeps the selected rows for which the condition is true. There is at least one, and no other can make it fail. */
    void narrow(Batch batch, Selection selection);

    /** A condition for batches whose columns are the variables of {@code layout}. */
    static Condition compile(Expr expr, List<Variable> layout) {
        return switch (expr) {
            case Expr.And and -> allOf(compile(and.terms(), layout));
            case Expr.Or or -> anyOf(compile(or.terms(), layout));
            default -> whereTrue(new Branch(expr, layout));
        };
    }

    static Condition[] compile(List<Expr> exprs, List<Variable> layout) {
        return exprs.stream().map(expr -> compile(expr, layout)).toArray(Condition[]::new);
    }

    private static Condition allOf(Condition[] terms) {
        return (batch, selection) -> {
            for (int i = 0; i < terms.length && selection.count() > 0; i++) {
                terms[i].narrow(batch, selection);
            }
        };
    }

    private static Condition anyOf(Condition[] terms) {
        Selection open = new Selection();
        Selection passed = new Selection();
        return (batch, selection) -> {
            open.selectAs(selection);
            for (int i = 0; i < terms.length && open.count() > 0; i++) {
                passed.selectAs(open);
                terms[i].narrow(batch, passed);
                open.remove(passed);
            }
            selection.remove(open);
        };
    }

    private static Condition whereTrue(Branch test) {
        return (batch, selection) -> {
            if (test.suitsAllRows(selection)) {
                selection.keepTrueOfAll(test.evaluateAll(batch));
            } else {
                selection.keepTrueOfSelected(test.evaluate(batch, selection));
            }
        };
    }
}
