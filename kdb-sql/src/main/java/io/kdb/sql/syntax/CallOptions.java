package io.kdb.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an aggregate or window call may have beside its arguments.
 *
 * @param star {@code count(*)}, which has no arguments
 * @param orderBy {@code string_agg(x, ',' ORDER BY y)}
 * @param withinGroup {@code percentile_cont(0.5) WITHIN GROUP (ORDER BY x)}
 */
public record CallOptions(
        boolean star,
        boolean distinct,
        List<OrderItem> orderBy,
        List<OrderItem> withinGroup,
        @Nullable Expression filter,
        boolean ignoreNulls,
        @Nullable WindowSpec over) {
    public static final CallOptions NONE = new CallOptions(false, false, List.of(), List.of(), null, false, null);
}
