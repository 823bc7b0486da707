package io.kdb.sql.rule;

import io.kdb.sql.aggregate.Aggregation;
import io.kdb.sql.aggregate.BasicAggregates;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.function.Functions;
import io.kdb.sql.plan.AggregateCall;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.store.column.DataType;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Turns a CASE that only picks an aggregate's rows into a FILTER, so that the other rows cost nothing and the picked ones
 * stay packed.
 *
 * <pre>
 * max(CASE WHEN c THEN x END)          ->   max(x) FILTER (WHERE c)
 * sum(CASE WHEN c THEN x ELSE 0 END)   ->   sum(x) FILTER (WHERE c), or 0 if that is NULL and some row fails c
 * </pre>
 */
final class CaseToFilter implements Rule {
    private static final Set<String> SKIPPING_NULLS = Set.of("sum", "count", "min", "max");
    private static final FunctionContext NO_SESSION = new FunctionContext(ZoneOffset.UTC, FunctionContext.NO_CLOCK);

    @Override
    public Plan apply(Plan plan) {
        return Plans.transform(
                plan,
                step -> (step instanceof Plan.Aggregate aggregate && aggregate.step() == Plan.Aggregate.Step.WHOLE)
                        ? rewrite(aggregate)
                        : step);
    }

    private static Plan rewrite(Plan.Aggregate aggregate) {
        List<AggregateCall> calls = new ArrayList<>();
        Map<Expr, Variable> counts = new HashMap<>();
        Map<Variable, Expr> mended = new HashMap<>();
        for (AggregateCall call : aggregate.calls()) {
            if (!(call.arguments().size() == 1
                    && call.arguments().getFirst() instanceof Expr.Case choice
                    && picksRows(call, choice))) {
                calls.add(call);
                continue;
            }
            Expr condition = choice.conditions().getFirst();
            Expr filter = call.filter().equals(Literal.TRUE) ? condition : Exprs.and(List.of(call.filter(), condition));
            Variable result = call.result();
            if (choice.otherwise() instanceof Literal(Object zero, var _) && zero != null) {
                result = new Variable(result.name(), result.type());
                List<Expr> rows = List.of(count(filter, counts, calls), count(call.filter(), counts, calls));
                Expr orZero = new Expr.Coalesce(List.of(result, new Literal(zero, result.type())), result.type());
                Expr someFail = Functions.call("<", rows, NO_SESSION);
                mended.put(call.result(), new Expr.Case(List.of(someFail), List.of(orZero), result, result.type()));
            }
            calls.add(AggregateCall.of(result, call.aggregation(), choice.results(), filter));
        }
        if (mended.isEmpty()) {
            return aggregate.withCalls(calls);
        }
        return new Plan.Project(
                aggregate.withCalls(calls),
                aggregate.outputs().stream()
                        .map(output -> new Assignment(output, mended.getOrDefault(output, output)))
                        .toList());
    }

    private static boolean picksRows(AggregateCall call, Expr.Case choice) {
        if (choice.conditions().size() > 1
                || Exprs.isVolatile(choice)
                || Exprs.isVolatile(call.filter())
                || !(choice.otherwise() instanceof Literal(Object otherwise, var _))) {
            return false;
        }
        Aggregation aggregation = call.aggregation();
        if (otherwise == null) {
            return SKIPPING_NULLS.contains(aggregation.name());
        }
        return (aggregation.equals(BasicAggregates.LONG_SUM) && otherwise.equals(0L))
                || (aggregation.equals(BasicAggregates.DOUBLE_SUM) && otherwise.equals(0.0));
    }

    /** The number of rows that pass a filter. Its call is added if it is new. */
    private static Variable count(Expr filter, Map<Expr, Variable> counts, List<AggregateCall> calls) {
        return counts.computeIfAbsent(filter, _ -> {
            Variable count = new Variable("count", DataType.LONG);
            calls.add(AggregateCall.of(count, BasicAggregates.COUNT, List.of(), filter));
            return count;
        });
    }
}
