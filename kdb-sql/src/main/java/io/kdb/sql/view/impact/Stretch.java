package io.kdb.sql.view.impact;

import io.kdb.sql.expr.Variable;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Vector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers the values of some rows into one area. */
final class Stretch {
    /** A column with more values than this is taken to hold anything. */
    private static final int MAX_VALUES = 1_000;

    private final List<Variable> columns;

    /** For each column; absent once it may hold anything. */
    private final @Nullable Seen[] seen;

    /** The values of a text or an integer, or the ends of a time. */
    private static final class Seen {
        final Set<@Nullable Object> values = new HashSet<>();
        final SeenSymbols symbols = new SeenSymbols();
        long first = Long.MAX_VALUE;
        long last = Long.MIN_VALUE;

        /** False if no bound holds the values any more. */
        boolean add(DataType type, Vector column, int row) {
            if (!type.equals(DataType.TIMESTAMP)) {
                if (symbols.mayBeNew(column, row)) {
                    values.add(column.get(row));
                }
                return values.size() <= MAX_VALUES;
            }
            if (column.isNull(row)) {
                return false;
            }
            first = Math.min(first, column.getLong(row));
            last = Math.max(last, column.getLong(row));
            return true;
        }
    }

    /** @param columns of types that {@link #suits} */
    Stretch(List<Variable> columns) {
        this.columns = columns;
        seen = new Seen[columns.size()];
        Arrays.setAll(seen, _ -> new Seen());
    }

    static boolean suits(DataType type) {
        return Bound.OneOf.suits(type) || type.equals(DataType.TIMESTAMP);
    }

    /** @param vectors one for each column, or null where its value is not known */
    void add(@Nullable Vector[] vectors, int row) {
        for (int i = 0; i < seen.length; i++) {
            if (seen[i] instanceof Seen column
                    && !(vectors[i] instanceof Vector vector
                            && column.add(columns.get(i).type(), vector, row))) {
                seen[i] = null;
            }
        }
    }

    Area area() {
        Map<Variable, Bound> bounds = new HashMap<>();
        for (int i = 0; i < seen.length; i++) {
            if (seen[i] instanceof Seen column) {
                bounds.put(
                        columns.get(i),
                        column.values.isEmpty()
                                ? new Bound.Times(column.first, column.last)
                                : new Bound.OneOf(column.values));
            }
        }
        return new Area(bounds);
    }
}
