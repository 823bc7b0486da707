package io.kdb.sql.output;

import io.kdb.sql.error.SqlException;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * One reply as a JSON object on one line, member by member. The stream gets nothing before {@link #end} unless there
 * are many rows, and the object can go on after its rows have failed.
 */
public final class JsonObject {
    private final OutputStream out;
    private final TextOutput text = new TextOutput().put('{');
    private boolean hasMembers;

    public JsonObject(OutputStream out) {
        this.out = out;
    }

    public JsonObject put(String name, String value) {
        member(name).put(Notation.JSON.encode(value));
        return this;
    }

    public JsonObject put(String name, long value) {
        member(name).putLong(value);
        return this;
    }

    public JsonObject put(String name, boolean value) {
        member(name).put(Boolean.toString(value));
        return this;
    }

    public JsonObject put(String name, List<String> values) {
        member(name).put('[');
        for (int i = 0; i < values.size(); i++) {
            text.put(i == 0 ? "" : ",").put(Notation.JSON.encode(values.get(i)));
        }
        text.put(']');
        return this;
    }

    /** Adds an array of objects, whose members {@code fill} puts into this one. */
    public <T> JsonObject putObjects(String name, List<T> items, Consumer<T> fill) {
        member(name).put('[');
        for (int i = 0; i < items.size(); i++) {
            text.put(i == 0 ? "{" : ",{");
            hasMembers = false;
            fill.accept(items.get(i));
            text.put('}');
        }
        hasMembers = true;
        text.put(']');
        return this;
    }

    /** Adds {@code notices}, if there are any. */
    public JsonObject notices(List<String> notices) {
        return notices.isEmpty() ? this : put("notices", notices);
    }

    /** Adds {@code columns}, each with its name and type. */
    public JsonObject columns(List<String> names, List<DataType> types) {
        return columnsOfTypes(names, types.stream().map(JsonObject::shownName).toList());
    }

    private static String shownName(DataType type) {
        return (type.equals(DataType.NULL) || type.kind() == DataType.Kind.RECORD ? DataType.STRING : type).toString();
    }

    /** As {@link #columns}, for types that are known by their names. */
    public JsonObject columnsOfTypes(List<String> names, List<String> types) {
        member("columns").put('[');
        for (int i = 0; i < names.size(); i++) {
            text.put(i == 0 ? "{\"name\":" : ",{\"name\":").put(Notation.JSON.encode(names.get(i)));
            text.put(",\"type\":").put(Notation.JSON.encode(types.get(i))).put('}');
        }
        text.put(']');
        return this;
    }

    /** Adds an array of all the cursor's rows, and returns how many. If the cursor fails, the array ends there. */
    public long rows(String name, List<DataType> types, BatchCursor cursor) throws IOException {
        RowText rows = new RowText(types, Notation.JSON);
        var position = new Object() {
            int row;
            int size;

            boolean next() {
                if (++row >= size && cursor.next() instanceof Batch batch) {
                    rows.load(batch);
                    row = 0;
                    size = batch.size();
                }
                return row < size;
            }
        };
        return rows(name, position::next, into -> rows.write(position.row, into));
    }

    /** The same, for rows that are written one by one for as long as there is a next. */
    public long rows(String name, BooleanSupplier next, Consumer<TextOutput> row) throws IOException {
        long count = 0;
        member(name).put('[');
        try {
            while (next.getAsBoolean()) {
                if (count++ > 0) {
                    text.put(',');
                }
                row.accept(text);
                text.spillTo(out);
            }
        } finally {
            text.put(']');
        }
        return count;
    }

    /** Adds the members of a query's reply: {@code columns}, any notices, {@code dataset} and {@code count}. */
    public JsonObject result(List<String> names, List<DataType> types, BatchCursor cursor, List<String> notices)
            throws IOException {
        return put("count", columns(names, types).notices(notices).rows("dataset", types, cursor));
    }

    /** Adds {@code error}, {@code sqlstate}, any {@code hint}, and the {@code line} and {@code column} of an error with a place. */
    public JsonObject error(SqlException error) {
        put("error", String.valueOf(error.getMessage()))
                .put("sqlstate", error.state().code());
        error.position().ifPresent(at -> put("line", at.line()).put("column", at.column()));
        error.hint().ifPresent(hint -> put("hint", hint));
        return this;
    }

    /** Ends the object and its line, and writes what is left of it. The stream is not flushed. */
    public void end() throws IOException {
        text.put('}').put('\n').moveTo(out);
    }

    private TextOutput member(String name) {
        text.put(hasMembers ? "," : "").put(Notation.JSON.encode(name)).put(':');
        hasMembers = true;
        return text;
    }
}
