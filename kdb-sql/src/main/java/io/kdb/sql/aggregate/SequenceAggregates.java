package io.kdb.sql.aggregate;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.function.ArrayExpressions;
import io.kdb.sql.function.ArrayValue;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.LongVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The aggregates that read a group's rows in order. They hold the rows, since a late one may fall anywhere. */
final class SequenceAggregates {
    static final List<AggregateFunction> ALL = List.of(
            new AggregateFunction(
                    "string_agg",
                    "text[, separator]",
                    "The texts in order, joined by the separator or by a comma.",
                    true,
                    SequenceAggregates::joined),
            new AggregateFunction(
                    "array_agg",
                    "value",
                    "The values in order, NULLs too, as an array.",
                    true,
                    SequenceAggregates::listed),
            new AggregateFunction(
                    "twap",
                    "price, time",
                    "The mean price, weighted by the time until the next row; unweighted if no time passes.",
                    true,
                    SequenceAggregates::twap));

    private SequenceAggregates() {}

    private static Expr joined(AggregateSite at) {
        Expr separator = at.arguments().size() == 1
                ? new Literal(",", DataType.STRING)
                : text(at, at.taking(2).argument(1));
        List<Expr> columns = List.of(
                text(at, at.argument(0)),
                separator,
                at.order().get(0),
                at.order().get(1));
        return at.overRows("string_agg", DataType.STRING, columns, 2, SequenceAggregates::join, null);
    }

    private static Expr listed(AggregateSite at) {
        DataType type = ArrayExpressions.typeFor(at.taking(1).argument(0).type());
        List<Expr> columns = List.of(
                at.cast(at.argument(0), type.element()),
                at.order().get(0),
                at.order().get(1));
        return at.overRows("array_agg", type, columns, 1, SequenceAggregates::list, null);
    }

    private static @Nullable ArrayValue list(Batch rows) {
        List<@Nullable Object> values = new ArrayList<>(rows.size());
        for (int row = 0; row < rows.size(); row++) {
            values.add(rows.column(0).get(row));
        }
        return values.isEmpty() ? null : ArrayValue.of(values);
    }

    private static Expr text(AggregateSite at, Expr value) {
        return value.type().isText() ? value : at.cast(value, DataType.STRING);
    }

    private static @Nullable String join(Batch rows) {
        StringBuilder joined = null;
        for (int row = 0; row < rows.size(); row++) {
            if (rows.column(0).get(row) instanceof String text) {
                joined = joined == null
                        ? new StringBuilder()
                        : joined.append(
                                Objects.requireNonNullElse(rows.column(1).get(row), ""));
                joined.append(text);
            }
        }
        return joined == null ? null : joined.toString();
    }

    private static Expr twap(AggregateSite at) {
        Expr time = at.taking(2).argument(1);
        if (!time.type().equals(DataType.TIMESTAMP)) {
            throw at.mismatch("a number and a TIMESTAMP");
        }
        List<Expr> columns = Stream.of(time, at.order().get(0), at.order().get(1))
                .distinct()
                .collect(Collectors.toCollection(ArrayList::new));
        columns.addFirst(at.real(0));
        return at.overRows("twap", DataType.DOUBLE, columns, 1, SequenceAggregates::timeWeighted, SlidingTwap::new);
    }

    /** A row without a price ends the span of the one before it, and its own span counts for nothing. */
    private static @Nullable Double timeWeighted(Batch rows) {
        DoubleVector prices = rows.column(0).doubles(rows.size());
        LongVector times = rows.column(1).longs(rows.size());
        // NULL times sort last.
        int timed = (int) IntStream.range(0, rows.size())
                .filter(row -> !times.isNull(row))
                .count();
        int[] priced =
                IntStream.range(0, timed).filter(row -> !prices.isNull(row)).toArray();
        if (priced.length == 0) {
            return null;
        }
        IntToDoubleFunction weight = row -> row + 1 < timed ? elapsed(times, row, row + 1) : 0;
        double span = Arrays.stream(priced).mapToDouble(weight).sum();
        if (span == 0) {
            return Arrays.stream(priced).mapToDouble(prices::getDouble).sum() / priced.length;
        }
        return Arrays.stream(priced)
                        .filter(row -> row + 1 < timed)
                        .mapToDouble(row -> prices.getDouble(row) * weight.applyAsDouble(row))
                        .sum()
                / span;
    }

    private static double elapsed(LongVector times, int from, int to) {
        return elapsed(times.getLong(from), times.getLong(to));
    }

    /** Times more than 292 years apart wrap around when subtracted. */
    static double elapsed(long from, long to) {
        long nanos = to - from;
        return nanos < 0 ? nanos + 0x1p64 : (double) nanos;
    }
}
