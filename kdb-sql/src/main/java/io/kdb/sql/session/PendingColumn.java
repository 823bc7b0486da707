package io.kdb.sql.session;

import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One column of the rows that an appender has not handed over yet. A value is NULL until it is set. */
final class PendingColumn {
    private final DataType.Form form;
    private final long[] longs;
    private final double[] doubles;
    private final @Nullable Object[] objects;
    private final boolean[] nulls;

    PendingColumn(DataType type, int capacity) {
        form = type.form();
        longs = new long[form == DataType.Form.LONG ? capacity : 0];
        doubles = new double[form == DataType.Form.DOUBLE ? capacity : 0];
        objects = new Object[longs.length + doubles.length == 0 ? capacity : 0];
        nulls = new boolean[capacity];
        Arrays.fill(nulls, true);
    }

    void setLong(int row, long value) {
        longs[row] = value;
        nulls[row] = false;
    }

    void setDouble(int row, double value) {
        doubles[row] = value;
        nulls[row] = false;
    }

    void set(int row, @Nullable Object value) {
        nulls[row] = value == null;
        switch (form) {
            case LONG -> longs[row] = value == null ? 0 : (Long) value;
            case DOUBLE -> doubles[row] = value == null ? 0 : (Double) value;
            case TEXT, OBJECT -> objects[row] = value;
        }
    }

    Vector vector(int rows) {
        return switch (form) {
            case LONG -> new LongVector(longs, Values.marksIfAny(nulls, rows));
            case DOUBLE -> new DoubleVector(doubles, Values.marksIfAny(nulls, rows));
            case TEXT, OBJECT -> new ObjectVector(objects);
        };
    }

    /** Makes the first rows NULL again. */
    void clear(int rows) {
        Arrays.fill(nulls, 0, rows, true);
        Arrays.fill(objects, 0, Math.min(rows, objects.length), null);
    }
}
