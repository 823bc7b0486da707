package io.kdb.sql.aggregate;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.FunctionContext;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The registry of aggregate functions. */
public final class Aggregates {
    private static final Map<String, AggregateFunction> BY_NAME = index(
            BasicAggregates.ALL,
            OrderedAggregates.ALL,
            SequenceAggregates.ALL,
            Statistics.ALL,
            Percentiles.ALL,
            DistinctAggregates.ALL,
            Sketches.ALL);

    private static final Set<String> IGNORING_REPEATS =
            Set.of("min", "max", "bool_and", "bool_or", "count_distinct", "approx_count_distinct");

    private Aggregates() {}

    /** Where a call puts the aggregations that it is made of. */
    @FunctionalInterface
    public interface Collector {
        /** The variable that will hold the result. */
        Variable add(Aggregation aggregation, List<Expr> arguments);
    }

    /** One key of an ORDER BY inside a call. */
    public record OrderKey(Expr value, boolean descending, boolean nullsFirst) {}

    /** What a call says about its rows beside its arguments. */
    public record Options(boolean distinct, List<OrderKey> orderBy, List<OrderKey> withinGroup) {
        public static final Options NONE = new Options(false, List.of(), List.of());
    }

    public static Collection<AggregateFunction> all() {
        return BY_NAME.values();
    }

    public static boolean exists(String name) {
        return find(name) != null;
    }

    /** Whether the function needs to know the order of the rows. */
    public static boolean isOrdered(String name) {
        AggregateFunction function = find(name);
        return function != null && function.ordered();
    }

    /**
     * The value of a call, as an expression over the aggregations that it gives to the collector.
     *
     * @param order the rows' time and sequence number, if the function {@link #isOrdered is ordered}
     */
    public static Expr bind(
            String name,
            List<Expr> arguments,
            Options options,
            List<Expr> order,
            FunctionContext context,
            Collector collector) {
        AggregateFunction function = Objects.requireNonNull(find(name));
        AggregateSite site = new AggregateSite(function, arguments, order, context, collector);
        if (!options.withinGroup.isEmpty()) {
            if (options.distinct || !options.orderBy.isEmpty()) {
                throw new SqlException(SqlState.SYNTAX_ERROR, "a call with WITHIN GROUP takes no DISTINCT or ORDER BY");
            }
            return Percentiles.withinGroup(site, options.withinGroup);
        }
        if (options.distinct && function.name().equals("count")) {
            return DistinctAggregates.exact(site);
        }
        List<OrderKey> orderBy = function.ordered() ? options.orderBy : List.of();
        boolean distinct = options.distinct && !IGNORING_REPEATS.contains(function.name());
        return distinct || !orderBy.isEmpty()
                ? new Replay(site, distinct, orderBy).bind()
                : function.definition().apply(site);
    }

    private static @Nullable AggregateFunction find(String name) {
        return BY_NAME.get(name.toLowerCase(Locale.ROOT));
    }

    @SafeVarargs
    private static Map<String, AggregateFunction> index(List<AggregateFunction>... families) {
        Map<String, AggregateFunction> index = new TreeMap<>();
        for (List<AggregateFunction> family : families) {
            family.forEach(function -> index.put(function.name(), function));
        }
        return Collections.unmodifiableMap(index);
    }
}
