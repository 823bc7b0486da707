package io.kdb.sql.aggregate;

import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One replaceable value of any type for each group, NULL at first. */
final class Slots {
    private final DataType.Form form;
    private long[] longs = {};
    private double[] doubles = {};
    private @Nullable Object[] objects = {};
    private boolean[] nulls = {};
    private long objectBytes;

    Slots(DataType type) {
        form = type.form();
    }

    void resize(int groups) {
        int before = nulls.length;
        nulls = Arrays.copyOf(nulls, groups);
        Arrays.fill(nulls, before, groups, true);
        switch (form) {
            case LONG -> longs = Arrays.copyOf(longs, groups);
            case DOUBLE -> doubles = Arrays.copyOf(doubles, groups);
            case TEXT, OBJECT -> objects = Arrays.copyOf(objects, groups);
        }
    }

    void clear(int groups) {
        Arrays.fill(nulls, 0, groups, true);
        Arrays.fill(objects, null);
        objectBytes = 0;
    }

    void set(int group, Vector source, int row) {
        boolean isNull = source.isNull(row);
        nulls[group] = isNull;
        switch (form) {
            case LONG -> longs[group] = isNull ? 0 : source.getLong(row);
            case DOUBLE -> doubles[group] = isNull ? 0 : source.getDouble(row);
            case TEXT, OBJECT -> {
                Object value = source.get(row);
                objectBytes += Values.heapBytes(value) - Values.heapBytes(objects[group]);
                objects[group] = value;
            }
        }
    }

    /** Sets the values of some rows, one after another, each in its own group. */
    void setAll(int[] groups, FlatVector source, int[] rows, int count) {
        if (source instanceof DoubleVector(double[] values, boolean[] marks) && marks == null) {
            for (int i = 0; i < count; i++) {
                doubles[groups[rows[i]]] = values[rows[i]];
                nulls[groups[rows[i]]] = false;
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            set(groups[rows[i]], source, rows[i]);
        }
    }

    /** Sets the values of consecutive groups to those of some rows. */
    void setFrom(int firstGroup, Vector source, int[] rows, int count) {
        if (form == DataType.Form.DOUBLE && source instanceof PackedVector packed) {
            packed.gatherDoubles(rows, count, doubles, firstGroup);
            Arrays.fill(nulls, firstGroup, firstGroup + count, false);
            return;
        }
        for (int i = 0; i < count; i++) {
            set(firstGroup + i, source, rows[i]);
        }
    }

    boolean isNull(int group) {
        return nulls[group];
    }

    /** A number, as {@link Values#ordered} gives it. */
    long ordered(int group) {
        return form == DataType.Form.LONG ? longs[group] : Values.orderedBits(doubles[group]);
    }

    Object object(int group) {
        return Objects.requireNonNull(objects[group]);
    }

    FlatVector vector(int groups) {
        return switch (form) {
            case LONG -> new LongVector(longs, Values.marksIfAny(nulls, groups));
            case DOUBLE -> new DoubleVector(doubles, Values.marksIfAny(nulls, groups));
            case TEXT, OBJECT -> new ObjectVector(objects);
        };
    }

    long bytes() {
        return (Long.BYTES + 1L) * nulls.length + objectBytes;
    }
}
