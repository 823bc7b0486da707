package io.kdb.sql.syntax;

import io.kdb.sql.error.Position;
import org.jspecify.annotations.Nullable;

/** The rows around the current one that a window call or a WINDOW JOIN reads. */
public record FrameSpec(Position at, Unit unit, Bound start, Bound end) {
    /** What an offset counts: rows, or a distance in the ordering value. */
    public enum Unit {
        ROWS,
        RANGE
    }

    /**
     * One end of a frame.
     *
     * @param offset present for PRECEDING and FOLLOWING; {@code 5 seconds} and {@code 5s} arrive as INTERVAL literals
     */
    public record Bound(Side side, @Nullable Expression offset) {}

    /** Where a bound lies, earliest first. */
    public enum Side {
        UNBOUNDED_PRECEDING,
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING,
        UNBOUNDED_FOLLOWING
    }
}
