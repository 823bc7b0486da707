package io.kdb.sql.function;

import io.kdb.sql.eval.Evaluator;
import io.kdb.sql.eval.Evaluators;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.store.column.Batch;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code value < ANY (array)} and ALL, with any operator that gives a truth value. */
public final class Quantifiers {
    private Quantifiers() {}

    /** With a constant array it is plain conditions, on which scans prune. */
    public static Expr bind(String sign, Expr value, boolean all, Expr operand, FunctionContext context) {
        DataType wanted = value.type().isText() || value.type().equals(DataType.NULL) ? DataType.STRING : value.type();
        Expr array = ArrayExpressions.required(
                Placeholder.expecting(operand, DataType.arrayOf(wanted)), all ? "ALL" : "ANY", context);
        if (array instanceof Literal(Object constant, var _) && constant == null) {
            return new Literal(null, DataType.BOOLEAN);
        }
        if (!(array instanceof Literal(ArrayValue constant, DataType type)) || Exprs.isVolatile(value)) {
            List<Expr> arguments = List.of(Coercions.isUntyped(operand) ? operand : array, value);
            return rowByRow(
                    sign,
                    all,
                    ArrayExpressions.withElement(new CallSite(sign + (all ? " all" : " any"), arguments, context), 1));
        }
        List<Expr> elements = constant.elements().stream()
                .<Expr>map(element -> element == null ? Literal.NULL : new Literal(element, type.element()))
                .toList();
        if (!elements.isEmpty() && sign.equals(all ? "<>" : "=")) {
            Expr found = Functions.in(value, elements, context);
            return all ? Functions.call("not", List.of(found), context) : found;
        }
        List<Expr> tests = elements.stream()
                .map(element -> test(sign, value, element, context))
                .toList();
        return all ? Functions.and(tests) : Functions.or(tests);
    }

    private static Expr test(String sign, Expr value, Expr element, FunctionContext context) {
        return Casts.implicit(Functions.call(sign, List.of(value, element), context), DataType.BOOLEAN, context);
    }

    private static Expr rowByRow(String sign, boolean all, CallSite site) {
        DataType type = site.argument(1).type();
        List<Variable> pair = List.of(new Variable("value", type), new Variable("element", type));
        Expr test = test(sign, pair.getFirst(), pair.getLast(), site.context());
        return site.zonedKernel(DataType.BOOLEAN, () -> {
            Evaluator evaluator = Evaluators.compile(test, pair);
            return new RowKernel(DataType.BOOLEAN, site.zone(), false, row -> decide(row, all, type, evaluator));
        });
    }

    private static @Nullable Boolean decide(Row row, boolean all, DataType type, Evaluator test) {
        if (!(row.value(0) instanceof ArrayValue array)) {
            return null;
        }
        Vector value = new ConstantVector(type, row.value(1));
        boolean unknown = false;
        for (Object element : array.elements()) {
            Object holds = test.evaluate(new Batch(1, new Vector[] {value, new ConstantVector(type, element)}))
                    .get(0);
            if (holds == null) {
                unknown = true;
            } else if (((Long) holds != 0) != all) {
                return !all;
            }
        }
        return unknown ? null : all;
    }
}
