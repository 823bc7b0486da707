package io.kdb.sql.view.definition;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.syntax.Expression.StringLiteral;
import io.kdb.sql.time.Interval;
import io.kdb.sql.window.Frame;
import io.kdb.sql.window.WindowCall;
import io.kdb.sql.window.WindowFunction;
import io.kdb.sql.window.WindowOperation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which window calls a materialized view may have: those that look back a fixed distance. */
final class WindowRules {
    private static final String ELSEWHERE = "; use it in a query of the view";

    private WindowRules() {}

    /** Refuses the window functions that no frame makes fit. */
    static void check(WindowFunction function, Refusals refusals) {
        String reason = switch (function.name()) {
            case "lag", "sma", "pct_change" -> null;
            case "lead" -> "(it reads later rows)" + ELSEWHERE;
            case "first_value", "last_value", "nth_value" ->
                "(a view may use lag, sma, pct_change and aggregates); use first(), last() or lag()";
            default -> "(it depends on every earlier row)" + ELSEWHERE;
        };
        if (reason != null) {
            throw refusals.because(function.name() + "() is not supported " + reason);
        }
    }

    /** The one window of a query, and so the one way in which all its calls arrange the rows, if it has any. */
    static Plan.@Nullable Window only(List<Plan.Window> windows, Refusals refusals) {
        if (windows.size() > 1) {
            throw refusals.because(
                    "every window must PARTITION BY the same column (the key) or none, and ORDER BY the view's time");
        }
        return windows.isEmpty() ? null : windows.getFirst();
    }

    /** How far back the calls read. It refuses one whose frame has no fixed start, or ends after the current row. */
    static Reach reach(List<Plan.Window> windows, Refusals refusals) {
        return windows.stream()
                .flatMap(window -> window.calls().stream())
                .map(call -> reach(call, refusals))
                .reduce(Reach.NONE, Reach::max);
    }

    /** The nanoseconds of a LOOKBACK option. */
    static long lookBack(@Nullable StringLiteral text) {
        if (text == null) {
            return 0;
        }
        try {
            Interval span = Interval.parse(text.value());
            if (span.months() < 0 || span.days() < 0 || span.nanos() < 0) {
                throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "'" + text.value() + "' is negative");
            }
            return Reach.longest(span);
        } catch (SqlException e) {
            throw e.within("LOOKBACK takes a time span such as '120 days'").at(text.at());
        }
    }

    private static Reach reach(WindowCall call, Refusals refusals) {
        boolean isShift = call.operation() instanceof WindowOperation.NthValue;
        if (call.frame().isUnboundedBefore()) {
            throw refusals.because(
                    isShift
                            ? "lag() with IGNORE NULLS is not supported (it may read every earlier row)" + ELSEWHERE
                            : "a window without a frame, or from UNBOUNDED PRECEDING, is not supported (it reads every"
                                    + " earlier row); give it ROWS n PRECEDING or RANGE '5 days' PRECEDING");
        }
        if (call.frame().readsLaterRows()) {
            String what = isShift ? "lag() with a negative distance" : "FOLLOWING";
            throw refusals.because(what + " is not supported (it reads later rows)" + ELSEWHERE);
        }
        if (call.frame() instanceof Frame.Range(Frame.Edge.Offset start, var _)
                && start.distance() instanceof Interval span
                && span.months() != 0) {
            throw refusals.because("a RANGE of months is not supported (it is no fixed distance); give it in days");
        }
        return Reach.of(call.frame());
    }
}
