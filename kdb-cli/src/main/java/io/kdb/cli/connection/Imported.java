package io.kdb.cli.connection;

import io.kdb.api.Column;
import io.kdb.api.ImportReport;
import java.util.List;

/** What an {@link ImportReport} tells, whether it comes from this process or from a server's reply. */
public record Imported(
        String table,
        boolean created,
        long rows,
        List<Column> columns,
        List<String> notices,
        String header,
        List<RejectedRow> rejected) {
    /** See {@link ImportReport.RejectedRow}. */
    public record RejectedRow(long line, String reason, String text) {}

    static Imported of(ImportReport report) {
        return new Imported(
                report.table(),
                report.created(),
                report.rows(),
                report.columns(),
                report.notices(),
                report.header(),
                report.rejected().stream()
                        .map(row -> new RejectedRow(row.line(), row.reason(), row.text()))
                        .toList());
    }
}
