package io.kdb.sql.file;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.file.Tokenizer.Row;
import io.kdb.sql.file.cell.ColumnSurvey;
import io.kdb.sql.file.cell.Notation;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How a file is arranged, as its first rows show.
 *
 * @param names one for each column
 * @param mostCells how many cells a row may have, the extra ones being empty. It is no more than the file habitually
 *     has, since one more would hide a value that a stray delimiter has split.
 * @param firstLine where the data starts, past the header if there is one
 */
record Layout(byte delimiter, boolean hasHeader, List<String> names, int mostCells, long firstLine, Notation notation) {
    /** Of two that fit, the earlier wins: commas are what values are most likely to hold. */
    private static final String USUAL_DELIMITERS = "\t;|,";

    private static final int SAMPLE_ROWS = 50;

    /** Looks at the start of a stream, and leaves it there. */
    static Layout detect(BufferedInputStream text, CsvOptions options) throws IOException {
        byte delimiter = options.delimiter() == null ? guessDelimiter(text) : check(options.delimiter());
        List<Row> rows = new ArrayList<>();
        readRows(text, delimiter, rows);
        if (rows.isEmpty()) {
            throw new SqlException(SqlState.BAD_COPY_FILE_FORMAT, "the file is empty");
        }
        Row first = rows.getFirst();
        Notation notation = new Notation(options.zone(), delimiter == ';');
        boolean hasHeader = options.header() == null ? startsWithHeader(rows, options, notation) : options.header();
        List<String> headings = headings(first, hasHeader, options);
        if (hasHeader) {
            refuseTitle(rows, options.columns().isEmpty() ? headings.size() : filled(first));
        }
        int habit =
                rows.stream().skip(1).mapToInt(row -> row.cells().size()).min().orElse(0);
        return new Layout(
                delimiter,
                hasHeader,
                ColumnNames.of(headings),
                Math.max(headings.size(), Math.max(first.cells().size(), habit)),
                first.line() + (hasHeader ? 1 : 0),
                notation);
    }

    int width() {
        return names.size();
    }

    String describe() {
        String separator = delimiter == '\t' ? "tab" : "'" + (char) delimiter + "'";
        return "delimiter " + separator + (hasHeader ? ", with a header" : ", no header");
    }

    private static byte check(char delimiter) {
        if (delimiter > '~' || delimiter == Bytes.QUOTE || Bytes.isLineBreak((byte) delimiter)) {
            throw Faults.inOptions("the delimiter must be an ASCII character, and no quote or line break");
        }
        return (byte) delimiter;
    }

    /** The delimiter that gives the most rows one width, where that is their usual width and more than 1. */
    private static byte guessDelimiter(BufferedInputStream text) throws IOException {
        byte best = ',';
        int bestScore = 0;
        for (int i = 0; i < USUAL_DELIMITERS.length(); i++) {
            byte candidate = (byte) USUAL_DELIMITERS.charAt(i);
            List<Row> rows = new ArrayList<>();
            try {
                readRows(text, candidate, rows);
            } catch (SqlException _) {
                // Quotes look misplaced under a wrong delimiter. The rows before the fault still count.
            }
            List<Integer> widths = rows.stream().map(row -> row.cells().size()).toList();
            int score = widths.stream()
                    .filter(width -> width > 1)
                    .mapToInt(width -> Collections.frequency(widths, width))
                    .max()
                    .orElse(0);
            if (score > bestScore && score >= Collections.frequency(widths, 1)) {
                best = candidate;
                bestScore = score;
            }
        }
        return best;
    }

    private static void readRows(BufferedInputStream text, byte delimiter, List<Row> rows) throws IOException {
        text.mark(2 * Chunker.MAX_RECORD_BYTES);
        try {
            Chunk chunk = new Chunk();
            if (new Chunker(text, delimiter).next(chunk)) {
                new Tokenizer(delimiter).readRows(chunk, SAMPLE_ROWS, rows);
            }
        } finally {
            text.reset();
        }
    }

    /** A first row of words alone is a header. Where the user names the columns, it takes more to drop that row. */
    private static boolean startsWithHeader(List<Row> rows, CsvOptions options, Notation notation) {
        List<String> first = rows.getFirst().cells();
        if (first.stream().anyMatch(cell -> ColumnSurvey.isValue(cell, notation))) {
            return false;
        }
        if (options.columns().isEmpty() || ColumnNames.of(first).equals(ColumnNames.of(options.columns()))) {
            return true;
        }
        List<String> second = rows.size() > 1 ? rows.get(1).cells() : List.of();
        return IntStream.range(0, Math.min(first.size(), second.size()))
                .anyMatch(i ->
                        ColumnSurvey.isWord(first.get(i), notation) && ColumnSurvey.isValue(second.get(i), notation));
    }

    private static List<String> headings(Row first, boolean hasHeader, CsvOptions options) {
        if (!options.columns().isEmpty()) {
            return options.columns();
        }
        return hasHeader
                ? first.cells().subList(0, filled(first))
                : Collections.nCopies(first.cells().size(), "");
    }

    private static void refuseTitle(List<Row> rows, int headerWidth) {
        int usualWidth = rows.stream().mapToInt(Layout::filled).sorted().toArray()[rows.size() / 2];
        if (headerWidth < usualWidth) {
            throw new SqlException(
                    SqlState.BAD_COPY_FILE_FORMAT,
                    "line " + rows.getFirst().line() + ": the header names " + headerWidth + " of the " + usualWidth
                            + " columns below it; remove any lines above the real header, and quote values that hold"
                            + " the delimiter");
        }
    }

    /** The number of cells, less empty ones at the end. */
    private static int filled(Row row) {
        int count = row.cells().size();
        while (count > 0 && row.cells().get(count - 1).isEmpty()) {
            count--;
        }
        return count;
    }
}
