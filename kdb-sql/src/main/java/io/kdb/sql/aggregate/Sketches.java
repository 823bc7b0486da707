package io.kdb.sql.aggregate;

import io.kdb.sql.expr.Expr;
import io.kdb.store.column.DataType;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The aggregates that give their {@link Sketch} as a value, and those that merge such values. */
final class Sketches {
    private static final String STATE = "_state";

    static final List<AggregateFunction> ALL = List.of(
            declare(
                    "approx_count_distinct_state",
                    "value",
                    "The sketch behind approx_count_distinct, as a STRING that a view or a table can hold.",
                    at -> at.aggregate(
                            storing(
                                    at.function().name(),
                                    distinct(at.taking(1).argument(0).type())),
                            at.argument(0))),
            declare(
                    "approx_count_distinct_merge",
                    "sketch",
                    "approx_count_distinct of all the values in the sketches.",
                    at -> merge(at.taking(1), DataType.LONG, distinct(DataType.LONG), HyperLogLog::estimate)),
            declare(
                    "approx_count_distinct_merge_state",
                    "sketch",
                    "One sketch of all the values in the sketches.",
                    at -> merge(at.taking(1), DataType.STRING, distinct(DataType.LONG), SketchText::write)),
            declare(
                    "approx_percentile_state",
                    "number[, digits]",
                    "The sketch behind approx_percentile, as a STRING that a view or a table can hold.",
                    Sketches::percentileState),
            declare(
                    "approx_percentile_merge",
                    "sketch, fraction",
                    "approx_percentile of all the values in the sketches.",
                    Sketches::percentileMerge),
            declare(
                    "approx_percentile_merge_state",
                    "sketch",
                    "One sketch of all the values in the sketches.",
                    at -> merge(at.taking(1), DataType.STRING, Distribution::ofSketches, SketchText::write)));

    /** What an aggregation makes of its rows, whatever it gives in the end. */
    private record Kind(SketchText format, int precision, boolean readsSketches) {
        static @Nullable Kind of(Aggregation aggregation) {
            return aggregation.accumulators().get() instanceof Summaries<?> summaries
                            && summaries.empty() instanceof Sketch<?> sketch
                    ? new Kind(sketch.format(), sketch.precision(), summaries.readsSketches())
                    : null;
        }
    }

    private Sketches() {}

    /** See {@link RollUps#over}. */
    static @Nullable Aggregation over(Aggregation parts, Aggregation whole) {
        return givesSketch(parts) instanceof Kind kind && kind.equals(Kind.of(whole))
                ? Summaries.aggregation(
                        whole.name() + " of sketches",
                        whole.type(),
                        () -> ((Summaries<?>) whole.accumulators().get()).readingSketches())
                : null;
    }

    /** See {@link RollUps#continues}. */
    static boolean continues(Aggregation outer, Aggregation inner) {
        return givesSketch(outer) instanceof Kind merged
                && givesSketch(inner) instanceof Kind made
                && merged.readsSketches
                && merged.format == made.format;
    }

    private static @Nullable Kind givesSketch(Aggregation aggregation) {
        return aggregation.name().contains(STATE) ? Kind.of(aggregation) : null;
    }

    private static AggregateFunction declare(
            String name, String parameters, String help, Function<AggregateSite, Expr> definition) {
        return new AggregateFunction(name, parameters, help, false, definition);
    }

    private static Supplier<HyperLogLog> distinct(DataType type) {
        return () -> new HyperLogLog(type);
    }

    private static Expr percentileState(AggregateSite at) {
        int digits = at.arguments().size() == 2 ? Percentiles.digits(at, 1) : Percentiles.USUAL_DIGITS;
        Expr number = (at.arguments().size() == 2 ? at : at.taking(1)).real(0);
        String name = at.function().name() + " to " + digits + " digits";
        return at.aggregate(storing(name, () -> new Distribution(digits)), number);
    }

    private static Expr percentileMerge(AggregateSite at) {
        double fraction = Percentiles.fraction(at.taking(2), 1);
        return merge(
                at,
                at.function().name() + " " + fraction,
                DataType.DOUBLE,
                Distribution::ofSketches,
                values -> values.percentile(fraction));
    }

    private static <S extends Sketch<S>> Aggregation storing(String name, Supplier<S> empty) {
        return Summaries.aggregation(
                name, DataType.STRING, () -> new Summaries<>(DataType.STRING, empty, SketchText::write));
    }

    private static <S extends Sketch<S>> Expr merge(
            AggregateSite at, DataType type, Supplier<S> empty, Function<S, @Nullable Object> finish) {
        return merge(at, at.function().name(), type, empty, finish);
    }

    private static <S extends Sketch<S>> Expr merge(
            AggregateSite at, String name, DataType type, Supplier<S> empty, Function<S, @Nullable Object> finish) {
        Expr sketch = at.argument(0);
        if (!sketch.type().isText() && !sketch.type().equals(DataType.NULL)) {
            throw at.mismatch("a sketch, which is a STRING");
        }
        return at.aggregate(
                Summaries.aggregation(name, type, () -> new Summaries<>(type, empty, finish).readingSketches()),
                at.cast(sketch, DataType.STRING));
    }
}
