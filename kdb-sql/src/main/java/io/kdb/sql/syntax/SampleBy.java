package io.kdb.sql.syntax;

import io.kdb.sql.error.Position;
import java.time.DayOfWeek;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The SAMPLE BY clause. Buckets follow the calendar unless {@code firstObservation} is set.
 *
 * @param fill empty without FILL
 * @param offset the text of WITH OFFSET, {@code hh:mm}
 */
public record SampleBy(
        Position at,
        Span step,
        @Nullable DayOfWeek weekStart,
        @Nullable Expression from,
        @Nullable Expression to,
        List<FillItem> fill,
        boolean firstObservation,
        @Nullable String timeZone,
        @Nullable String offset) {

    /** What an aggregate shows in a bucket without rows. */
    public sealed interface FillItem {}

    public record FillNone() implements FillItem {}

    /** {@code PREV}, or {@code PREV(column)}. */
    public record FillPrevious(@Nullable Name column) implements FillItem {}

    public record FillLinear() implements FillItem {}

    /** A constant, which may be NULL. */
    public record FillValue(Expression value) implements FillItem {}
}
