package io.kdb.sql.write;

import io.kdb.store.column.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The cause of a key's violation. Rows are checked in bulk, so whoever supplied them finds the row by its values. */
public final class BrokenKeyException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int[] columns;
    private final transient List<@Nullable Object> values;

    /** The batch has only the table's {@code columns}. */
    BrokenKeyException(List<Integer> columns, Batch keys, int row) {
        this.columns = columns.stream().mapToInt(Integer::intValue).toArray();
        this.values = keys.values(row);
    }

    public int[] columns() {
        return columns.clone();
    }

    public List<@Nullable Object> values() {
        return values;
    }
}
