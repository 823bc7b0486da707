package io.kdb.sql.eval;

import io.kdb.sql.budget.Allowance;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Operation.Kernel;
import io.kdb.sql.expr.Variable;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.RunVector;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.TextVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Applies a kernel to the values of an expression's children, as seldom as it can: once for a batch in which they are
 * all constant, and once for each run or code where the only one that is not a literal has runs or a dictionary.
 */
final class CallEvaluator implements Evaluator {
    private static final int NONE = -1;

    /** From this size on, a statement may have so many calls that their buffers matter. */
    private static final int LARGE_STATEMENT_BYTES = 256 << 10;

    /** For the result, a constant argument written out, and a copy of the rows that reach the call. */
    private static final int BUFFER_BYTES_PER_ROW = 24;

    private final Expr expr;
    private final DataType type;
    private final Kernel kernel;
    private final boolean repeatable;
    private final Evaluator[] children;
    private final Vector[] arguments;
    private final Constants[] constantArguments;
    private final Constants results;
    private final int onlyVarying;
    private final boolean variesAsText;
    private final VectorBuffer expansion = new VectorBuffer();
    private final VectorBuffer runsOfRows = new VectorBuffer();
    private @Nullable SymbolMemo memo;
    private int mostRows = 1;

    CallEvaluator(Expr expr, Kernel kernel, List<Variable> layout) {
        List<Expr> inputs = Exprs.children(expr);
        this.expr = expr;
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
        onlyVarying = repeatable && varying == 1 ? lastVarying : NONE;
        variesAsText = onlyVarying != NONE && inputs.get(onlyVarying).type().isText();
    }

    @Override
    public Vector evaluate(Batch batch) {
        if (batch.size() > mostRows) {
            countBuffers(batch.size());
        }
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
        if (onlyVarying != NONE && arguments[onlyVarying] instanceof RunVector runs) {
            return applyToRuns(runs, batch.size());
        }
        if (variesAsText
                && !(arguments[onlyVarying] instanceof TextVector)
                && arguments[onlyVarying].flat(batch.size()) instanceof SymbolVector coded) {
            if (memo == null || !memo.serves(coded.symbols())) {
                memo = new SymbolMemo(coded.symbols(), type);
            }
            return memo.lookUp(coded.codes(), batch.size(), this::applyToSymbols);
        }
        return kernel.apply(arguments, batch.size());
    }

    private void countBuffers(int rows) {
        mostRows = rows;
        Allowance allowance = Allowance.current();
        if (allowance.spent() > LARGE_STATEMENT_BYTES) {
            allowance.hold(expr, (long) rows * BUFFER_BYTES_PER_ROW);
        }
    }

    private Vector applyToRuns(RunVector runs, int size) {
        arguments[onlyVarying] = new LongVector(runs.values());
        FlatVector each = kernel.apply(arguments, runs.runs()).flat(runs.runs());
        if (each instanceof LongVector(long[] values, boolean[] nulls) && nulls == null) {
            return new RunVector(runs.runs(), runs.ends(), values, expansion);
        }
        int[] runOfRow = runsOfRows.codes(size);
        for (int run = 0, from = 0; run < runs.runs(); from = runs.ends()[run++]) {
            Arrays.fill(runOfRow, from, runs.ends()[run], run);
        }
        return each.gather(runOfRow, size, expansion);
    }

    private Vector applyToSymbols(SymbolVector symbols, int count) {
        arguments[onlyVarying] = symbols;
        return kernel.apply(arguments, count);
    }
}
