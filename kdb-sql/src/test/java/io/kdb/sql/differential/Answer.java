package io.kdb.sql.differential;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** The rows of a result, with values in classes that both engines' can be brought to. */
record Answer(List<List<Object>> rows) {
    private static final double TOLERANCE = 1e-9;

    static Object plain(Object value, Type type) {
        return switch (value) {
            case null -> null;
            case Number number when type == Type.ROUNDED || type == Type.DOUBLE -> number.doubleValue() + 0.0;
            case Number number -> new BigDecimal(number.toString()).stripTrailingZeros();
            case LocalDateTime time -> time.toInstant(ZoneOffset.UTC);
            default -> value;
        };
    }

    /** The first difference from the expected answer, if there is one. */
    Optional<String> difference(Answer expected, Query query) {
        List<List<Object>> found = inOrder(query);
        List<List<Object>> wanted = expected.inOrder(query);
        for (int row = 0; row < Math.max(found.size(), wanted.size()); row++) {
            List<Object> ours = row < found.size() ? found.get(row) : List.of();
            List<Object> theirs = row < wanted.size() ? wanted.get(row) : List.of();
            if (ours.size() != theirs.size() || !matches(ours, theirs, query)) {
                return Optional.of("row %d is %s of %d rows in KDB, and %s of %d in DuckDB"
                        .formatted(row + 1, ours, found.size(), theirs, wanted.size()));
            }
        }
        return Optional.empty();
    }

    private static boolean matches(List<Object> ours, List<Object> theirs, Query query) {
        return IntStream.range(0, ours.size())
                .allMatch(i -> Objects.equals(ours.get(i), theirs.get(i))
                        || (query.columns().get(i).type() == Type.ROUNDED
                                && ours.get(i) instanceof Double a
                                && theirs.get(i) instanceof Double b
                                && Math.abs(a - b) <= TOLERANCE * Math.max(1, Math.abs(b))));
    }

    /** Rows without a fixed order are sorted, by their exact columns first. */
    private List<List<Object>> inOrder(Query query) {
        if (query.ordered()) {
            return rows;
        }
        Comparator<List<Object>> exact = (_, _) -> 0;
        Comparator<List<Object>> rounded = (_, _) -> 0;
        for (int i = 0; i < query.columns().size(); i++) {
            int column = i;
            if (query.columns().get(i).type() == Type.ROUNDED) {
                rounded = rounded.thenComparingDouble(
                        row -> row.get(column) instanceof Double value ? Math.rint(value * 1e5) + 0.0 : Double.NaN);
            } else {
                exact = exact.thenComparing(row -> String.valueOf(row.get(column)));
            }
        }
        return rows.stream().sorted(exact.thenComparing(rounded)).toList();
    }
}
