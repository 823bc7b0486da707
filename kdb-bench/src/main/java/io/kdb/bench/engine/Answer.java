package io.kdb.bench.engine;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A query's rows in a form common to all engines: a value is a Long, a Double, a String, an Instant or null. */
public record Answer(List<List<@Nullable Object>> rows) {
    public static final Answer NONE = new Answer(List.of());

    /** Engines add doubles in different orders. This allows for that over some hundred million terms. */
    private static final double RELATIVE_TOLERANCE = 1e-9;

    /** The whole number in a column of the first row; 0 if it is NULL or there is no row. */
    public long number(int column) {
        return !rows.isEmpty() && rows.getFirst().get(column) instanceof Long value ? value : 0;
    }

    /** The same rows in an order that depends on their values alone. */
    public Answer sorted() {
        return new Answer(
                rows.stream().sorted(Comparator.comparing(Object::toString)).toList());
    }

    /** Describes the first difference from another answer. */
    public Optional<String> differenceFrom(Answer other) {
        if (rows.size() != other.rows.size()) {
            return Optional.of(rows.size() + " rows against " + other.rows.size());
        }
        for (int row = 0; row < rows.size(); row++) {
            if (!sameRow(rows.get(row), other.rows.get(row))) {
                return Optional.of("row " + (row + 1) + " is " + rows.get(row) + " against " + other.rows.get(row));
            }
        }
        return Optional.empty();
    }

    private static boolean sameRow(List<@Nullable Object> left, List<@Nullable Object> right) {
        if (left.size() != right.size()) {
            return false;
        }
        for (int column = 0; column < left.size(); column++) {
            if (!sameValue(left.get(column), right.get(column))) {
                return false;
            }
        }
        return true;
    }

    private static boolean sameValue(@Nullable Object left, @Nullable Object right) {
        if (left instanceof Double a && right instanceof Double b) {
            return Math.abs(a - b) <= RELATIVE_TOLERANCE * Math.min(Math.abs(a), Math.abs(b));
        }
        return Objects.equals(left, right);
    }
}
