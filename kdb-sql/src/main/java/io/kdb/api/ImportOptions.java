package io.kdb.api;

import io.kdb.sql.file.LoadOptions;
import io.kdb.sql.file.cell.Conventions;
import io.kdb.sql.file.cell.TimeForm;
import io.kdb.sql.session.FileImport;
import io.kdb.store.column.DataType;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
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
    private @Nullable Charset encoding;
    private @Nullable Integer skipLines;
    private @Nullable TimeForm timeForm;
    private @Nullable Boolean dayFirst;
    private @Nullable Boolean decimalComma;
    private boolean skipBadRows;
    private boolean replace;
    private boolean dryRun;
    private LongConsumer progress = _ -> {};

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

    /** Sets the encoding of the text. */
    public ImportOptions withEncoding(Charset charset) {
        return with(copy -> copy.encoding = charset);
    }

    /** Says how many lines stand above the header, or above the first row if there is none. */
    public ImportOptions withSkipLines(int count) {
        return with(copy -> copy.skipLines = count);
    }

    /**
     * Says how times are written: in a format of {@code to_timestamp} or of {@code strftime}, or as {@code epoch_s},
     * {@code epoch_ms}, {@code epoch_us}, {@code epoch_ns} or {@code excel}.
     */
    public ImportOptions withTimeFormat(String format) {
        TimeForm form = KdbException.guard(() -> TimeForm.named(format));
        return with(copy -> copy.timeForm = form);
    }

    /** Says whether 01/02/2026 is the first of February, or else the second of January. */
    public ImportOptions withDayFirst(boolean first) {
        return with(copy -> copy.dayFirst = first);
    }

    /** Says whether 1,234 is a little more than one, or else more than a thousand. */
    public ImportOptions withDecimalComma(boolean comma) {
        return with(copy -> copy.decimalComma = comma);
    }

    /** Goes on past rows that cannot be read, and lists them in the report. */
    public ImportOptions withSkipBadRows(boolean enabled) {
        return with(copy -> copy.skipBadRows = enabled);
    }

    /** In the same commit, deletes the table's rows in the file's time range for the file's symbols. */
    public ImportOptions withReplace(boolean enabled) {
        return with(copy -> copy.replace = enabled);
    }

    /** Reports how many bytes have been read. The count starts anew each time that the file is read again. */
    public ImportOptions withProgress(LongConsumer listener) {
        return with(copy -> copy.progress = listener);
    }

    /** Reads and checks the whole file, but changes nothing. */
    public ImportOptions withDryRun(boolean enabled) {
        return with(copy -> copy.dryRun = enabled);
    }

    boolean isDryRun() {
        return dryRun;
    }

    LongConsumer progress() {
        return progress;
    }

    LoadOptions loadOptions(ZoneId sessionZone) {
        return new LoadOptions(
                table,
                columns,
                constants,
                types,
                timeColumn,
                new LoadOptions.Form(encoding, delimiter, header, skipLines),
                new Conventions(zone == null ? sessionZone : zone, timeForm, dayFirst, decimalComma),
                skipBadRows,
                replace);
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
        copy.encoding = encoding;
        copy.skipLines = skipLines;
        copy.timeForm = timeForm;
        copy.dayFirst = dayFirst;
        copy.decimalComma = decimalComma;
        copy.skipBadRows = skipBadRows;
        copy.replace = replace;
        copy.dryRun = dryRun;
        copy.progress = progress;
        change.accept(copy);
        return copy;
    }
}
