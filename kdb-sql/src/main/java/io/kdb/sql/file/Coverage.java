package io.kdb.sql.file;

import io.kdb.store.column.Batch;
import io.kdb.store.column.Vector;
import io.kdb.store.schema.TableSchema;
import java.time.Instant;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The stretch of time and the symbols that a file has rows for. */
final class Coverage {
    private final TableSchema schema;
    private final Set<@Nullable Object> keys = new HashSet<>();
    private long first = Long.MAX_VALUE;
    private long last = Long.MIN_VALUE;

    Coverage(Mapping mapping) {
        schema = mapping.schema();
        if (!schema.isTimeSeries()) {
            throw Faults.inOptions("--replace goes by time, and table '" + schema.name() + "' has no time column");
        }
        for (int column : new int[] {schema.timeColumn(), schema.keyColumn()}) {
            if (column != TableSchema.NO_COLUMN && !mapping.isGiven(column)) {
                throw Faults.inOptions("--replace needs the column '"
                        + schema.columns().get(column).name() + "' in the file or from --set");
            }
        }
    }

    void add(Batch rows) {
        Vector times = rows.column(schema.timeColumn());
        for (int row = 0; row < rows.size(); row++) {
            first = Math.min(first, times.getLong(row));
            last = Math.max(last, times.getLong(row));
            if (hasKey()) {
                keys.add(rows.column(schema.keyColumn()).get(row));
            }
        }
    }

    /** Deletes the table's rows within it, and says what was done. */
    String clear(ImportTarget target) {
        if (first > last) {
            return "nothing is replaced, as the file has no rows";
        }
        long deleted = target.delete(first, last, hasKey() ? keys::contains : _ -> true);
        String symbols = hasKey()
                ? " with the file's " + schema.columns().get(schema.keyColumn()).name() + " values"
                : "";
        return String.format(
                Locale.ROOT,
                "replaces %,d %s from %s to %s%s",
                deleted,
                deleted == 1 ? "row" : "rows",
                Instant.EPOCH.plusNanos(first),
                Instant.EPOCH.plusNanos(last),
                symbols);
    }

    private boolean hasKey() {
        return schema.keyColumn() != TableSchema.NO_COLUMN;
    }
}
