package io.kdb.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When a materialized view that does not follow each commit is refreshed.
 *
 * @param spread the longest random delay of a refresh
 * @param appends whether a refresh adds its rows to those that the view has
 * @param startsEmpty whether the view is created without a refresh
 */
public record Schedule(
        Timing timing, @Nullable Span spread, List<Name> dependsOn, boolean appends, boolean startsEmpty) {
    public sealed interface Timing {}

    /** At the multiples of an interval on the UTC clock. */
    public record Every(Span interval, @Nullable Span offset) implements Timing {}

    /** An interval after the end of the last refresh. */
    public record After(Span interval) implements Timing {}

    /** Only when a statement asks. */
    public record Manual() implements Timing {}
}
