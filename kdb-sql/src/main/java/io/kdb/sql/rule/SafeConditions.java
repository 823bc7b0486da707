package io.kdb.sql.rule;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.OuterValue;
import io.kdb.sql.plan.Range;
import io.kdb.sql.plan.Subquery;
import io.kdb.store.column.DataType;

/** Tells the conditions that may be tested on rows which the query, as it was written, would never have shown them. */
final class SafeConditions {
    private SafeConditions() {}

    /** Whether no row can make it raise an error, as {@code 10 / n > 1} may. */
    static boolean cannotFail(Expr expr) {
        if (Range.of(expr) != null) {
            return true;
        }
        boolean safe = switch (expr) {
            case Variable _, Literal _, Expr.And _, Expr.Or _, Expr.In _, Expr.Bucket _, Expr.Coalesce _ -> true;
            case Expr.Call call -> call.isTest() || call.isWidening() || readsCalendar(call) || isLookUp(call);
            case Expr.Case _ -> false;
        };
        return safe && Exprs.children(expr).stream().allMatch(SafeConditions::cannotFail);
    }

    /** Every time has a date, the start of that date, and each field of one. */
    static boolean readsCalendar(Expr.Call call) {
        if (call.name().equals("cast") && call.type().equals(DataType.TIMESTAMP)) {
            return call.arguments().getFirst() instanceof Expr.Call date
                    && date.type().equals(DataType.DATE)
                    && readsCalendar(date);
        }
        boolean reads = call.name().equals("extract")
                || (call.name().equals("cast") && call.type().equals(DataType.DATE));
        return reads && call.arguments().getLast().type().equals(DataType.TIMESTAMP);
    }

    /** A value that is the same for all rows, or a test against a set that is. */
    private static boolean isLookUp(Expr.Call call) {
        return call.operation() instanceof OuterValue
                || (call.operation() instanceof Subquery subquery
                        && subquery.parameters().isEmpty());
    }
}
