package io.kdb.sql.window;

import io.kdb.store.column.Batch;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the rows of a stream whose values in some columns differ from those of the row before. NULL equals NULL. */
final class Breaks {
    private final int[] columns;
    private final @Nullable Object[] previous;
    private final VectorBuffer marks = new VectorBuffer();
    private final VectorBuffer ordered = new VectorBuffer();
    private final VectorBuffer rows = new VectorBuffer();

    Breaks(int[] columns) {
        this.columns = columns;
        previous = new Object[columns.length];
    }

    /** How many rows of the next batch differ. The first row of the stream may or may not be among them. */
    int find(Batch batch) {
        int size = batch.size();
        boolean atFirst = false;
        boolean[] differs = null;
        for (int i = 0; i < columns.length; i++) {
            Vector column = batch.column(columns[i]);
            atFirst |= differ(previous[i], column.get(0));
            previous[i] = column.get(size - 1);
            if (!column.isConstant()) {
                if (differs == null) {
                    differs = marks.nulls(size);
                    Arrays.fill(differs, 0, size, false);
                }
                mark(column.flat(size), size, differs);
            }
        }
        int[] found = rows.codes(size);
        found[0] = 0;
        int count = atFirst ? 1 : 0;
        for (int row = 1; differs != null && row < size; row++) {
            found[count] = row;
            count += differs[row] ? 1 : 0;
        }
        return count;
    }

    /** One of the rows that were found, which are in order. */
    int row(int index) {
        return rows.codes(0)[index];
    }

    private void mark(FlatVector column, int size, boolean[] differs) {
        switch (column) {
            case LongVector _, DoubleVector _ -> markNumbers(Values.ordered(column, size, ordered), size, differs);
            case SymbolVector(int[] codes, var _) -> {
                for (int row = 1; row < size; row++) {
                    differs[row] |= codes[row] != codes[row - 1];
                }
            }
            case ObjectVector objects -> {
                for (int row = 1; row < size; row++) {
                    differs[row] |= differ(objects.get(row), objects.get(row - 1));
                }
            }
        }
    }

    private static void markNumbers(LongVector numbers, int size, boolean[] differs) {
        long[] values = numbers.values();
        for (int row = 1; row < size; row++) {
            boolean isNull = numbers.isNull(row);
            differs[row] |= isNull != numbers.isNull(row - 1) || (!isNull && values[row] != values[row - 1]);
        }
    }

    private static boolean differ(@Nullable Object left, @Nullable Object right) {
        return (left == null || right == null) ? (left == null) != (right == null) : Values.compare(left, right) != 0;
    }
}
