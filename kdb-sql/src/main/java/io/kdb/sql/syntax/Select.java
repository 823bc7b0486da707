package io.kdb.sql.syntax;

import io.kdb.sql.error.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One SELECT, up to where its ORDER BY would start.
 *
 * @param distinct true for DISTINCT ON too
 * @param groupByAll GROUP BY ALL: by every item that holds no aggregate
 */
public record Select(
        Position at,
        boolean distinct,
        List<Expression> distinctOn,
        List<Item> items,
        @Nullable FromItem from,
        @Nullable Expression where,
        @Nullable LatestOn latestOn,
        @Nullable SampleBy sampleBy,
        List<Expression> groupBy,
        boolean groupByAll,
        @Nullable Expression having,
        List<NamedWindow> windows,
        @Nullable Expression qualify)
        implements QueryBody {

    /** An entry of the select list. */
    public sealed interface Item {}

    /** {@code *} or {@code t.*}. */
    public record Star(Position at, @Nullable String qualifier) implements Item {}

    public record Output(Expression value, @Nullable Name alias) implements Item {}

    public record LatestOn(Position at, Expression.ColumnName time, List<Expression> partitionBy) {}

    public record NamedWindow(Name name, WindowSpec spec) {}
}
