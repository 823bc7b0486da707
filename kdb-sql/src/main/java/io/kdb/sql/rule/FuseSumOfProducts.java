package io.kdb.sql.rule;

import io.kdb.sql.aggregate.BasicAggregates;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.plan.AggregateCall;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.store.column.DataType;
import java.util.List;

/**
 * Lets a turnover or a weighted mean multiply and add in one kernel, on the columns as they are stored.
 *
 * <pre>aggregate sum(price * size)   ->   aggregate sum_of_products(price, size)</pre>
 */
final class FuseSumOfProducts implements Rule {
    @Override
    public Plan apply(Plan plan) {
        return Plans.transform(
                plan,
                step -> step instanceof Plan.Aggregate aggregate
                        ? aggregate.withCalls(aggregate.calls().stream()
                                .map(FuseSumOfProducts::fuse)
                                .toList())
                        : step);
    }

    private static AggregateCall fuse(AggregateCall call) {
        if (call.aggregation().equals(BasicAggregates.DOUBLE_SUM)
                && call.arguments().getFirst() instanceof Expr.Call product
                && product.name().equals("*")
                && Exprs.types(product.arguments()).equals(List.of(DataType.DOUBLE, DataType.DOUBLE))) {
            return new AggregateCall(
                    call.result(), BasicAggregates.SUM_OF_PRODUCTS, product.arguments(), call.filter(), call.state());
        }
        return call;
    }
}
