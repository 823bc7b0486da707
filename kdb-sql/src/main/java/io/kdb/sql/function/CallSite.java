package io.kdb.sql.function;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Operation.Kernel;
import io.kdb.store.column.DataType;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Supplier;

/** A call that has found its signature, with the means to finish it. Each of those folds a call of constants. */
public record CallSite(String name, List<Expr> arguments, FunctionContext context) {
    public Expr argument(int index) {
        return arguments.get(index);
    }

    ZoneId zone() {
        return context.zone();
    }

    /** An argument that shapes the call, such as a unit, and so has to be known before any row is. */
    <T> T constant(int index, Class<T> form) {
        if (argument(index) instanceof Literal(Object value, var _) && value != null) {
            return form.cast(value);
        }
        throw new SqlException(
                SqlState.INVALID_PARAMETER_VALUE,
                "argument " + (index + 1) + " of " + name + " must be a constant that is not NULL");
    }

    /** The same for a text, with an example for when the statement is only described. */
    String text(int index, String example) {
        return with(arguments.stream()
                        .map(each -> Placeholder.orText(each, example))
                        .toArray(Expr[]::new))
                .constant(index, String.class);
    }

    CallSite with(Expr... others) {
        return new CallSite(name, List.of(others), context);
    }

    /** Another function or operator, in this call's context. */
    Expr call(String other, Expr... operands) {
        return Functions.call(other, List.of(operands), context);
    }

    /** The call as a kernel that does not depend on the zone. */
    Expr kernel(DataType type, Supplier<Kernel> kernels) {
        return finish(new Builtin(name, ZoneOffset.UTC, false, kernels), type);
    }

    Expr zonedKernel(DataType type, Supplier<Kernel> kernels) {
        return finish(new Builtin(name, zone(), false, kernels), type);
    }

    /** The call row by row; NULL where any argument is. */
    public Expr rows(DataType type, RowKernel.Body body) {
        return zonedKernel(type, () -> new RowKernel(type, zone(), true, body, this));
    }

    /** The call row by row, by a body that sees NULLs too. */
    public Expr rowsWithNulls(DataType type, RowKernel.Body body) {
        return zonedKernel(type, () -> new RowKernel(type, zone(), false, body, this));
    }

    /** The call row by row, with a new value each time. */
    public Expr volatileRows(DataType type, RowKernel.Body body) {
        // Where a constant is needed, as after LIMIT, the binder draws the value.
        context.onFleeting().run();
        return finish(new Builtin(name, zone(), true, () -> new RowKernel(type, zone(), true, body)), type);
    }

    private Expr finish(Builtin operation, DataType type) {
        return Functions.fold(new Expr.Call(operation, arguments, type));
    }
}
