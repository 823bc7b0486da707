package io.kdb.sql.aggregate;

import io.kdb.store.column.DataType;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * The value of the row with the least or greatest key, and of several such rows the earliest. A row, like a state, is
 * the value, the key, the time and the sequence number.
 */
final class KeyedPick implements Accumulator {
    private final boolean greatest;
    private final DataType keyType;
    private final Slots values;
    private final Slots keys;
    private final VectorBuffer buffer = new VectorBuffer();
    private long[] times = {};
    private long[] sequences = {};

    KeyedPick(DataType valueType, DataType keyType, boolean greatest) {
        this.greatest = greatest;
        this.keyType = keyType;
        values = new Slots(valueType);
        keys = new Slots(keyType);
    }

    @Override
    public void resize(int groups) {
        values.resize(groups);
        keys.resize(groups);
        times = Arrays.copyOf(times, groups);
        sequences = Arrays.copyOf(sequences, groups);
    }

    @Override
    public void add(Grouping grouping, Vector[] arguments) {
        int size = grouping.size();
        FlatVector key = arguments[1].flat(size);
        boolean numbers = keyType.form() == DataType.Form.LONG || keyType.form() == DataType.Form.DOUBLE;
        long[] ordered = numbers ? Values.ordered(key, size, buffer).values() : null;
        int[] groups = grouping.groups();
        for (int row = 0; row < size; row++) {
            int group = groups[row];
            if (key.isNull(row)) {
                continue;
            }
            if (!keys.isNull(group)) {
                int order = ordered != null
                        ? Long.compare(ordered[row], keys.ordered(group))
                        : Values.compare(Objects.requireNonNull(key.get(row)), keys.object(group));
                if (order == 0 ? !isEarlier(arguments, row, group) : (order > 0) != greatest) {
                    continue;
                }
            }
            values.set(group, arguments[0], row);
            keys.set(group, key, row);
            times[group] = arguments[2].getLong(row);
            sequences[group] = arguments[3].getLong(row);
        }
    }

    private boolean isEarlier(Vector[] arguments, int row, int group) {
        long time = arguments[2].getLong(row);
        return time == times[group] ? arguments[3].getLong(row) < sequences[group] : time < times[group];
    }

    @Override
    public List<FlatVector> state(int groups) {
        return List.of(result(groups), keys.vector(groups), new LongVector(times), new LongVector(sequences));
    }

    @Override
    public FlatVector result(int groups) {
        return values.vector(groups);
    }

    @Override
    public long bytes() {
        return 2L * Long.BYTES * times.length + values.bytes() + keys.bytes();
    }
}
