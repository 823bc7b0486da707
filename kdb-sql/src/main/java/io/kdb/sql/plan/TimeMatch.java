package io.kdb.sql.plan;

import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.time.Interval;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Which right rows a {@link Plan.TimeJoin} takes for a left row, and what it makes of them. Their keys are equal, and a
 * row with a NULL key or time matches nothing.
 *
 * @param sequence a LONG column of the right side that orders the rows of one key and time
 */
public record TimeMatch(Side left, Side right, Variable sequence, Reach reach) {
    /** The columns of one input that the match reads. */
    public record Side(List<Variable> keys, Variable time) {}

    /** How far from a left row's time its right rows are. */
    public sealed interface Reach {}

    /** The last row at or, if strict, before the time, and no more than {@code toleranceNanos} before it. */
    public record Last(boolean strict, long toleranceNanos) implements Reach {
        public static final long ANY_AGE = Long.MAX_VALUE;
    }

    /**
     * Aggregates of the rows from {@code fromNanos} to {@code toNanos} after the time, both included.
     *
     * @param prevailing whether a window without a row at its very start also has the last row before it
     */
    public record Window(long fromNanos, long toNanos, boolean prevailing, List<AggregateCall> calls)
            implements Reach {}

    /** The same match without the aggregates that nothing reads. */
    public TimeMatch keeping(Set<Variable> wanted) {
        return mapCalls(calls ->
                calls.stream().filter(call -> wanted.contains(call.result())).toList());
    }

    TimeMatch mapCalls(UnaryOperator<List<AggregateCall>> change) {
        return reach instanceof Window(long from, long to, boolean prevailing, List<AggregateCall> calls)
                ? new TimeMatch(left, right, sequence, new Window(from, to, prevailing, change.apply(calls)))
                : this;
    }

    /** The columns that the join adds to a left row. */
    public List<Variable> added(Plan rightInput) {
        return switch (reach) {
            case Last _ -> rightInput.outputs();
            case Window window ->
                window.calls().stream().map(AggregateCall::result).toList();
        };
    }

    /** The right side's columns that the aggregates read. */
    public List<Variable> aggregated() {
        Set<Variable> read = new LinkedHashSet<>();
        for (AggregateCall call : reach instanceof Window window ? window.calls() : List.<AggregateCall>of()) {
            call.arguments().forEach(argument -> Exprs.collectVariables(argument, read));
            Exprs.collectVariables(call.filter(), read);
        }
        return List.copyOf(read);
    }

    List<Variable> reads() {
        return Stream.of(left.keys, right.keys, List.of(left.time, right.time, sequence), aggregated())
                .flatMap(List::stream)
                .toList();
    }

    String describe() {
        String on = left.keys.isEmpty() ? "" : " on " + ExprText.list(left.keys);
        return switch (reach) {
            case Last(boolean strict, long tolerance) ->
                (strict ? "lt join" : "asof join")
                        + on
                        + (tolerance == Last.ANY_AGE ? "" : ", tolerance " + Interval.ofNanos(tolerance));
            case Window(long from, long to, boolean prevailing, List<AggregateCall> calls) ->
                "window join" + on + ", from " + Interval.ofNanos(from) + " to " + Interval.ofNanos(to)
                        + (prevailing ? " and the prevailing row" : "") + ": "
                        + ExprText.list(
                                calls.stream().map(AggregateCall::result).toList());
        };
    }
}
