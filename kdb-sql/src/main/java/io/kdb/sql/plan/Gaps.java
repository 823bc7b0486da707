package io.kdb.sql.plan;

import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.time.Buckets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a {@link Plan.Fill} gives every key every bucket.
 *
 * @param buckets the buckets, given the start of the first one that has a row
 * @param from a time in the first bucket, or {@code null} to start with the first row
 * @param to the time before which the last bucket starts, or {@code null} to end with the last row
 */
public record Gaps(
        Variable bucket,
        List<Variable> keys,
        List<Filled> columns,
        LongFunction<Buckets> buckets,
        @Nullable Long from,
        @Nullable Long to) {
    /** A column, and what it shows where its key has no row. */
    public record Filled(Variable column, Method method) {}

    /** A way to fill. */
    public sealed interface Method {}

    public record Constant(Literal value) implements Method {}

    /** What a column of the same type had in the key's last row. */
    public record Previous(Variable source) implements Method {}

    /** The point in time on the line between the key's rows before and after. */
    public record Linear() implements Method {}

    /** The bucket and the keys. The filled rows come in their ascending order. */
    public List<Variable> order() {
        return Stream.concat(Stream.of(bucket), keys.stream()).toList();
    }

    public List<Variable> outputs() {
        return Stream.concat(order().stream(), columns.stream().map(Filled::column))
                .toList();
    }

    /** Whether the rows of one key do not depend on which other keys there are. */
    public boolean keysAreIndependent() {
        return from != null && to != null && !keys.isEmpty();
    }

    /** The same way to fill, in the buckets from one time to just before another. */
    public Gaps between(long first, long end) {
        return new Gaps(bucket, keys, columns, buckets, first, end);
    }

    /** Whether some column is filled in a certain way. */
    public boolean uses(Class<? extends Method> method) {
        return columns.stream().map(Filled::method).anyMatch(method::isInstance);
    }

    List<Variable> reads() {
        List<Variable> reads = new ArrayList<>(outputs());
        for (Filled filled : columns) {
            if (filled.method instanceof Previous(Variable source)) {
                reads.add(source);
            }
        }
        return reads;
    }

    String describe() {
        return columns.stream()
                .map(filled -> switch (filled.method) {
                    case Constant(Literal value) -> ExprText.of(value);
                    case Previous(Variable source) -> "previous " + source;
                    case Linear _ -> "linear";
                })
                .collect(Collectors.joining(", ", "fill the gaps" + (columns.isEmpty() ? "" : " with "), ""));
    }
}
