package io.kdb.api;

import io.kdb.sql.file.CsvImport;
import io.kdb.store.schema.TableSchema;
import java.util.List;

/**
 * What an import did, or in a dry run would have done.
 *
 * @param created whether the table is new
 * @param columns the table's columns
 * @param notices what was guessed, and whatever else deserves a look
 */
public record ImportReport(String table, boolean created, long rows, List<Column> columns, List<String> notices) {
    static ImportReport of(CsvImport.Outcome outcome) {
        TableSchema schema = outcome.schema();
        List<Column> columns = schema.columns().stream()
                .map(column -> Column.of(column.name(), column.type()))
                .toList();
        return new ImportReport(
                schema.name(), outcome.created(), outcome.rows(), columns, List.copyOf(outcome.remarks()));
    }
}
