package io.kdb.api;

import io.kdb.sql.file.FileLoad;
import io.kdb.sql.file.Rejected;
import java.util.List;

/** What an import did, or in a dry run would have done. Immutable. */
public final class ImportReport {
    private final FileLoad.Outcome outcome;

    /** A row that could not be read. */
    public static final class RejectedRow {
        private final Rejected row;

        private RejectedRow(Rejected row) {
            this.row = row;
        }

        /** Its line in the file, or in Parquet its row, from 1. */
        public long line() {
            return row.line();
        }

        /** The error that it would have caused, which starts with its place. */
        public String reason() {
            return row.reason();
        }

        /** The row as the file has it, less its line end. One of Parquet is written as CSV. */
        public String text() {
            return row.text();
        }
    }

    ImportReport(FileLoad.Outcome outcome) {
        this.outcome = outcome;
    }

    public String table() {
        return outcome.schema().name();
    }

    /** Whether the table is new. */
    public boolean created() {
        return outcome.created();
    }

    /** How many rows were loaded. */
    public long rows() {
        return outcome.rows();
    }

    /** The table's columns. */
    public List<Column> columns() {
        return outcome.schema().columns().stream()
                .map(column -> Column.of(column.name(), column.type()))
                .toList();
    }

    /** What was guessed, and whatever else deserves a look. */
    public List<String> notices() {
        return List.copyOf(outcome.remarks());
    }

    /** The file's lines that name its columns, or nothing. With the rejected rows they make a file again. */
    public String header() {
        return outcome.header();
    }

    /** The rows that were skipped, in the file's order. */
    public List<RejectedRow> rejected() {
        return outcome.rejected().stream().map(RejectedRow::new).toList();
    }
}
