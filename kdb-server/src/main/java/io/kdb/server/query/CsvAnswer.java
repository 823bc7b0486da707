package io.kdb.server.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.Header;
import io.kdb.server.http.Parameters;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.output.CsvTable;
import io.kdb.sql.output.Notation;
import io.kdb.sql.session.Reply;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.Locale;
import java.util.Objects;

/** The rows of {@code /exp}. */
final class CsvAnswer implements Answer {
    private final Context context;
    private final CsvTable csv;
    private final RowRange range;
    private final String fileName;

    CsvAnswer(Context context, Parameters parameters) throws IOException {
        this.context = context;
        Notation notation = notation(Objects.requireNonNullElse(parameters.text("fmt"), "csv"));
        csv = new CsvTable(context.res().getOutputStream(), notation);
        range = new RowRange(parameters.text("limit"));
        String name = Objects.requireNonNullElse(parameters.text("filename"), "result");
        fileName = encoded(name.endsWith(".csv") ? name : name + ".csv");
    }

    private static Notation notation(String format) {
        return switch (format.toLowerCase(Locale.ROOT)) {
            case "csv" -> Notation.CSV;
            case "spreadsheet" -> Notation.SPREADSHEET;
            case "parquet", "arrow" ->
                throw new SqlException(
                        SqlState.FEATURE_NOT_SUPPORTED, "fmt=" + format + " is not supported; use csv or spreadsheet");
            default -> throw Parameters.invalid("fmt is csv or spreadsheet, not '" + format + "'");
        };
    }

    @Override
    public void rows(Reply.Rows rows) throws IOException {
        context.contentType("text/csv; charset=utf-8");
        context.header(Header.CONTENT_DISPOSITION, "attachment; filename*=UTF-8''" + fileName);
        rows.notices().forEach(notice -> context.res().addHeader("KDB-Notice", encoded(notice)));
        csv.write(rows.names(), rows.types(), range.of(rows.cursor()));
        csv.end();
    }

    /** The last line opens a quote that never closes, so a file that was saved all the same is not valid CSV. */
    @Override
    public void breakOff(SqlException error) throws IOException {
        csv.end();
        String reason = String.valueOf(error.getMessage()).replace('"', '\'');
        context.res().getOutputStream().write(("\"error: " + reason + "\n").getBytes(UTF_8));
        context.res().flushBuffer();
        throw error;
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("*", "%2A");
    }
}
