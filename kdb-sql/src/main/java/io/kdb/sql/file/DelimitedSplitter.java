package io.kdb.sql.file;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.file.cell.Cells;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Picks the rows of data from the records of delimited text: not the head, empty records or a footer. */
final class DelimitedSplitter implements Splitter {
    /** A footer lies within so many bytes of the end. */
    private static final int FOOTER_BYTES = 2048;

    private final DelimitedLayout layout;
    private final Tokenizer tokenizer;
    private long[] lines = new long[256];

    DelimitedSplitter(DelimitedLayout layout) {
        this.layout = layout;
        this.tokenizer = new Tokenizer(layout.delimiter());
    }

    @Override
    public Cells split(Chunk chunk, Omissions omissions) {
        int width = layout.width();
        long firstLine = layout.firstLine();
        long footerLine = chunk.isLast ? findFooter(chunk, omissions) : Long.MAX_VALUE;
        Tokenizer records = tokenizer;
        records.start(chunk);
        int rows = 0;
        while (records.hasNext()) {
            long line = records.line();
            int base = 2 * rows * width;
            int plain = line < firstLine
                    ? 0
                    : records.readPlain(base, width, Math.clamp(footerLine - line, 0, lines.length - rows));
            if (plain > 0) {
                number(rows, plain, line);
                rows += plain;
                continue;
            }
            int count = records.read(base);
            if (line < firstLine || line >= footerLine || records.allEmpty(base, 0, count)) {
                continue;
            }
            if (records.fault() instanceof SqlException fault) {
                omissions.reject(line, records.text(base, count), fault);
            } else if (count < width || count > layout.mostCells() || !records.allEmpty(base, width, count)) {
                omissions.reject(line, records.text(base, count), wrongWidth(line, count, records.text(base, count)));
            } else {
                if (rows == lines.length) {
                    lines = Arrays.copyOf(lines, 2 * rows);
                }
                lines[rows++] = line;
            }
        }
        return new Cells(chunk.bytes, records.bounds(), lines, width, rows);
    }

    private void number(int from, int rows, long firstLine) {
        for (int row = 0; row < rows; row++) {
            lines[from + row] = firstLine + row;
        }
    }

    @Override
    public String textOf(int row) {
        return tokenizer.text(2 * row * layout.width(), layout.width());
    }

    /** The line from which on the file has only totals and remarks. */
    private long findFooter(Chunk chunk, Omissions omissions) {
        Tokenizer records = new Tokenizer(layout.delimiter());
        records.start(chunk);
        while (records.remaining() > FOOTER_BYTES) {
            records.read(0);
        }
        List<Row> last = new ArrayList<>();
        while (records.hasNext()) {
            last.add(records.nextRow());
        }
        List<Row> footer = last.reversed().stream()
                .filter(row -> row.filled() > 0)
                .takeWhile(row -> row.line() > layout.firstLine() && Footers.isFooter(row, layout))
                .toList()
                .reversed();
        footer.forEach(row ->
                omissions.remark("line " + row.line() + " is left out below the table: " + Faults.quote(row.text())));
        return footer.isEmpty() ? Long.MAX_VALUE : footer.getFirst().line();
    }

    private SqlException wrongWidth(long line, int count, String text) {
        String hint = count > layout.width() ? "; a value that holds the delimiter needs quotes" : "";
        return new SqlException(
                SqlState.BAD_COPY_FILE_FORMAT,
                "line " + line + ": expected " + layout.width() + " columns, but the row has " + count + ": "
                        + Faults.quote(text) + hint);
    }
}
