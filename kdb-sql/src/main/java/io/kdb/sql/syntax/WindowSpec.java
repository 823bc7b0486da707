package io.kdb.sql.syntax;

import io.kdb.sql.error.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What follows OVER, or a definition in a WINDOW clause.
 *
 * @param base the named window that this one extends; {@code OVER w} has nothing else
 */
public record WindowSpec(
        Position at,
        @Nullable Name base,
        List<Expression> partitionBy,
        List<OrderItem> orderBy,
        @Nullable FrameSpec frame) {}
