package io.kdb.sql.bind;

import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.FrameSpec;
import io.kdb.sql.time.Interval;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.window.Frame;
import io.kdb.store.column.DataType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The frame of a window, with its offsets checked against the window's order. */
final class WindowFrames {
    private final BindContext context;
    private final List<DataType> orderTypes;

    private WindowFrames(BindContext context, List<DataType> orderTypes) {
        this.context = context;
        this.orderTypes = orderTypes;
    }

    static Frame bind(@Nullable FrameSpec spec, List<DataType> orderTypes, BindContext context) {
        if (spec == null) {
            return orderTypes.isEmpty() ? Frame.WHOLE : Frame.UP_TO_PEERS;
        }
        WindowFrames frames = new WindowFrames(context, orderTypes);
        return switch (spec.unit()) {
            case ROWS -> new Frame.Rows(frames.rows(spec.start()), frames.rows(spec.end()));
            case RANGE -> new Frame.Range(frames.edge(spec.start()), frames.edge(spec.end()));
        };
    }

    private long rows(FrameSpec.Bound bound) {
        return switch (bound.side()) {
            case UNBOUNDED_PRECEDING -> -Frame.Rows.UNBOUNDED;
            case PRECEDING -> -(Long) distance(bound, DataType.LONG);
            case CURRENT_ROW -> 0;
            case FOLLOWING -> (Long) distance(bound, DataType.LONG);
            case UNBOUNDED_FOLLOWING -> Frame.Rows.UNBOUNDED;
        };
    }

    private Frame.Edge edge(FrameSpec.Bound bound) {
        if (bound.offset() == null) {
            return bound.side() == FrameSpec.Side.CURRENT_ROW ? Frame.Edge.PEERS : Frame.Edge.UNBOUNDED;
        }
        Position at = bound.offset().at();
        if (orderTypes.size() != 1) {
            throw new SqlException(
                    SqlState.WINDOWING_ERROR,
                    at,
                    "RANGE with an offset needs exactly one key in the window's ORDER BY");
        }
        DataType key = orderTypes.getFirst();
        Object distance = switch (key.kind()) {
            case TIMESTAMP -> distance(bound, DataType.INTERVAL);
            case DATE -> days(at, (Interval) distance(bound, DataType.INTERVAL));
            case INT, LONG -> distance(bound, DataType.LONG);
            case DOUBLE, DECIMAL -> distance(bound, key);
            default ->
                throw new SqlException(
                        SqlState.WINDOWING_ERROR,
                        at,
                        "RANGE with an offset needs a number or a time in the window's ORDER BY, not " + key
                                + "; use ROWS");
        };
        return new Frame.Edge.Offset(
                distance,
                bound.side() == FrameSpec.Side.PRECEDING,
                context.functions().zone());
    }

    private static long days(Position at, Interval span) {
        if (span.months() != 0 || span.nanos() % Nanos.DAY != 0) {
            throw new SqlException(
                    SqlState.WINDOWING_ERROR,
                    at,
                    "RANGE over a DATE counts whole days; for other spans, cast the date to TIMESTAMP");
        }
        return span.days() + span.nanos() / Nanos.DAY;
    }

    /** An offset as a value of the given form. A number is never rounded to fit. */
    private Object distance(FrameSpec.Bound bound, DataType type) {
        Expression written = Objects.requireNonNull(bound.offset());
        ExpressionBinder binder = ExpressionBinder.ofConstants(context, "a frame");
        Literal given = binder.unconverted(written, type);
        boolean fits = switch (type.kind()) {
            case INTERVAL -> given.type().equals(type) || given.type().isText();
            case LONG -> given.type().isInteger();
            default -> given.type().isNumber();
        };
        if (!fits || given.value() == null) {
            String wanted = switch (type.kind()) {
                case INTERVAL -> "a span of time, such as 5 minutes";
                case LONG -> "a whole number";
                default -> "a number";
            };
            String found = given.value() == null ? "NULL" : given.type().toString();
            throw new SqlException(
                    SqlState.WINDOWING_ERROR,
                    written.at(),
                    "this offset of a frame must be " + wanted + ", not " + found);
        }
        Object distance = Objects.requireNonNull(
                binder.constant(written, type.kind() == DataType.Kind.DECIMAL ? given.type() : type)
                        .value());
        boolean valid = distance instanceof Interval span
                ? span.months() >= 0 && span.days() >= 0 && span.nanos() >= 0
                : ((Number) distance).doubleValue() >= 0 && Double.isFinite(((Number) distance).doubleValue());
        if (!valid) {
            throw new SqlException(
                    SqlState.WINDOWING_ERROR, written.at(), "the offset of a frame must be finite and not negative");
        }
        return type.kind() == DataType.Kind.DECIMAL ? new BigDecimal(distance.toString()) : distance;
    }
}
