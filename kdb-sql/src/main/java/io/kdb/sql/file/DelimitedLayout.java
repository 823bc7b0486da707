package io.kdb.sql.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.file.cell.DecimalMark;
import io.kdb.sql.file.source.Text;
import io.kdb.store.column.DataType;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The arrangement of CSV and its kin, as the first rows show it.
 *
 * @param mostCells how many cells a row may have, the extra ones being empty. It is no more than the file habitually
 *     has, since one more would hide a value that a stray delimiter has split.
 * @param firstLine where the data starts
 * @param startsWithValues whether the first column holds numbers or times
 */
record DelimitedLayout(
        byte delimiter,
        List<String> names,
        int mostCells,
        long firstLine,
        boolean startsWithValues,
        String header,
        List<String> remarks)
        implements Layout {
    private static final int SAMPLE_ROWS = 100;
    private static final int SAMPLE_BYTES = 8 << 20;
    private static final int CELL_BYTES = 48;
    private static final int SEPARATOR_LINE_BYTES = 16;

    static DelimitedLayout detect(Text text, LoadOptions options) throws IOException {
        long top = 1L + Objects.requireNonNullElse(options.form().skipLines(), 0);
        byte delimiter = options.form().delimiter() instanceof Character given
                ? Delimiters.check(given)
                : Delimiters.guess(candidate -> readRows(text, candidate, top), firstLineOf(text));
        List<Row> rows = readRows(text, delimiter, top);
        if (rows.isEmpty()) {
            throw new SqlException(
                    SqlState.BAD_COPY_FILE_FORMAT, "the file is empty" + (top > 1 ? " below the skipped lines" : ""));
        }
        Head head = new Head(rows, options);
        List<String> headings = options.columns().isEmpty() ? head.headings() : options.columns();
        Row header = head.header();
        int habit = head.data().isEmpty() ? 0 : Delimiters.usualWidth(head.data());
        return new DelimitedLayout(
                delimiter,
                ColumnNames.of(headings),
                Math.max(Math.max(headings.size(), habit), header == null ? 0 : header.size()),
                head.firstLine(),
                head.startsWithValues(),
                header == null ? "" : headerText(head, header),
                describe(delimiter, head));
    }

    @Override
    public Map<Integer, DataType> types() {
        return Map.of();
    }

    /** Where the comma is the decimal mark, spreadsheets part cells with semicolons. */
    @Override
    public DecimalMark usualMark() {
        return switch (delimiter) {
            case ',' -> DecimalMark.POINT;
            case ';' -> DecimalMark.UNKNOWN;
            default -> DecimalMark.LIKELY_POINT;
        };
    }

    @Override
    public Chunker chunker(InputStream text) {
        return Chunker.ofDelimited(text, delimiter);
    }

    @Override
    public Splitter splitter() {
        return new DelimitedSplitter(this);
    }

    private static String firstLineOf(Text text) throws IOException {
        try (InputStream start = text.open()) {
            return new String(start.readNBytes(SEPARATOR_LINE_BYTES), ISO_8859_1)
                    .lines()
                    .findFirst()
                    .orElse("");
        }
    }

    private static List<Row> readRows(Text text, byte delimiter, long fromLine) throws IOException {
        List<Row> rows = new ArrayList<>();
        try (InputStream start = text.open()) {
            Chunker chunker = Chunker.ofHead(start, delimiter);
            Tokenizer tokenizer = new Tokenizer(delimiter);
            Chunk chunk = new Chunk();
            long taken = 0;
            while (rows.size() < SAMPLE_ROWS && taken < SAMPLE_BYTES && chunker.next(chunk)) {
                tokenizer.start(chunk);
                while (tokenizer.hasNext() && rows.size() < SAMPLE_ROWS) {
                    Row row = tokenizer.nextRow();
                    if (row.line() >= fromLine && row.filled() > 0) {
                        rows.add(row);
                        taken += row.text().length() + (long) CELL_BYTES * row.size();
                    }
                }
            }
        }
        return rows;
    }

    private static String headerText(Head head, Row header) {
        List<String> lines = new ArrayList<>(List.of(header.text()));
        head.furtherHeaders().forEach(row -> lines.add(row.text()));
        return String.join("\n", lines);
    }

    private static List<String> describe(byte delimiter, Head head) {
        String separator = delimiter == '\t' ? "tab" : "'" + (char) delimiter + "'";
        List<String> remarks = new ArrayList<>();
        remarks.add("delimiter " + separator + (head.header() == null ? ", no header" : ", with a header"));
        describe(head.titles(), "above the table", remarks);
        describe(head.furtherHeaders(), "as part of the header", remarks);
        return remarks;
    }

    private static void describe(List<Row> rows, String role, List<String> remarks) {
        if (!rows.isEmpty()) {
            Row first = rows.getFirst();
            String lines = rows.size() == 1
                    ? "line " + first.line() + " is"
                    : "lines " + first.line() + " to " + rows.getLast().line() + " are";
            remarks.add(lines + " left out " + role + ": " + Faults.quote(first.text()));
        }
    }
}
