package io.kdb.sql.rule;

import io.kdb.sql.aggregate.BasicAggregates;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.AggregateCall;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.store.column.DataType;
import java.util.List;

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
                step -> (step instanceof Plan.Aggregate aggregate && isCutByDataAlone(aggregate))
                        ? aggregate.withCalls(aggregate.calls().stream()
                                .map(SumPackedBlocks::packed)
                                .toList())
                        : step);
    }

    private static boolean isCutByDataAlone(Plan.Aggregate aggregate) {
        if (!(Plans.scanBelow(aggregate.input()) instanceof Plan.Scan scan)) {
            return false;
        }
        Variable clock = scan.variableOf(scan.table().schema().clockColumn());
        return aggregate.keys().stream()
                .map(key -> Plans.inline(aggregate.input(), key.value()))
                .noneMatch(key -> Exprs.contains(key, part -> part.equals(clock)));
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
