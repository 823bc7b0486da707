package io.kdb.sql.function;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.syntax.Span;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Calendars;
import io.kdb.store.column.DataType;
import java.time.DayOfWeek;
import org.jspecify.annotations.Nullable;

/** Finds the periods within which a function of a time has one value, as {@code hour(ts)} has within an hour. */
public final class CalendarSteps {
    private CalendarSteps() {}

    /** Such periods of a call's last argument, or {@code null} if none are known. Its other arguments are constants. */
    public static @Nullable Buckets of(Expr.Call call) {
        if (!(call.operation() instanceof Builtin builtin)
                || call.arguments().isEmpty()
                || !call.arguments().getLast().type().equals(DataType.TIMESTAMP)) {
            return null;
        }
        Span.Unit unit = switch (call.name()) {
            case Casts.NAME -> call.type().equals(DataType.DATE) ? Span.Unit.DAY : null;
            case "year", "quarter", "month", "week_of_year", "day", "day_of_week" -> Span.Unit.DAY;
            case "hour" -> Span.Unit.HOUR;
            case "minute" -> Span.Unit.MINUTE;
            case "extract" -> unitOf(TimeField.namedBy(call.arguments().getFirst()));
            default -> null;
        };
        if (unit == null) {
            return null;
        }
        // Clocks that are set back across midnight show a date twice, and a bucket of a day never comes twice.
        boolean datesMayRepeat =
                unit == Span.Unit.DAY && !builtin.zone().getRules().isFixedOffset();
        return Calendars.of(1, datesMayRepeat ? Span.Unit.HOUR : unit, DayOfWeek.MONDAY, builtin.zone(), 0);
    }

    private static Span.@Nullable Unit unitOf(TimeField field) {
        return switch (field) {
            case SECOND, MILLISECOND, MICROSECOND, NANOSECOND, EPOCH -> null;
            case MINUTE -> Span.Unit.MINUTE;
            case HOUR -> Span.Unit.HOUR;
            default -> Span.Unit.DAY;
        };
    }
}
