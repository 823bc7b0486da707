package io.kdb.sql.eval;

import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import org.jspecify.annotations.Nullable;

/** Puts one vector together from pieces that each cover some of its rows. A later piece overwrites an earlier one. */
final class Mosaic {
    private final DataType.Form form;
    private final VectorBuffer buffer = new VectorBuffer();
    private int size;

    Mosaic(DataType type) {
        form = type.form();
    }

    void begin(int rows) {
        size = rows;
    }

    /** Gives the selected rows the values of a piece, which has one for each. */
    void place(Vector piece, Selection selection) {
        int[] rows = selection.rows;
        int count = selection.count;
        switch (piece.flat(count)) {
            case LongVector(long[] values, boolean[] nulls) -> {
                long[] out = buffer.longs(size);
                for (int i = 0; i < count; i++) {
                    out[rows[i]] = values[i];
                }
                placeNulls(nulls, selection);
            }
            case DoubleVector(double[] values, boolean[] nulls) -> {
                double[] out = buffer.doubles(size);
                for (int i = 0; i < count; i++) {
                    out[rows[i]] = values[i];
                }
                placeNulls(nulls, selection);
            }
            case FlatVector objects -> {
                @Nullable Object[] out = buffer.objects(size);
                for (int i = 0; i < count; i++) {
                    out[rows[i]] = objects.get(i);
                }
            }
        }
    }

    /** The vector, once every row has been placed. */
    Vector finish() {
        return switch (form) {
            case LONG -> new LongVector(buffer.longs(size), nulls());
            case DOUBLE -> new DoubleVector(buffer.doubles(size), nulls());
            case TEXT, OBJECT -> new ObjectVector(buffer.objects(size));
        };
    }

    private void placeNulls(boolean @Nullable [] nulls, Selection selection) {
        boolean[] out = buffer.nulls(size);
        for (int i = 0; i < selection.count; i++) {
            out[selection.rows[i]] = nulls != null && nulls[i];
        }
    }

    private boolean @Nullable [] nulls() {
        return Values.marksIfAny(buffer.nulls(size), size);
    }
}
