package io.kdb.sql.eval;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.store.column.Batch;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.Vector;
import java.util.List;

/** Compiles expressions. */
public final class Evaluators {
    private static final Batch ONE_ROW = new Batch(1, new Vector[0]);

    private Evaluators() {}

    /** An evaluator for batches whose columns are the variables of {@code layout}. */
    public static Evaluator compile(Expr expr, List<Variable> layout) {
        return switch (expr) {
            case Variable variable -> column(variable, layout);
            case Literal literal -> {
                Vector constant = new ConstantVector(literal.type(), literal.value());
                yield _ -> constant;
            }
            case Expr.Call call -> new CallEvaluator(call, call.operation().newKernel(call), layout);
            case Expr.In in -> new CallEvaluator(in, ValueSet.of(in).newKernel(), layout);
            case Expr.Bucket bucket -> new CallEvaluator(bucket, new BucketKernel(bucket.buckets()), layout);
            case Expr.And and -> LogicEvaluator.and(and.terms(), layout);
            case Expr.Or or -> LogicEvaluator.or(or.terms(), layout);
            case Expr.Case choice -> CaseEvaluator.of(choice, layout);
            case Expr.Coalesce coalesce -> new CoalesceEvaluator(coalesce, layout);
        };
    }

    /** The value of an expression that reads no variable. */
    public static Literal constant(Expr expr) {
        if (expr instanceof Literal literal) {
            return literal;
        }
        return new Literal(compile(expr, List.of()).evaluate(ONE_ROW).get(0), expr.type());
    }

    private static Evaluator column(Variable variable, List<Variable> layout) {
        int index = layout.indexOf(variable);
        if (index < 0) {
            throw new IllegalArgumentException(variable + " is not among " + layout);
        }
        return batch -> batch.column(index);
    }
}
