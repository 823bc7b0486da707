package io.kdb.sql.eval;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Operation.Kernel;
import io.kdb.sql.expr.Variable;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Applies a kernel to the values of an expression's children, as seldom as it can: once for a batch in which they are
 * all constant, and once for each code where the only one that is not a literal comes from a dictionary.
 */
final class CallEvaluator implements Evaluator {
    private static final int NONE = -1;

    private final DataType type;
    private final Kernel kernel;
    private final boolean repeatable;
    private final Evaluator[] children;
    private final Vector[] arguments;
    private final Constants[] constantArguments;
    private final Constants results;
    private final int onlyVarying;
    private @Nullable SymbolMemo memo;

    CallEvaluator(Expr expr, Kernel kernel, List<Variable> layout) {
        List<Expr> inputs = Exprs.children(expr);
        this.type = expr.type();
        this.kernel = kernel;
        repeatable = !(expr instanceof Expr.Call call && call.operation().isVolatile());
        children = new Evaluator[inputs.size()];
        arguments = new Vector[inputs.size()];
        constantArguments = new Constants[inputs.size()];
        results = new Constants(type);
        int varying = 0;
        int lastVarying = NONE;
        for (int i = 0; i < children.length; i++) {
            children[i] = Evaluators.compile(inputs.get(i), layout);
            constantArguments[i] = new Constants(inputs.get(i).type());
            if (!(inputs.get(i) instanceof Literal)) {
                varying++;
                lastVarying = i;
            }
        }
        onlyVarying =
                repeatable && varying == 1 && inputs.get(lastVarying).type().isText() ? lastVarying : NONE;
    }

    @Override
    public Vector evaluate(Batch batch) {
        boolean constant = repeatable;
        for (int i = 0; i < children.length; i++) {
            Vector argument = children[i].evaluate(batch);
            constant &= argument.isConstant();
            boolean packedConstant = argument instanceof PackedVector && argument.isConstant();
            arguments[i] = packedConstant ? constantArguments[i].of(argument.get(0)) : argument;
        }
        if (constant) {
            return results.of(kernel.apply(arguments, 1).get(0));
        }
        if (onlyVarying != NONE && arguments[onlyVarying].flat(batch.size()) instanceof SymbolVector coded) {
            if (memo == null || !memo.serves(coded.symbols())) {
                memo = new SymbolMemo(coded.symbols(), type);
            }
            return memo.lookUp(coded.codes(), batch.size(), this::applyToSymbols);
        }
        return kernel.apply(arguments, batch.size());
    }

    private Vector applyToSymbols(SymbolVector symbols, int count) {
        arguments[onlyVarying] = symbols;
        return kernel.apply(arguments, count);
    }
}
