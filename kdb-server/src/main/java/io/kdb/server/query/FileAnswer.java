package io.kdb.server.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.Header;
import io.kdb.server.arrow.ArrowStream;
import io.kdb.server.http.Parameters;
import io.kdb.sql.budget.Allowance;
import io.kdb.sql.columnar.Times;
import io.kdb.sql.columnar.parquet.ParquetWriter;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.output.CsvTable;
import io.kdb.sql.output.Notation;
import io.kdb.sql.session.Reply;
import io.kdb.store.column.BatchCursor;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Objects;

/** The rows of {@code /exp}. */
final class FileAnswer implements Answer {
    /** A client that looks for a late error need keep only the end of the reply. */
    private static final int LONGEST_REASON = 1_000;

    private final Context context;
    private final int threads;
    private final Allowance memory;
    private final OutputStream out;
    private final Format format;
    private final Times times;
    private final CsvTable csv;
    private final RowRange range;
    private final String fileName;
    private final boolean readsLateErrors;

    private enum Format {
        CSV(".csv", "text/csv; charset=utf-8"),
        SPREADSHEET(".csv", "text/csv; charset=utf-8"),
        PARQUET(".parquet", "application/vnd.apache.parquet"),
        ARROW(".arrows", "application/vnd.apache.arrow.stream");

        private final String ending;
        private final String mediaType;

        Format(String ending, String mediaType) {
            this.ending = ending;
            this.mediaType = mediaType;
        }

        static Format named(String name) {
            return Arrays.stream(values())
                    .filter(format -> format.name().equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow(
                            () -> Parameters.invalid("fmt is csv, spreadsheet, parquet or arrow, not '" + name + "'"));
        }
    }

    FileAnswer(Context context, Parameters parameters, int threads, Allowance memory) throws IOException {
        this.context = context;
        this.threads = threads;
        this.memory = memory;
        out = context.res().getOutputStream();
        format = Format.named(Objects.requireNonNullElse(parameters.text("fmt"), "csv"));
        String digits = parameters.text("times");
        if (digits != null && format != Format.PARQUET && format != Format.ARROW) {
            throw Parameters.invalid("times is for fmt=parquet and fmt=arrow; CSV has every digit");
        }
        times = digits == null ? Times.MICROS : Times.named(digits);
        csv = new CsvTable(out, format == Format.SPREADSHEET ? Notation.SPREADSHEET : Notation.CSV);
        range = new RowRange(parameters.text("limit"));
        String name = Objects.requireNonNullElse(
                parameters.text("filename"), Objects.requireNonNullElse(parameters.text("table"), "result"));
        fileName = encoded(name.endsWith(format.ending) ? name : name + format.ending);
        readsLateErrors = parameters.isOn("late_errors");
        parameters.refuseOthers();
    }

    @Override
    public void rows(Reply.Rows rows) throws IOException {
        context.contentType(format.mediaType);
        context.header(Header.CONTENT_DISPOSITION, "attachment; filename*=UTF-8''" + fileName);
        rows.notices().forEach(notice -> context.res().addHeader("KDB-Notice", encoded(notice)));
        BatchCursor cursor = range.of(rows.cursor());
        switch (format) {
            case CSV, SPREADSHEET -> {
                csv.write(rows.names(), rows.types(), cursor);
                csv.end();
            }
            case PARQUET -> new ParquetWriter(rows.fileSchema(), times, threads, memory).write(cursor, out);
            case ARROW -> new ArrowStream(rows.fileSchema(), times, memory).write(cursor, out);
        }
    }

    /**
     * The last line opens a quote that never closes. So a file that was saved all the same is not valid CSV, nor has it
     * Parquet's footer, and in Arrow the line is part of a message that is cut short.
     */
    @Override
    public void breakOff(SqlException error) throws IOException {
        String reason = String.valueOf(error.getMessage()).replace('"', '\'');
        byte[] line =
                ("\"error: " + reason.substring(0, Math.min(reason.length(), LONGEST_REASON)) + "\n").getBytes(UTF_8);
        switch (format) {
            case CSV, SPREADSHEET -> csv.end();
            case PARQUET -> out.write('\n');
            case ARROW -> ArrowStream.breakOff(out, line.length);
        }
        out.write(line);
        if (!readsLateErrors) {
            context.res().flushBuffer();
            throw error;
        }
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("*", "%2A");
    }
}
