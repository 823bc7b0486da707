package io.kdb.sql.aggregate;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.function.Placeholder;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The median and the other percentiles, exact and approximate. */
final class Percentiles {
    static final int USUAL_DIGITS = 3;
    static final int MOST_DIGITS = 5;
    private static final String CONTINUOUS =
            "The value at a fraction of the way through the sorted values, interpolated.";
    private static final String DISCRETE = "The least value that at least a fraction of the values do not exceed.";

    static final List<AggregateFunction> ALL = List.of(
            new AggregateFunction(
                    "median",
                    "value",
                    "The middle value, or the mean of the two in the middle.",
                    false,
                    at -> continuous(at.taking(1), 0.5)),
            declare(
                    "percentile_cont",
                    CONTINUOUS + " Also percentile_cont(fraction) WITHIN GROUP (ORDER BY value).",
                    true),
            declare(
                    "percentile_disc",
                    DISCRETE + " Also percentile_disc(fraction) WITHIN GROUP (ORDER BY value).",
                    false),
            declare("quantile_cont", CONTINUOUS, true),
            declare("quantile_disc", DISCRETE, false),
            declare("quantile", DISCRETE, false),
            new AggregateFunction(
                    "approx_percentile",
                    "number, fraction[, digits]",
                    "percentile_disc to 3 significant digits (or 0 to 5), in bounded memory.",
                    false,
                    Percentiles::approximate));

    private Percentiles() {}

    private static AggregateFunction declare(String name, String help, boolean interpolated) {
        return new AggregateFunction(name, "value, fraction", help, false, at -> {
            double fraction = fraction(at.taking(2), 1);
            return interpolated ? continuous(at, fraction) : discrete(at, fraction, false);
        });
    }

    /** The form whose site has the fraction as its only argument. */
    static Expr withinGroup(AggregateSite written, List<Aggregates.OrderKey> keys) {
        String name = written.function().name();
        if (!name.equals("percentile_cont") && !name.equals("percentile_disc")) {
            throw new SqlException(
                    SqlState.WRONG_OBJECT_TYPE, "WITHIN GROUP is only for percentile_cont and percentile_disc");
        }
        if (written.arguments().size() != 1 || keys.size() != 1) {
            throw new SqlException(
                    SqlState.UNDEFINED_FUNCTION, "the form is " + name + "(fraction) WITHIN GROUP (ORDER BY value)");
        }
        double fraction = fraction(written, 0);
        boolean descending = keys.getFirst().descending();
        AggregateSite at = new AggregateSite(
                written.function(),
                List.of(keys.getFirst().value()),
                written.order(),
                written.context(),
                written.collector());
        return name.equals("percentile_cont")
                ? continuous(at, descending ? 1 - fraction : fraction)
                : discrete(at, fraction, descending);
    }

    /** Where the discrete percentile is among some sorted values. */
    static long index(double fraction, long count) {
        return Math.max(1, (long) Math.ceil(fraction * count)) - 1;
    }

    private static Expr continuous(AggregateSite at, double fraction) {
        boolean time = at.argument(0).type().equals(DataType.TIMESTAMP);
        Expr value = time ? at.argument(0) : at.real(0);
        return exact(at, "percentile_cont " + fraction, value, sample -> {
            double place = fraction * (sample.size() - 1);
            double share = place - Math.floor(place);
            long below = sample.select((long) place);
            long above = share == 0 ? below : sample.select((long) place + 1);
            return time
                    ? (Object) betweenTimes(below, above, share)
                    : (Object) between(Values.fromOrderedBits(below), Values.fromOrderedBits(above), share);
        });
    }

    private static double between(double below, double above, double share) {
        double distance = above - below;
        if (below == above || share == 0) {
            return below;
        }
        return Double.isFinite(distance) ? below + share * distance : below * (1 - share) + above * share;
    }

    private static long betweenTimes(long below, long above, double share) {
        BigDecimal start = BigDecimal.valueOf(below);
        return start.add(BigDecimal.valueOf(above).subtract(start).multiply(BigDecimal.valueOf(share)))
                .longValue();
    }

    private static Expr discrete(AggregateSite at, double fraction, boolean descending) {
        Expr value = at.argument(0);
        DataType type = value.type();
        String name = "percentile_disc " + fraction + (descending ? " desc" : "");
        LongUnaryOperator place = count -> descending ? count - 1 - index(fraction, count) : index(fraction, count);
        return switch (type.form()) {
            case LONG -> exact(at, name, value, sample -> sample.select(place.applyAsLong(sample.size())));
            case DOUBLE ->
                exact(
                        at,
                        name,
                        value,
                        sample -> Values.fromOrderedBits(sample.select(place.applyAsLong(sample.size()))));
            case TEXT, OBJECT ->
                at.overRows(
                        name,
                        type,
                        List.of(value),
                        0,
                        rows -> {
                            Vector sorted = rows.column(0);
                            int count = (int) IntStream.range(0, rows.size())
                                    .filter(row -> !sorted.isNull(row))
                                    .count();
                            return count == 0 ? null : sorted.get((int) place.applyAsLong(count));
                        },
                        () -> new SlidingRanks(ranks -> ranks.selectObject(place.applyAsLong(ranks.size()))));
        };
    }

    private static Expr exact(AggregateSite at, String name, Expr value, Function<Ranked, Object> pick) {
        DataType type = value.type();
        Supplier<Accumulator> accumulators =
                () -> new Summaries<>(type, Sample::new, sample -> sample.size() == 0 ? null : pick.apply(sample));
        return at.aggregate(
                Summaries.aggregation(name, type, accumulators).slidingBy(() -> new SlidingRanks(pick::apply)), value);
    }

    private static Expr approximate(AggregateSite at) {
        int digits = at.arguments().size() == 3 ? digits(at, 2) : USUAL_DIGITS;
        double fraction = fraction(at.arguments().size() == 3 ? at : at.taking(2), 1);
        Supplier<Accumulator> accumulators = () ->
                new Summaries<>(DataType.DOUBLE, () -> new Distribution(digits), values -> values.percentile(fraction));
        String name = "approx_percentile " + fraction + " to " + digits + " digits";
        // No value can leave a histogram with its extremes, so a moving frame gets the exact answer.
        Supplier<SlidingState> sliding =
                () -> new SlidingRanks(ranks -> Values.fromOrderedBits(ranks.select(index(fraction, ranks.size()))));
        return at.aggregate(
                Summaries.aggregation(name, DataType.DOUBLE, accumulators).slidingBy(sliding), at.real(0));
    }

    static int digits(AggregateSite at, int index) {
        if (Placeholder.expecting(at.argument(index), DataType.INT) instanceof Literal(Long digits, DataType type)
                && type.isInteger()
                && digits >= 0
                && digits <= MOST_DIGITS) {
            return digits.intValue();
        }
        throw new SqlException(
                SqlState.INVALID_PARAMETER_VALUE,
                "the digits of " + at.function().name() + "() must be a constant from 0 to " + MOST_DIGITS);
    }

    static double fraction(AggregateSite at, int index) {
        if (Placeholder.expecting(at.argument(index), DataType.DOUBLE) instanceof Literal written
                && at.cast(written, DataType.DOUBLE) instanceof Literal(Double fraction, var _)
                && fraction >= 0
                && fraction <= 1) {
            return fraction;
        }
        throw new SqlException(
                SqlState.INVALID_PARAMETER_VALUE,
                "the fraction of " + at.function().name() + "() must be a constant from 0 to 1");
    }
}
