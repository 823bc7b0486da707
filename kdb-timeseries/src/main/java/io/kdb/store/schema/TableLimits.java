package io.kdb.store.schema;

import io.kdb.store.io.StoreException;

/**
 * How large a table's rows may be. They apply to what is written, so lowering them leaves stored data readable.
 *
 * @param columns in one table
 * @param textBytes of one text value, in UTF-8
 */
public record TableLimits(int columns, int textBytes) {
    public static final TableLimits DEFAULT = new TableLimits(2048, 1 << 20);

    /** Refuses more columns than a table may have. */
    public void checkColumns(String table, int count) {
        if (count > columns) {
            throw new StoreException(
                    StoreException.Kind.TOO_WIDE,
                    "table '%s' would have %d columns, and a table can have at most %d columns (--max-columns)"
                            .formatted(table, count, columns));
        }
    }

    /** The limit of a text as a message gives it, after "longer than". */
    public String textLimit() {
        String size = textBytes % (1 << 20) == 0 ? (textBytes >> 20) + " MiB" : textBytes + " bytes";
        return size + " (--max-text-size)";
    }
}
