package io.kdb.sql.syntax;

import io.kdb.sql.error.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A source of rows in FROM. A comma is a cross join. */
public sealed interface FromItem {
    Position at();

    /**
     * A table, a view or an entry of WITH.
     *
     * @param schema in lower case
     * @param samplePercent the share of the rows that TABLESAMPLE takes
     */
    record Named(
            @Nullable String schema,
            Name name,
            @Nullable Alias alias,
            @Nullable Expression samplePercent) implements FromItem {
        /** Whether it can be one of the user's tables and views. */
        public boolean isInPublic() {
            return schema == null || schema.equals(Name.PUBLIC);
        }

        @Override
        public Position at() {
            return name.at();
        }
    }

    /** A subquery. {@code TIMESTAMP(column)} after it names its time column. */
    record Derived(
            Position at,
            Query query,
            @Nullable Alias alias,
            @Nullable Name timeColumn) implements FromItem {}

    /** {@code generate_series(1, 9)}, {@code views()}. The name is in lower case. It may read the sources before it. */
    record FunctionSource(
            Position at,
            String name,
            List<Expression> arguments,
            boolean withOrdinality,
            @Nullable Alias alias) implements FromItem {}

    record Joined(Position at, JoinType type, FromItem left, FromItem right, Match match) implements FromItem {}

    /** ASOF JOIN, or LT JOIN when strict. */
    record AsofJoined(
            Position at,
            boolean strict,
            FromItem left,
            FromItem right,
            Match match,
            @Nullable Span tolerance) implements FromItem {}

    /** WINDOW JOIN. The prevailing row, the last one before the frame, is included unless EXCLUDE says otherwise. */
    record WindowJoined(
            Position at, FromItem left, FromItem right, Match match, FrameSpec frame, boolean includePrevailing)
            implements FromItem {}

    /** {@code AS name [(columns)]}. */
    record Alias(Name name, List<Name> columns) {}

    /** Which unmatched rows a join keeps. A cross join is INNER with {@link Always}. */
    enum JoinType {
        INNER,
        LEFT,
        RIGHT,
        FULL
    }

    /** Which pairs of rows a join takes. */
    sealed interface Match {}

    record Always() implements Match {}

    record On(Expression condition) implements Match {}

    /** {@code USING (sym)}: each pair of columns becomes one. */
    record Using(List<Name> columns) implements Match {}

    /** {@code ON (sym)} of a time join: equal columns of that name, of which both stay. */
    record SameNames(List<Name> columns) implements Match {}

    record Natural() implements Match {}
}
