package io.kdb.sql.columnar;

import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a file. Its rows must be sorted by the key and then by the time, where it has those, with NULL last.
 *
 * <p>Readers refuse names that are empty or differ only in case, so such names are changed.
 */
public record FileSchema(
        List<String> names,
        List<DataType> types,
        @Nullable String keyColumn,
        @Nullable String timeColumn,
        boolean isTable) {
    /** With a column's name appended, the key of its SQL type. Names outlast a tool that drops or moves columns. */
    public static final String TYPE_OF = "kdb.type.";

    public static final String KEY_COLUMN = "kdb.key_column";

    /** Its value is empty for a plain table, which tells that from the result of a query. */
    public static final String TIME_COLUMN = "kdb.time_column";

    public FileSchema {
        names = distinct(names);
    }

    /** For the rows of a table. */
    public FileSchema(
            List<String> names, List<DataType> types, @Nullable String keyColumn, @Nullable String timeColumn) {
        this(names, types, keyColumn, timeColumn, true);
    }

    /** For rows in any order. */
    public FileSchema(List<String> names, List<DataType> types) {
        this(names, types, null, null, false);
    }

    /** The indexes of the columns that the rows are sorted by. */
    public List<Integer> sortColumns() {
        return Stream.concat(Stream.ofNullable(keyColumn), Stream.ofNullable(timeColumn))
                .map(names::indexOf)
                .takeWhile(index -> index >= 0)
                .distinct()
                .toList();
    }

    /** What the format's own types cannot say, for the file's key-value metadata. */
    public Map<String, String> metadata() {
        Map<String, String> entries = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            entries.put(TYPE_OF + names.get(i), types.get(i).toString());
        }
        if (keyColumn != null) {
            entries.put(KEY_COLUMN, keyColumn);
        }
        if (isTable) {
            entries.put(TIME_COLUMN, Objects.requireNonNullElse(timeColumn, ""));
        }
        return entries;
    }

    /** An empty name gives c and its position, and a repeated one gets _2, _3 and so on, as in an import. */
    private static List<String> distinct(List<String> wanted) {
        Set<String> reserved = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        reserved.addAll(wanted);
        Set<String> given = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        Map<String, Integer> lastCopies = new HashMap<>();
        List<String> names = new ArrayList<>();
        for (String own : wanted) {
            String stem = own.isEmpty() ? "c" + (names.size() + 1) : own;
            String name = stem;
            while (given.contains(name) || (!name.equals(own) && reserved.contains(name))) {
                name = stem + "_" + (1 + lastCopies.merge(stem, 1, Integer::sum));
            }
            given.add(name);
            names.add(name);
        }
        return List.copyOf(names);
    }
}
