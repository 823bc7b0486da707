package io.kdb.sql.aggregate;

import io.kdb.sql.expr.Expr;
import io.kdb.store.column.DataType;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Counts of distinct values. */
final class DistinctAggregates {
    static final List<AggregateFunction> ALL = List.of(
            new AggregateFunction(
                    "count_distinct", "value", "The same as count(DISTINCT value).", false, DistinctAggregates::exact),
            new AggregateFunction(
                    "approx_count_distinct",
                    "value",
                    "The number of distinct values, typically within 1%, in 16 KiB for each group.",
                    false,
                    DistinctAggregates::approximate));

    private DistinctAggregates() {}

    static Expr exact(AggregateSite at) {
        DataType type = at.taking(1).argument(0).type();
        return count(at, "count_distinct", () -> new DistinctValues(type), DistinctValues::count);
    }

    private static Expr approximate(AggregateSite at) {
        DataType type = at.taking(1).argument(0).type();
        return count(at, "approx_count_distinct", () -> new HyperLogLog(type), HyperLogLog::estimate);
    }

    private static <S extends Summary<S>> Expr count(
            AggregateSite at, String name, Supplier<S> empty, Function<S, @Nullable Object> count) {
        Supplier<Accumulator> accumulators = () -> new Summaries<>(DataType.LONG, empty, count).ignoringRepeats();
        DataType type = at.argument(0).type();
        return at.aggregate(
                Summaries.aggregation(name, DataType.LONG, accumulators)
                        .slidingBy(() -> new SlidingDistinct(type, null)),
                at.argument(0));
    }
}
