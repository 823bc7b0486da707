package io.kdb.sql.aggregate;

import io.kdb.store.column.DataType;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which aggregations can be computed from the results that they, or others, gave for parts of the rows. */
public final class RollUps {
    private static final Set<String> PICKS = Set.of("first", "last", "first_not_null", "last_not_null");
    private static final Set<String> FOLDS = Set.of("sum", "min", "max");
    private static final Set<String> OF_SETS = Set.of("min", "max", "count_distinct", "approx_count_distinct");
    private static final Aggregation SUM_OF_COUNTS =
            new Aggregation("sum_of_counts", DataType.LONG, BasicAggregates.COUNT.stateTypes(), Count::ofCounts);

    private RollUps() {}

    /**
     * An aggregation of the results of {@code parts} that has the state and the result which {@code whole} has for the
     * same rows, or {@code null} if there is none.
     */
    public static @Nullable Aggregation over(Aggregation parts, Aggregation whole) {
        if (parts.equals(whole) && whole.equals(BasicAggregates.COUNT)) {
            return SUM_OF_COUNTS;
        }
        return parts.equals(whole) && isRepeatable(whole) ? whole : Sketches.over(parts, whole);
    }

    /** Whether one aggregation, of the results of another for one or more parts, gives the other's result for them all. */
    public static boolean continues(Aggregation outer, Aggregation inner) {
        return (outer.equals(inner) && isRepeatable(outer))
                || (outer.equals(BasicAggregates.LONG_SUM) && inner.equals(BasicAggregates.COUNT))
                || Sketches.continues(outer, inner);
    }

    /** Whether its arguments are a value, a time and a sequence number, so that the parts must be in order. */
    public static boolean picksByTime(Aggregation aggregation) {
        return PICKS.contains(aggregation.name());
    }

    /** Whether such a one passes over NULLs. */
    public static boolean skipsNulls(Aggregation pick) {
        return pick.name().endsWith("_not_null");
    }

    /** Whether a value counts the same however many rows have it. */
    public static boolean ignoresRepeats(Aggregation aggregation) {
        return OF_SETS.contains(aggregation.name());
    }

    private static boolean isRepeatable(Aggregation aggregation) {
        return FOLDS.contains(aggregation.name()) || picksByTime(aggregation);
    }
}
