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
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The registry of aggregate functions. */
public final class Aggregates {
    private static final Map<String, AggregateFunction> BY_NAME = index(BasicAggregates.ALL, OrderedAggregates.ALL);

    private Aggregates() {}

    /** Where a call puts the aggregations that it is made of. */
    @FunctionalInterface
    public interface Collector {
        /** The variable that will hold the result. */
        Variable add(Aggregation aggregation, List<Expr> arguments);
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
            boolean distinct,
            List<Expr> order,
            FunctionContext context,
            Collector collector) {
        if (distinct) {
            throw new SqlException(SqlState.FEATURE_NOT_SUPPORTED, name + "(DISTINCT ...) is not supported yet");
        }
        AggregateFunction function = Objects.requireNonNull(find(name));
        return function.definition().apply(new AggregateSite(function, arguments, order, context, collector));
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
