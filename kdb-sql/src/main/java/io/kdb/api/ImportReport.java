package io.kdb.api;

import io.kdb.sql.file.FileLoad;
import io.kdb.store.schema.TableSchema;
import java.util.List;

/**
 * What an import did, or in a dry run would have done.
 *
 * @param created whether the table is new
 * @param columns the table's columns
 * @param notices what was guessed, and whatever else deserves a look
 * @param header the file's lines that name its columns, or nothing; with the rejected rows they make a file again
 * @param rejected the rows that were skipped, in the file's order
 */
public record ImportReport(
        String table,
        boolean created,
        long rows,
        List<Column> columns,
        List<String> notices,
        String header,
        List<RejectedRow> rejected) {
    /**
     * A row that could not be read.
     *
     * @param reason the error that it would have caused, which starts with its place
     * @param text the row as the file has it, less its line end
     */
    public record RejectedRow(long line, String reason, String text) {}

    static ImportReport of(FileLoad.Outcome outcome) {
        TableSchema schema = outcome.schema();
        List<Column> columns = schema.columns().stream()
                .map(column -> Column.of(column.name(), column.type()))
                .toList();
        List<RejectedRow> rejected = outcome.rejected().stream()
                .map(row -> new RejectedRow(row.line(), row.reason(), row.text()))
                .toList();
        return new ImportReport(
                schema.name(),
                outcome.created(),
                outcome.rows(),
                columns,
                List.copyOf(outcome.remarks()),
                outcome.header(),
                rejected);
    }
}
