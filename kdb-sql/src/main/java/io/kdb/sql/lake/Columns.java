package io.kdb.sql.lake;

import io.kdb.sql.columnar.Times;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.store.column.DataType;
import io.kdb.store.format.Decoder;
import io.kdb.store.format.Encoder;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The columns of a file in the lake. Files that are never written again fix some of them: readers take the first file's
 * columns for those of all, so later files keep each, with its type, even if they have only NULLs for it.
 */
record Columns(List<Column> all, boolean hasNanos) {
    record Column(String name, DataType type) {}

    /** The columns for a table's files, beside those that stay. */
    static Columns of(TableSchema schema, Times times, List<Columns> staying) {
        Map<String, Column> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        List<Column> all = new ArrayList<>();
        staying.stream()
                .flatMap(columns -> columns.all.stream())
                .filter(column -> byName.putIfAbsent(column.name, column) == null)
                .forEach(all::add);
        for (ColumnSchema own : schema.columns()) {
            Column kept = byName.get(own.name());
            if (kept == null) {
                all.add(new Column(own.name(), own.type()));
            } else if (!kept.type.equals(own.type())
                    && !(kept.type.isText() && own.type().isText())) {
                throw new SqlException(
                        SqlState.DATATYPE_MISMATCH,
                        "column '" + own.name() + "' is a " + own.type() + ", but a " + kept.type
                                + " in files that the lake keeps; rename the column, or move those files away");
            }
        }
        return new Columns(all, staying.isEmpty() ? times == Times.NANOS : staying.getFirst().hasNanos);
    }

    static Columns read(Decoder in) {
        return new Columns(
                in.getList(() -> new Column(
                        in.getText(), new DataType(DataType.Kind.valueOf(in.getText()), in.getInt(), in.getInt()))),
                in.getByte() != 0);
    }

    void write(Encoder out) {
        out.putList(
                        all,
                        column -> out.putText(column.name)
                                .putText(column.type.kind().name())
                                .putInt(column.type.precision())
                                .putInt(column.type.scale()))
                .putByte(hasNanos ? 1 : 0);
    }

    /** The nearest to the wanted form of times that has the unit of these columns. */
    Times times(Times wanted) {
        if (hasNanos) {
            return Times.NANOS;
        }
        return wanted == Times.NANOS ? Times.MICROS : wanted;
    }
}
