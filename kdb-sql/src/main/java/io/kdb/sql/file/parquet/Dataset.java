package io.kdb.sql.file.parquet;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.file.source.Part;
import io.kdb.sql.file.source.Parts;
import io.kdb.store.column.DataType;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One Parquet file or many as one table. Columns match by name, and a file that lacks one has NULLs in it. */
public final class Dataset {
    /** The folders of a lake say who wrote a file and which partition it is, which is no part of the table. */
    private static final String LAKE_LABEL = "kdb_";

    private final Parts source;
    private final List<Part> parts;
    private final Map<String, Column> columns = new LinkedHashMap<>();
    private final NavigableMap<Long, Part> partsByFirstRow = new TreeMap<>();
    private long rows;
    private @Nullable String key;
    private boolean fromKdb;
    private boolean plainTable;

    /** Reads the footers, and keeps none. */
    public Dataset(Parts source, List<Part> parts, Runnable checkCancelled) throws IOException {
        this.source = source;
        this.parts = parts;
        for (Part part : parts) {
            checkCancelled.run();
            try (Part.Bytes file = part.opener().open()) {
                add(part, Footer.of(file));
            } catch (SqlException e) {
                throw within(part, e);
            }
        }
    }

    public List<Column> columns() {
        return List.copyOf(columns.values());
    }

    public long rows() {
        return rows;
    }

    public int files() {
        return parts.size();
    }

    /** The column that the writer clustered its rows by. */
    public @Nullable String key() {
        return key;
    }

    /** Whether the columns' names are those of a table. */
    public boolean isFromKdb() {
        return fromKdb;
    }

    /** Whether the rows are those of a table that had no time column. */
    public boolean isPlainTable() {
        return plainTable;
    }

    /** What the folders of each file say for a column. */
    public List<String> labels(String column) {
        return parts.stream()
                .map(part -> source.labelsOf(part).get(column))
                .filter(Objects::nonNull)
                .toList();
    }

    /** Where a row is, for a message. Rows count from 1 through all files. */
    public String place(long row) {
        Map.Entry<Long, Part> first = partsByFirstRow.floorEntry(row);
        return first == null || first.getValue().path().isEmpty()
                ? "row " + row
                : "row " + (row - first.getKey() + 1) + " of "
                        + first.getValue().path();
    }

    /** Gives the values of some columns to a visitor, a few rows at a time, for as long as it returns true. */
    public void scan(List<Integer> wanted, Predicate<StoredRows> visitor) throws IOException {
        Scan scan = new Scan(List.copyOf(columns.keySet()), wanted, visitor);
        for (Part part : parts) {
            if (!scan.read(part, source.labelsOf(part))) {
                return;
            }
        }
    }

    static SqlException within(Part part, SqlException fault) {
        return part.path().isEmpty() ? fault : fault.within(part.path());
    }

    private void add(Part part, Footer footer) {
        Annotations notes = footer.annotations();
        Map<String, Column> own = new LinkedHashMap<>();
        footer.fields().forEach(field -> own.put(field.name(), columnOf(field, footer)));
        for (Annotations.Range range : notes.ranges()) {
            own.putIfAbsent(
                    range.name(),
                    new Column(range.name(), Column.Origin.INDEX, Meaning.Plain.LONG, DataType.LONG, false));
        }
        source.labelsOf(part).forEach((name, value) -> {
            if (!(notes.isFromKdb() && name.startsWith(LAKE_LABEL))) {
                own.putIfAbsent(name, new Column(name, Column.Origin.FOLDER, Meaning.Text.USUAL, null, value == null));
            }
        });
        if (footer.rows() > 0) {
            columns.replaceAll((name, column) -> own.containsKey(name) ? column : column.withNulls());
            partsByFirstRow.put(rows + 1, part);
        }
        for (Column column : own.values()) {
            boolean isLate = rows > 0 && !columns.containsKey(column.name());
            columns.merge(column.name(), isLate ? column.withNulls() : column, Column::and);
        }
        rows += footer.rows();
        key = key == null ? notes.key() : key;
        fromKdb |= notes.isFromKdb();
        plainTable |= notes.isPlainTable();
    }

    /** One that no table can hold is refused only when it is read, so that a table may do without it. */
    private static Column columnOf(Field field, Footer footer) {
        Annotations notes = footer.annotations();
        Column.Origin origin = notes.isIndex(field.name()) ? Column.Origin.INDEX : Column.Origin.FILE;
        Meaning meaning = field.meaning();
        if (meaning == null) {
            return new Column(field.name(), origin, Meaning.Plain.NOTHING, DataType.NULL, true);
        }
        DataType type = meaning.equals(Meaning.Text.USUAL) ? notes.textType(field.name()) : meaning.type();
        return new Column(field.name(), origin, meaning, type, footer.showsNulls(field));
    }
}
