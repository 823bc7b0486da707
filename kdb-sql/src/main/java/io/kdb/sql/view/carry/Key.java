package io.kdb.sql.view.carry;

import io.kdb.sql.group.Grouper;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/** The values that name one partition of a window, or one key of a fill. */
record Key(List<@Nullable Object> values) {
    private static final int OWN_BYTES = 64;

    /** Whether values of a type that are equal in SQL are equal objects. */
    static boolean suits(DataType type) {
        return type.isText() || type.form() == DataType.Form.LONG;
    }

    /** The rows of each key, in their order, given the columns that hold the keys. */
    static Map<Key, IntArrayList> split(Batch keys, List<DataType> types) {
        Map<Key, IntArrayList> rowsOfKeys = new LinkedHashMap<>();
        List<IntArrayList> rowsOfGroups = new ArrayList<>();
        Grouper grouper = new Grouper(types, 1);
        BatchCursor batches = keys.cursor();
        int row = 0;
        for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
            int[] groups = grouper.group(batch.columns(), batch.size()).groups();
            while (rowsOfGroups.size() < grouper.size()) {
                rowsOfGroups.add(new IntArrayList());
            }
            for (int i = 0; i < batch.size(); i++) {
                IntArrayList rows = rowsOfGroups.get(groups[i]);
                if (rows.isEmpty()) {
                    rowsOfKeys.put(new Key(valuesOf(batch, i)), rows);
                }
                rows.addInt(row++);
            }
        }
        return rowsOfKeys;
    }

    static List<@Nullable Object> valuesOf(Batch batch, int row) {
        List<@Nullable Object> values = new ArrayList<>(batch.columns().length);
        for (int column = 0; column < batch.columns().length; column++) {
            values.add(batch.column(column).get(row));
        }
        return values;
    }

    static long bytesOf(List<@Nullable Object> values) {
        long bytes = OWN_BYTES;
        for (Object value : values) {
            bytes += Long.BYTES + Values.heapBytes(value);
        }
        return bytes;
    }
}
