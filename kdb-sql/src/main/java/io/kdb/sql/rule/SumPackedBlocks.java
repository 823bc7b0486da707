package io.kdb.sql.rule;

import io.kdb.sql.aggregate.BasicAggregates;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.AggregateCall;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.store.column.DataType;
import java.util.List;
import java.util.stream.Stream;

/**
 * Lets sums of doubles, and of their products, work on a table's blocks as they are stored.
 *
 * <pre>
 * aggregate sum(price), sum(price * size)          aggregate packed_sum(price), sum_of_products(price, size)
 *   scan ticks                              ->       scan ticks
 * </pre>
 *
 * The last digit of such a sum depends on where the scan is cut. So the rule declines for a grouping by time, whose slices
 * follow the memory limit: that must give the same digits in parts as whole.
 */
final class SumPackedBlocks implements Rule {
    @Override
    public Plan apply(Plan plan) {
        return Plans.transform(
                plan,
                step -> (step instanceof Plan.Aggregate aggregate
                                && ignoresTime(aggregate.input(), Assignment.values(aggregate.keys())))
                        ? aggregate.withCalls(aggregate.calls().stream()
                                .map(SumPackedBlocks::packed)
                                .toList())
                        : step);
    }

    /** Whether a plan is a scan, or joins of scans, whose times neither the joins nor the given keys read. */
    private static boolean ignoresTime(Plan plan, List<Expr> keys) {
        return switch (plan) {
            case Plan.Scan scan -> {
                Variable clock = scan.variableOf(scan.table().schema().clockColumn());
                yield keys.stream().noneMatch(key -> Exprs.contains(key, part -> part.equals(clock)));
            }
            case Plan.Project _, Plan.Boundary _ -> {
                Plan below = plan;
                while (below instanceof Plan.Project || below instanceof Plan.Boundary) {
                    below = Plans.inputs(below).getFirst();
                }
                yield ignoresTime(
                        below, keys.stream().map(key -> Plans.inline(plan, key)).toList());
            }
            case Plan.Join join -> {
                List<Expr> all =
                        Stream.concat(keys.stream(), join.conditions().stream()).toList();
                yield ignoresTime(join.left(), all) && ignoresTime(join.right(), all);
            }
            default -> false;
        };
    }

    private static AggregateCall packed(AggregateCall call) {
        if (!call.aggregation().equals(BasicAggregates.DOUBLE_SUM)) {
            return call;
        }
        if (call.arguments().getFirst() instanceof Expr.Call product
                && product.name().equals("*")
                && Exprs.types(product.arguments()).equals(List.of(DataType.DOUBLE, DataType.DOUBLE))) {
            return new AggregateCall(
                    call.result(), BasicAggregates.SUM_OF_PRODUCTS, product.arguments(), call.filter(), call.state());
        }
        return new AggregateCall(
                call.result(), BasicAggregates.PACKED_SUM, call.arguments(), call.filter(), call.state());
    }
}
