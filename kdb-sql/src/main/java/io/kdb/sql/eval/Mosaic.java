package io.kdb.sql.eval;

import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Puts one vector together from pieces that each cover some of its rows. A later piece overwrites an earlier one. */
final class Mosaic {
    private final DataType.Form form;
    private final VectorBuffer buffer = new VectorBuffer();
    private int size;

    /** Absent until a piece has a NULL. */
    private boolean @Nullable [] nulls;

    Mosaic(DataType type) {
        form = type.form();
    }

    void begin(int rows) {
        size = rows;
        nulls = null;
    }

    /** Starts with a piece that has a value for every row. */
    void cover(Vector piece) {
        switch (piece.flat(size)) {
            case LongVector longs -> nulls = longs.slice(0, size, buffer).nulls();
            case DoubleVector doubles -> nulls = doubles.slice(0, size, buffer).nulls();
            case FlatVector objects -> {
                @Nullable Object[] out = buffer.objects(size);
                for (int row = 0; row < size; row++) {
                    out[row] = objects.get(row);
                }
            }
        }
    }

    /** Gives the selected rows the values of a piece, which has one for each. */
    void place(Vector piece, Selection selection) {
        int[] rows = selection.rows();
        int count = selection.count();
        switch (piece.flat(count)) {
            case LongVector(long[] values, boolean[] marks) -> {
                long[] out = buffer.longs(size);
                for (int i = 0; i < count; i++) {
                    out[rows[i]] = values[i];
                }
                placeNulls(marks, rows, count);
            }
            case DoubleVector(double[] values, boolean[] marks) -> {
                double[] out = buffer.doubles(size);
                for (int i = 0; i < count; i++) {
                    out[rows[i]] = values[i];
                }
                placeNulls(marks, rows, count);
            }
            case FlatVector objects -> {
                @Nullable Object[] out = buffer.objects(size);
                for (int i = 0; i < count; i++) {
                    out[rows[i]] = objects.get(i);
                }
            }
        }
    }

    /** Narrows a selection of rows that have been placed to those that are NULL. */
    void keepNulls(Selection selection) {
        if (form == DataType.Form.TEXT || form == DataType.Form.OBJECT) {
            @Nullable Object[] objects = buffer.objects(size);
            boolean[] marks = buffer.nulls(size);
            for (int row = 0; row < size; row++) {
                marks[row] = objects[row] == null;
            }
            selection.keepMarked(marks, true);
        } else if (nulls == null) {
            selection.clear();
        } else {
            selection.keepMarked(nulls, true);
        }
    }

    /** The vector, once every row has been placed. */
    Vector finish() {
        boolean[] marks = nulls == null ? null : Values.marksIfAny(nulls, size);
        return switch (form) {
            case LONG -> new LongVector(buffer.longs(size), marks);
            case DOUBLE -> new DoubleVector(buffer.doubles(size), marks);
            case TEXT, OBJECT -> new ObjectVector(buffer.objects(size));
        };
    }

    private void placeNulls(boolean @Nullable [] marks, int[] rows, int count) {
        if (nulls == null && marks != null) {
            nulls = buffer.nulls(size);
            Arrays.fill(nulls, 0, size, false);
        }
        boolean[] out = nulls;
        for (int i = 0; out != null && i < count; i++) {
            out[rows[i]] = marks != null && marks[i];
        }
    }
}
