package io.kdb.sql.window;

import io.kdb.sql.aggregate.Aggregation;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.store.column.DataType;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What a window's calls need to have held for each row, and which kernel computes each from that. */
public final class WindowLayout {
    /** A number that changes between rows that do not tie. The stream adds it as the last held column. */
    static final Variable PEERS = new Variable("$peers", DataType.LONG);

    private static final Literal ONE = new Literal(1L, DataType.LONG);

    private final List<WindowCall> calls;
    private final int passedCount;
    private final List<Expr> held;
    private final Map<Expr, Integer> places = new HashMap<>();
    private final boolean needsPeers;

    /**
     * Lays out the calls of one window.
     *
     * @param passed the columns that go on beside the results
     * @param order the keys of the window's ORDER BY
     */
    public WindowLayout(List<WindowCall> calls, List<Variable> passed, List<Variable> order) {
        this.calls = calls;
        passedCount = passed.size();
        Set<Expr> all = new LinkedHashSet<>(passed);
        for (WindowCall call : calls) {
            all.addAll(inputs(call));
            if (call.frame() instanceof Frame.Range range) {
                for (Frame.Edge edge : List.of(range.start(), range.end())) {
                    switch (edge) {
                        case Frame.Edge.Unbounded _ -> {}
                        case Frame.Edge.Peers _ -> all.add(PEERS);
                        case Frame.Edge.Offset _ -> all.add(order.getFirst());
                    }
                }
            }
        }
        needsPeers = all.remove(PEERS);
        held = List.copyOf(all);
        held.forEach(value -> places.put(value, places.size()));
    }

    /** The values to compute from each row of the input. */
    public List<Expr> held() {
        return held;
    }

    List<WindowCall> calls() {
        return calls;
    }

    int passedCount() {
        return passedCount;
    }

    boolean needsPeers() {
        return needsPeers;
    }

    int indexOf(Expr value) {
        return value.equals(PEERS) ? held.size() : places.getOrDefault(value, -1);
    }

    /** The columns that a call's kernel takes. A FILTER makes them NULL in the rows that fail it, and adds one more. */
    static List<Expr> inputs(WindowCall call) {
        if (call.operation() instanceof WindowOperation.Ranking ranking) {
            return ranking == WindowOperation.Ranking.ROW_NUMBER ? List.of() : List.of(PEERS);
        }
        if (!isFiltered(call)) {
            return call.arguments();
        }
        return Stream.concat(call.arguments().stream(), Stream.of(ONE))
                .<Expr>map(value -> new Expr.Case(
                        List.of(call.filter()), List.of(value), new Literal(null, value.type()), value.type()))
                .toList();
    }

    static FrameKernel kernel(WindowCall call, Runnable checkCancelled) {
        return switch (call.operation()) {
            case WindowOperation.Ranking ranking ->
                ranking == WindowOperation.Ranking.ROW_NUMBER
                        ? new MovingCount()
                        : new Ranker(ranking == WindowOperation.Ranking.DENSE_RANK);
            case WindowOperation.NthValue nth ->
                new RowPicker(nth, call.result().type());
            case WindowOperation.Smoothing smoothing -> new Smoother(smoothing);
            case WindowOperation.Aggregate(Aggregation aggregation) -> aggregator(aggregation, call, checkCancelled);
        };
    }

    private static FrameKernel aggregator(Aggregation aggregation, WindowCall call, Runnable checkCancelled) {
        if (aggregation.sliding() != null && !isWholePartition(call.frame())) {
            return new SlidingAggregate(
                    aggregation.type(), aggregation.sliding(), call.arguments().size(), checkCancelled);
        }
        boolean filtered = isFiltered(call);
        DataType.Form form = aggregation.type().form();
        boolean primitive = form == DataType.Form.LONG || form == DataType.Form.DOUBLE;
        return switch (aggregation.name()) {
            case "count" -> new MovingCount();
            case String name
            when primitive && name.equals("sum") ->
                form == DataType.Form.LONG ? new MovingLongSum() : new MovingDoubleSum();
            case String name
            when primitive && (name.equals("min") || name.equals("max")) -> new MovingExtreme(name.equals("max"));
            case "first_not_null" -> picker(aggregation, false, true);
            case "last_not_null" -> picker(aggregation, true, true);
            case String name
            when !filtered && (name.equals("first") || name.equals("last")) ->
                picker(aggregation, name.equals("last"), false);
            default ->
                aggregation.hasGrowingState()
                        ? new GrowingState(aggregation, filtered, checkCancelled)
                        : new MergedStates(aggregation, filtered);
        };
    }

    private static FrameKernel picker(Aggregation aggregation, boolean fromEnd, boolean skipNulls) {
        return new RowPicker(
                new WindowOperation.NthValue(aggregation.name(), 1, fromEnd, skipNulls), aggregation.type());
    }

    /** Such a frame never moves, so its rows are best added in bulk. */
    public static boolean isWholePartition(Frame frame) {
        return frame.isUnboundedBefore()
                && switch (frame) {
                    case Frame.Rows rows -> rows.end() >= Frame.Rows.UNBOUNDED;
                    case Frame.Range range -> range.end() instanceof Frame.Edge.Unbounded;
                };
    }

    private static boolean isFiltered(WindowCall call) {
        return !call.filter().equals(Literal.TRUE);
    }
}
