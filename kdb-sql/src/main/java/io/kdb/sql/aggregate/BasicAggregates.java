package io.kdb.sql.aggregate;

import io.kdb.sql.expr.Expr;
import io.kdb.store.column.DataType;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Counts, sums, extremes, and the means that are made of them. */
public final class BasicAggregates {
    public static final Aggregation COUNT =
            new Aggregation("count", DataType.LONG, List.of(DataType.LONG), Count::ofRows);
    public static final Aggregation DOUBLE_SUM =
            new Aggregation("sum", DataType.DOUBLE, DoubleSum.STATE, DoubleSum::new);
    /** The same, from block summaries and packed integers. */
    public static final Aggregation PACKED_SUM =
            new Aggregation("packed_sum", DataType.DOUBLE, DoubleSum.STATE, PackedSum::new);
    /** {@code sum(a * b)} of two doubles, without making the products. */
    public static final Aggregation SUM_OF_PRODUCTS =
            new Aggregation("sum_of_products", DataType.DOUBLE, DoubleSum.STATE, SumOfProducts::new);

    public static final Aggregation LONG_SUM =
            new Aggregation("sum", DataType.LONG, List.of(DataType.LONG), LongSum::new);

    static final List<AggregateFunction> ALL = List.of(
            unordered(
                    "count",
                    "* | value",
                    "The number of rows, or of values that are not NULL.",
                    BasicAggregates::count),
            unordered(
                    "sum",
                    "number",
                    "The sum; exact for integers and decimals.",
                    at -> sum(at, at.taking(1).number(0))),
            unordered("avg", "number", "The mean.", BasicAggregates::avg),
            unordered("min", "value", "The least value.", at -> extreme(at, false)),
            unordered("max", "value", "The greatest value.", at -> extreme(at, true)),
            unordered("bool_and", "condition", "Whether all that are not NULL are true.", at -> logical(at, false)),
            unordered("bool_or", "condition", "Whether any is true.", at -> logical(at, true)),
            unordered("vwap", "price, quantity", "sum(price * quantity) / sum(quantity).", BasicAggregates::vwap));

    private BasicAggregates() {}

    private static AggregateFunction unordered(
            String name, String parameters, String help, Function<AggregateSite, Expr> definition) {
        return new AggregateFunction(name, parameters, help, false, definition);
    }

    private static Expr count(AggregateSite at) {
        return at.arguments().isEmpty()
                ? at.aggregate(COUNT)
                : at.aggregate(COUNT, at.taking(1).argument(0));
    }

    private static Expr sum(AggregateSite at, Expr number) {
        if (number.type().kind() == DataType.Kind.DECIMAL) {
            DataType type = DataType.decimal(
                    DataType.MAX_DECIMAL_PRECISION, number.type().scale());
            return at.aggregate(new Aggregation("sum", type, List.of(type), ObjectFold::decimalSum), number);
        }
        return at.aggregate(number.type().isInteger() ? LONG_SUM : DOUBLE_SUM, number);
    }

    private static Expr avg(AggregateSite at) {
        Expr number = at.taking(1).number(0);
        return at.call("/", sum(at, divisible(at, number)), at.aggregate(COUNT, number));
    }

    private static Expr vwap(AggregateSite at) {
        Expr price = divisible(at, at.taking(2).number(0));
        Expr quantity = at.number(1);
        return at.call("/", sum(at, at.call("*", price, quantity)), sum(at, quantity));
    }

    /** A mean of integers has a fraction, and must not overflow where their sum would. */
    private static Expr divisible(AggregateSite at, Expr number) {
        return number.type().isInteger() ? at.cast(number, DataType.DOUBLE) : number;
    }

    private static Expr logical(AggregateSite at, boolean any) {
        Expr condition = at.taking(1).argument(0);
        if (!condition.type().equals(DataType.BOOLEAN) && !condition.type().equals(DataType.NULL)) {
            throw at.mismatch("a BOOLEAN");
        }
        return at.aggregate(extreme(DataType.BOOLEAN, any), at.cast(condition, DataType.BOOLEAN));
    }

    private static Expr extreme(AggregateSite at, boolean greatest) {
        Expr value = at.taking(1).argument(0);
        return at.aggregate(extreme(value.type(), greatest), value);
    }

    /** {@code max} or {@code min}. */
    public static Aggregation extreme(DataType type, boolean greatest) {
        Supplier<Accumulator> accumulators = switch (type.form()) {
            case LONG -> () -> new NumberExtreme(false, greatest);
            case DOUBLE -> () -> new NumberExtreme(true, greatest);
            case TEXT, OBJECT -> () -> ObjectFold.extreme(greatest);
        };
        return new Aggregation(greatest ? "max" : "min", type, List.of(type), accumulators);
    }
}
