package io.kdb.api;

import io.kdb.sql.file.CsvOptions;
import io.kdb.sql.session.FileImport;
import io.kdb.store.column.DataType;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How to load a file. An ordinary file needs only {@link #into}. Immutable: each {@code with} gives a copy. */
public final class ImportOptions {
    private final String table;
    private final Map<String, String> constants = new LinkedHashMap<>();
    private final Map<String, DataType> types = new LinkedHashMap<>();
    private List<String> columns = List.of();
    private @Nullable Character delimiter;
    private @Nullable Boolean header;
    private @Nullable String timeColumn;
    private @Nullable ZoneId zone;
    private boolean dryRun;

    private ImportOptions(String table) {
        this.table = table;
    }

    /** Loads into this table, which is created if it is missing. */
    public static ImportOptions into(String table) {
        return new ImportOptions(table);
    }

    /** Names the file's columns, in place of its header if it has one. */
    public ImportOptions withColumns(List<String> names) {
        return with(copy -> copy.columns = List.copyOf(names));
    }

    /** Adds a column that has one value in every row, written as it would be in the file. */
    public ImportOptions withConstant(String column, String value) {
        return with(copy -> copy.constants.put(column, value));
    }

    /** Sets the type of a new table's column, such as {@code DECIMAL(10,2)}. */
    public ImportOptions withType(String column, String typeName) {
        DataType type = KdbException.guard(() -> FileImport.columnType(typeName));
        return with(copy -> copy.types.put(column, type));
    }

    /** Sets the character between cells. */
    public ImportOptions withDelimiter(char character) {
        return with(copy -> copy.delimiter = character);
    }

    /** Says whether the first row holds names. */
    public ImportOptions withHeader(boolean present) {
        return with(copy -> copy.header = present);
    }

    /** Chooses the time column of a new table, which is otherwise the first column of times. */
    public ImportOptions withTimeColumn(String column) {
        return with(copy -> copy.timeColumn = column);
    }

    /** Sets the zone of times without an offset, which is otherwise the session's. */
    public ImportOptions withTimeZone(ZoneId timeZone) {
        return with(copy -> copy.zone = timeZone);
    }

    /** Reads and checks the whole file, but changes nothing. */
    public ImportOptions withDryRun(boolean enabled) {
        return with(copy -> copy.dryRun = enabled);
    }

    boolean isDryRun() {
        return dryRun;
    }

    CsvOptions csvOptions(ZoneId sessionZone) {
        return new CsvOptions(
                table, columns, constants, types, delimiter, header, timeColumn, zone == null ? sessionZone : zone);
    }

    private ImportOptions with(Consumer<ImportOptions> change) {
        ImportOptions copy = new ImportOptions(table);
        copy.constants.putAll(constants);
        copy.types.putAll(types);
        copy.columns = columns;
        copy.delimiter = delimiter;
        copy.header = header;
        copy.timeColumn = timeColumn;
        copy.zone = zone;
        copy.dryRun = dryRun;
        change.accept(copy);
        return copy;
    }
}
