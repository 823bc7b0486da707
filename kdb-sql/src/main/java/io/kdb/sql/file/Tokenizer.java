package io.kdb.sql.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.file.cell.Cells;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the records and cells of a chunk, without copying them. Blanks around a cell are dropped.
 *
 * <p>A library would cost too much. On trades of six columns, FastCSV 4.1 with a callback that does nothing took 110 to
 * 190 ns a row and this class 55 to 70, where the goal for the whole load, storage included, is about 500 ns.
 */
final class Tokenizer {
    private final byte delimiter;
    private final Marks delimiters;
    private int[] bounds = new int[1024];

    private byte[] bytes = {};
    private int length;
    private int[] marks = {};
    private int mark;
    private int at;
    private long line;
    private @Nullable SqlException fault;

    Tokenizer(byte delimiter) {
        this.delimiter = delimiter;
        this.delimiters = new Marks(delimiter);
    }

    void start(Chunk chunk) {
        bytes = chunk.bytes;
        length = chunk.length;
        line = chunk.firstLine;
        at = 0;
        marks = delimiters.find(bytes, length);
        mark = 0;
    }

    boolean hasNext() {
        return at < length;
    }

    int remaining() {
        return length - at;
    }

    /** The line on which the next record starts. */
    long line() {
        return line;
    }

    /** The start and the end of each cell that has been read. */
    int[] bounds() {
        return bounds;
    }

    /** Writes the bounds of the next record's cells from {@code bounds()[base]} on, and returns how many it has. */
    int read(int base) {
        fault = null;
        return readRecord(base);
    }

    /**
     * Reads records for as long as they are plain and their first cell is not empty, though at most {@code most}.
     * Returns how many, each of which took one line.
     */
    int readPlain(int base, int width, int most) {
        int records = 0;
        while (records < most
                && delimiter != ' '
                && at < length
                && marks[mark] > at
                && readPlainRecord(base + 2 * records * width, width)) {
            records++;
        }
        return records;
    }

    /** What is wrong with the quotes of the last record, if anything. */
    @Nullable
    SqlException fault() {
        return fault;
    }

    Row nextRow() {
        long first = line;
        int count = readRecord(0);
        List<String> cells = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            cells.add(Cells.text(bytes, bounds[2 * i], bounds[2 * i + 1]));
        }
        return new Row(first, line, cells, text(0, count));
    }

    /** The record whose cells were read to {@code base}, as the file has it. */
    String text(int base, int count) {
        int start = bounds[base];
        while (start > 0 && !Bytes.isLineBreak(bytes[start - 1])) {
            start--;
        }
        int end = bounds[base + 2 * count - 1];
        while (end < length && !Bytes.isLineBreak(bytes[end])) {
            end++;
        }
        return new String(bytes, start, end - start, UTF_8);
    }

    /** A quicker {@link #readRecord} for a record of the right width with no quotes or padding. Declines any other. */
    private boolean readPlainRecord(int base, int width) {
        byte[] text = bytes;
        int[] ends = marks;
        int[] into = bounds;
        int first = mark;
        if (base + 2 * width > into.length) {
            return false;
        }
        int start = at;
        for (int cell = 0; cell < width; cell++) {
            int end = ends[first + cell];
            if (end == length || (text[end] == delimiter) == (cell == width - 1)) {
                return false;
            }
            if (start < end && (text[start] <= Bytes.QUOTE || text[end - 1] <= ' ')) {
                return false;
            }
            into[base + 2 * cell] = start;
            into[base + 2 * cell + 1] = end;
            start = end + 1;
        }
        mark = first + width;
        endRecord(start - 1);
        return true;
    }

    private int readRecord(int base) {
        byte[] text = bytes;
        int slot = base;
        int position = at;
        while (true) {
            if (slot + 2 > bounds.length) {
                bounds = Arrays.copyOf(bounds, 2 * (slot + 2));
            }
            position = skipBlanks(position);
            // Spaces that part cells come in runs, to line the columns up.
            while (delimiter == ' ' && position < length && text[position] == ' ') {
                position = skipBlanks(position + 1);
            }
            boolean quoted = position < length && text[position] == Bytes.QUOTE;
            position = quoted ? readQuoted(position + 1, slot, (slot - base) / 2) : readBare(position, slot);
            slot += 2;
            if (position == length || text[position] != delimiter) {
                break;
            }
            if (slot - base == 2 * Layout.MOST_COLUMNS) {
                throw Layout.tooWide("line " + line + ": the row has", "cells");
            }
            position++;
        }
        endRecord(position);
        return (slot - base) / 2;
    }

    private void endRecord(int lineBreak) {
        at = lineBreak < length && !Bytes.endsLine(bytes, lineBreak, length) ? lineBreak + 2 : lineBreak + 1;
        line++;
        while (at < length && marks[mark] < at) {
            mark++;
        }
    }

    private int readBare(int start, int slot) {
        while (marks[mark] < start) {
            mark++;
        }
        int next = marks[mark++];
        int end = next;
        while (end > start && Bytes.isBlank(bytes[end - 1], delimiter)) {
            end--;
        }
        bounds[slot] = start;
        bounds[slot + 1] = end;
        return next;
    }

    private int readQuoted(int start, int slot, int column) {
        long openingLine = line;
        int end = start;
        for (; end < length; end++) {
            if (bytes[end] != Bytes.QUOTE) {
                line += Bytes.endsLine(bytes, end, length) ? 1 : 0;
            } else if (end + 1 < length && bytes[end + 1] == Bytes.QUOTE) {
                end++;
            } else {
                break;
            }
        }
        if (end == length) {
            throw badQuote(openingLine, column, start, end, "has no closing quote");
        }
        int next = skipBlanks(end + 1);
        if (next < length && bytes[next] != delimiter && !Bytes.isLineBreak(bytes[next])) {
            fault = badQuote(
                    openingLine, column, start, end, "goes on after its closing quote; write an inner one twice");
            next = readBare(next, slot);
        }
        bounds[slot] = start;
        bounds[slot + 1] = end;
        return next;
    }

    private int skipBlanks(int from) {
        int position = from;
        while (position < length && Bytes.isBlank(bytes[position], delimiter)) {
            position++;
        }
        return position;
    }

    boolean allEmpty(int base, int from, int to) {
        for (int cell = from; cell < to; cell++) {
            if (bounds[base + 2 * cell] != bounds[base + 2 * cell + 1]) {
                return false;
            }
        }
        return true;
    }

    private SqlException badQuote(long openingLine, int column, int start, int end, String complaint) {
        return Faults.inCell(
                "line " + openingLine + ", column " + (column + 1), Cells.text(bytes, start, end), complaint);
    }
}
