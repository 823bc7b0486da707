package io.kdb.sql.file;

import io.kdb.sql.file.cell.Conventions;
import io.kdb.store.column.DataType;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about an import. Whatever is null or empty is guessed.
 *
 * @param columns names for the file's columns
 * @param constants further columns, each with the text of its one value
 * @param types the types of some columns of a new table
 * @param skipsBadRows whether a row that cannot be read is set aside, and the load goes on
 * @param replaces whether the table's rows in the file's time range, for the file's symbols, are deleted first
 */
public record LoadOptions(
        String table,
        List<String> columns,
        Map<String, String> constants,
        Map<String, DataType> types,
        @Nullable String timeColumn,
        Form form,
        Conventions conventions,
        boolean skipsBadRows,
        boolean replaces) {
    /**
     * How the text is arranged.
     *
     * @param skipLines how many lines stand above the header or the first row
     */
    public record Form(
            @Nullable Charset encoding,
            @Nullable Character delimiter,
            @Nullable Boolean header,
            @Nullable Integer skipLines) {
        public Form {
            if (skipLines != null && skipLines < 0) {
                throw Faults.inOptions("the number of lines to skip cannot be negative");
            }
        }
    }
}
