package io.kdb.sql.file;

import io.kdb.sql.budget.Allowance;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.file.cell.Words;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * Cuts a stream into chunks at the ends of records, so that each chunk can be parsed by itself. It looks only at
 * quotes and line breaks, and must agree with {@link Tokenizer} on where a quoted cell opens and closes.
 */
final class Chunker implements Chunks {
    /** A chunk and the cells parsed from it should fit in a core's cache. */
    static final int CHUNK_BYTES = 256 << 10;

    static final int MAX_RECORD_BYTES = 16 << 20;

    /** Lines that name their values may each have few of many columns, and their cells take room for all. */
    private static final int COLUMNS_PER_FULL_CHUNK = 32;

    /** The chunk, the row as text, its cells, and the values made of them. */
    private static final int COPIES_OF_A_LONG_ROW = 6;

    private final InputStream in;
    private final byte delimiter;
    private final Marks quotes;
    private final int chunkBytes;
    private byte[] remainder = {};
    private long line = 1;
    private boolean exhausted;

    private Chunker(InputStream in, byte delimiter, byte quote, int chunkBytes) {
        this.in = in;
        this.delimiter = delimiter;
        this.quotes = new Marks(quote);
        this.chunkBytes = chunkBytes;
    }

    static Chunker ofDelimited(InputStream in, byte delimiter) {
        return new Chunker(in, delimiter, Bytes.QUOTE, CHUNK_BYTES);
    }

    /** With small chunks, for a look at the first rows. */
    static Chunker ofHead(InputStream in, byte delimiter) {
        return new Chunker(in, delimiter, Bytes.QUOTE, CHUNK_BYTES / 16);
    }

    /** For text in which every line is a record, whatever quotes it has. */
    static Chunker ofLines(InputStream in, int columns) {
        return new Chunker(in, (byte) '\n', (byte) '\n', CHUNK_BYTES / (1 + columns / COLUMNS_PER_FULL_CHUNK));
    }

    @Override
    public boolean next(Chunk chunk) throws IOException {
        if (exhausted) {
            chunk.length = 0;
            return false;
        }
        int capacity = remainder.length + chunkBytes;
        if (chunk.bytes.length < capacity) {
            chunk.bytes = new byte[capacity + CHUNK_BYTES / 16];
        }
        System.arraycopy(remainder, 0, chunk.bytes, 0, remainder.length);
        chunk.firstLine = line;
        int length = remainder.length;
        while (true) {
            length += in.readNBytes(chunk.bytes, length, capacity - length);
            exhausted = length < capacity;
            chunk.isLast = exhausted;
            chunk.length = exhausted ? length : cut(chunk.bytes, length);
            if (chunk.length > 0 || exhausted) {
                remainder = Arrays.copyOfRange(chunk.bytes, chunk.length, length);
                return chunk.length > 0;
            }
            if (capacity >= MAX_RECORD_BYTES) {
                throw new SqlException(
                        SqlState.PROGRAM_LIMIT_EXCEEDED,
                        "line " + line + ": the row is longer than 16 MiB; is a closing quote missing?");
            }
            capacity = Math.min(2 * capacity, MAX_RECORD_BYTES);
            Allowance.current().hold(Chunker.class, (long) COPIES_OF_A_LONG_ROW * capacity);
            chunk.bytes = Arrays.copyOf(chunk.bytes, capacity);
        }
    }

    /** The end of the last whole record, to which the line count advances. The last byte only serves to look ahead. */
    private int cut(byte[] bytes, int length) {
        int limit = length - 1;
        int cut = limit;
        while (cut > 0 && bytes[cut - 1] != '\n') {
            cut--;
        }
        int lines = countPlainLines(bytes, cut);
        if (lines == 0) {
            return cutByMarks(bytes, length);
        }
        line += lines;
        return cut;
    }

    /** The number of LFs, or 0 if there is also a quote or a CR. */
    private static int countPlainLines(byte[] bytes, int length) {
        int lines = 0;
        long others = 0;
        int at = 0;
        for (; at <= length - Long.BYTES && others == 0; at += Long.BYTES) {
            long word = Words.readWhole(bytes, at);
            lines += Words.count(word, '\n');
            others = Words.first(word, '"') | Words.first(word, '\r');
        }
        for (; at < length && others == 0; at++) {
            lines += bytes[at] == '\n' ? 1 : 0;
            others = bytes[at] == Bytes.QUOTE || bytes[at] == '\r' ? 1 : 0;
        }
        return others == 0 ? lines : 0;
    }

    private int cutByMarks(byte[] bytes, int length) {
        int limit = length - 1;
        int cut = 0;
        long current = line;
        boolean quoted = false;
        int[] marks = quotes.find(bytes, length);
        for (int mark = 0; marks[mark] < limit; mark++) {
            int at = marks[mark];
            if (bytes[at] != Bytes.QUOTE) {
                if (Bytes.endsLine(bytes, at, length)) {
                    current++;
                    if (!quoted) {
                        cut = at + 1;
                        line = current;
                    }
                }
            } else if (quoted && bytes[at + 1] == Bytes.QUOTE) {
                mark++;
            } else {
                quoted = !quoted && startsCell(bytes, at);
            }
        }
        return cut;
    }

    /** A quote further into a cell, as in {@code 5" disk}, is an ordinary character. */
    private boolean startsCell(byte[] bytes, int quote) {
        int before = quote - 1;
        while (before >= 0 && Bytes.isBlank(bytes[before], delimiter)) {
            before--;
        }
        return before < 0 || bytes[before] == delimiter || Bytes.isLineBreak(bytes[before]);
    }
}
