package io.kdb.store.schema;

import io.kdb.store.column.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The shape of a table. A plain table is a time-series table whose clock is the arrival number.
 *
 * @param timeColumn the index of the designated timestamp, or {@link #NO_COLUMN}
 * @param keyColumn the index of the column that rows are clustered by, a SYMBOL or any column held as longs, or
 *     {@link #NO_COLUMN}, in which case every row has key 0
 * @param attributes kept for the layer above, and opaque to the store; no key starts with {@code $}
 */
public record TableSchema(
        String name,
        List<ColumnSchema> columns,
        int timeColumn,
        int keyColumn,
        Partitioning partitioning,
        Map<String, String> attributes) {
    public static final int NO_COLUMN = NamedList.ABSENT;

    /** The name of a table that is known only by its id, and that no listing shows. */
    public static final String UNNAMED = "";

    /** An attribute whose key starts with this holds the id of an unnamed table that is kept for this one. */
    public static final String RETAINED = "retained.";

    /** The key of a row whose integer key column is NULL. A NULL symbol's key is its code. */
    public static final long NULL_KEY = Long.MIN_VALUE;

    private static final Pattern KEY_NAME = Pattern.compile("(?i)(.*_)?(sym|symbol|ticker|instrument|pair)(_.*)?");

    public TableSchema {
        columns = NamedList.of(columns, ColumnSchema::name);
        attributes = Map.copyOf(attributes);
    }

    /** The key where none is named: the first SYMBOL column with a name like an instrument's, else the first one. */
    public static int defaultKey(List<ColumnSchema> columns) {
        int first = NO_COLUMN;
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).type().equals(DataType.SYMBOL)) {
                if (KEY_NAME.matcher(columns.get(i).name()).matches()) {
                    return i;
                }
                first = first == NO_COLUMN ? i : first;
            }
        }
        return first;
    }

    /** The index of a column, ignoring case, or {@link #NO_COLUMN}. */
    public int indexOf(String columnName) {
        return NamedList.of(columns, ColumnSchema::name).find(columnName, 0);
    }

    /** The name of a column, or {@code null} for {@link #NO_COLUMN}. */
    public @Nullable String nameOf(int column) {
        return column == NO_COLUMN ? null : columns.get(column).name();
    }

    /** The index of the column with an id, or {@link #NO_COLUMN}. */
    public int indexOfId(int id) {
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).id() == id) {
                return i;
            }
        }
        return NO_COLUMN;
    }

    /** Whether rows and identities that were made for the other schema fit this one. */
    public boolean hasLayoutOf(TableSchema other) {
        return keyColumn == other.keyColumn && columns.equals(other.columns);
    }

    public TableSchema withName(String newName) {
        return new TableSchema(newName, columns, timeColumn, keyColumn, partitioning, attributes);
    }

    public TableSchema withKey(int column) {
        return new TableSchema(name, columns, timeColumn, column, partitioning, attributes);
    }

    /** Other columns, which include the time column. If the key column is not among them, the default one takes over. */
    public TableSchema withColumns(List<ColumnSchema> changed) {
        TableSchema other = new TableSchema(name, changed, NO_COLUMN, NO_COLUMN, partitioning, attributes);
        int time = isTimeSeries() ? other.indexOfId(columns.get(timeColumn).id()) : NO_COLUMN;
        int key = keyColumn == NO_COLUMN
                ? NO_COLUMN
                : other.indexOfId(columns.get(keyColumn).id());
        boolean lostKey = key == NO_COLUMN && keyColumn != NO_COLUMN;
        return new TableSchema(name, changed, time, lostKey ? defaultKey(changed) : key, partitioning, attributes);
    }

    /** Sets an attribute, or removes it if the value is null. */
    public TableSchema withAttribute(String key, @Nullable String value) {
        Map<String, String> changed = new HashMap<>(attributes);
        changed.compute(key, (_, _) -> value);
        return new TableSchema(name, columns, timeColumn, keyColumn, partitioning, changed);
    }

    public List<DataType> types() {
        return columns.stream().map(ColumnSchema::type).toList();
    }

    public boolean isTimeSeries() {
        return timeColumn != NO_COLUMN;
    }

    /** The column that orders and partitions the rows: the time column, or {@link ScanSpec#ARRIVAL}. */
    public int clockColumn() {
        return isTimeSeries() ? timeColumn : ScanSpec.ARRIVAL;
    }
}
