package io.kdb.sql.line;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.file.cell.ByteCodes;
import io.kdb.store.io.StoreException;
import io.kdb.store.schema.TableLimits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongConsumer;

/**
 * Turns line protocol into columns, for one commit. Nothing is allocated for a row but its strings. A bad line is a
 * {@link SqlException} that names it, after which the parser is of no more use.
 */
public final class LineParser {
    private static final int MAX_TABLES = 10_000;
    private static final int FIRST_BUFFER_BYTES = 1 << 10;
    private static final int BUFFER_BYTES = 64 << 10;
    private static final int MAX_SHAPES = 4;
    private static final TableLimits NO_LIMITS = new TableLimits(Integer.MAX_VALUE, Integer.MAX_VALUE);

    /** Learning a shape costs more than a line, and some input has a new one on every line. */
    private static final int SCANNED_ROWS_PER_SHAPE = 64;

    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(StandardCharsets.UTF_8);

    private final long unitNanos;
    private final int maxLineBytes;
    private final TableLimits limits;
    private final KnownTags known;
    private final LongConsumer memory;
    private final LineScanner scanner = new LineScanner();
    private final LineValues values = new LineValues();
    private final ByteCodes tableCodes = new ByteCodes();
    private final Map<String, Integer> codesByName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final List<TableLines> tables = new ArrayList<>();
    private final List<LineShape> shapes = new ArrayList<>();
    private byte[] spare = {};
    private long line = 1;
    private long scannedRows;

    /**
     * Starts with no rows.
     *
     * @param unitNanos the unit of the lines' timestamps
     * @param memory hears of the bytes that the rows are about to take, and may block or throw
     */
    public LineParser(long unitNanos, int maxLineBytes, KnownTags known, LongConsumer memory) {
        this(unitNanos, maxLineBytes, NO_LIMITS, known, memory);
    }

    /** The same, but it refuses a table's names as soon as they are too many, before they have taken their memory. */
    public LineParser(long unitNanos, int maxLineBytes, TableLimits limits, KnownTags known, LongConsumer memory) {
        this.limits = limits;
        this.unitNanos = unitNanos;
        this.maxLineBytes = maxLineBytes;
        this.known = known;
        this.memory = memory;
    }

    /** Adds all lines of a stream. The last needs no line feed. */
    public void read(InputStream in) throws IOException {
        byte[] buffer = new byte[FIRST_BUFFER_BYTES];
        int length = in.readNBytes(buffer, 0, BYTE_ORDER_MARK.length);
        if (startsWithByteOrderMark(buffer, length)) {
            length = 0;
        }
        length += in.readNBytes(buffer, length, buffer.length - length);
        while (length == buffer.length) {
            int done = parse(buffer, length);
            length -= done;
            requireShort(length - 1);
            byte[] next = buffer;
            if (buffer.length < BUFFER_BYTES || done == 0) {
                next = new byte[Math.max(BUFFER_BYTES, Math.multiplyExact(2, length))];
                memory.accept(next.length - buffer.length);
            }
            System.arraycopy(buffer, done, next, 0, length);
            buffer = next;
            length += in.readNBytes(buffer, length, buffer.length - length);
        }
        parseLast(buffer, length);
    }

    /** Adds all lines of a text, which counts as at least one. The last needs no line feed. */
    public void read(byte[] text) {
        // Words are read eight bytes at a time, which is quickest where the array does not end.
        if (spare.length <= text.length + Long.BYTES) {
            spare = new byte[Math.max(FIRST_BUFFER_BYTES, text.length + 1 + Long.BYTES)];
        }
        int start = startsWithByteOrderMark(text, text.length) ? BYTE_ORDER_MARK.length : 0;
        System.arraycopy(text, start, spare, 0, text.length - start);
        parseLast(spare, text.length - start);
    }

    private static boolean startsWithByteOrderMark(byte[] bytes, int length) {
        int end = BYTE_ORDER_MARK.length;
        return length >= end && Arrays.equals(bytes, 0, end, BYTE_ORDER_MARK, 0, end);
    }

    /** The number that the next line will have. */
    public long nextLine() {
        return line;
    }

    /** Parses lines after which none follows. The buffer has room for a line feed. */
    private void parseLast(byte[] buffer, int length) {
        buffer[length] = '\n';
        int rest = length + 1 - parse(buffer, length + 1);
        if (rest > 0) {
            requireShort(rest - 1);
            throw LineErrors.at(line, LineErrors.malformed("the line does not end; is a closing quote missing?"));
        }
    }

    /** The rows, table by table in the order in which the tables first came. */
    public List<TableLines> finish() {
        tables.forEach(TableLines::closeBlock);
        return List.copyOf(tables);
    }

    /** Parses the lines that are whole, and returns where they end. */
    private int parse(byte[] bytes, int length) {
        int limit = length;
        while (limit > 0 && bytes[limit - 1] != '\n') {
            limit--;
        }
        scanner.open(bytes, limit);
        int at = 0;
        while (at < limit) {
            int next = parseByShape(bytes, at);
            next = next == LineShape.DECLINED ? parseLine(bytes, at) : next;
            if (next == LineScanner.UNFINISHED) {
                break;
            }
            at = next;
        }
        return at;
    }

    private int parseByShape(byte[] bytes, int from) {
        for (int i = 0; i < shapes.size(); i++) {
            LineShape shape = shapes.get(i);
            int next = shape.read(bytes, from);
            if (next != LineShape.DECLINED && next - from <= maxLineBytes) {
                shape.addRow(line++);
                return next;
            }
        }
        return LineShape.DECLINED;
    }

    private int parseLine(byte[] bytes, int from) {
        int next;
        try {
            next = scanner.scan(from);
            if (next == LineScanner.UNFINISHED) {
                return next;
            }
            if (scanner.pairCount > 0 && next - from - 2 <= maxLineBytes) {
                addRow(bytes);
                if (++scannedRows % SCANNED_ROWS_PER_SHAPE == 2) {
                    learnShape(bytes, from, next);
                }
            }
        } catch (SqlException | StoreException e) {
            throw LineErrors.at(line, e);
        }
        if (next - from > maxLineBytes) {
            requireShort(next - from - (bytes[next - 2] == '\r' ? 2 : 1));
        }
        line += 1 + scanner.innerBreaks;
        return next;
    }

    private void addRow(byte[] bytes) {
        TableLines table = table(bytes, scanner.tableStart, scanner.tableEnd);
        int row = table.addRow(line);
        int pair = 0;
        try {
            for (; pair < scanner.pairCount; pair++) {
                addValue(bytes, pair, table, row);
            }
            if (scanner.timeEnd > scanner.timeStart) {
                table.times().set(row, values.time(bytes, scanner.timeStart, scanner.timeEnd, unitNanos));
            }
        } catch (SqlException e) {
            throw e.within(describe(bytes, pair));
        }
    }

    private void addValue(byte[] bytes, int pair, TableLines table, int row) {
        int keyStart = scanner.keyStart(pair);
        int keyEnd = scanner.keyEnd(pair);
        int start = keyEnd + 1;
        int end = scanner.valueEnd(pair);
        if (pair < scanner.tagCount) {
            table.column(bytes, keyStart, keyEnd, ValueKind.TAG).setTag(row, bytes, start, end);
        } else if (bytes[start] == '"') {
            table.column(bytes, keyStart, keyEnd, ValueKind.STRING)
                    .setString(row, LineText.string(bytes, start + 1, end - 1));
        } else {
            ValueKind kind = values.field(bytes, start, end);
            table.column(bytes, keyStart, keyEnd, kind).set(row, values.value);
        }
    }

    /** Keeps the shape of the line that has just been added, in place of the oldest. */
    private void learnShape(byte[] bytes, int from, int next) {
        TableLines table = table(bytes, scanner.tableStart, scanner.tableEnd);
        List<LineShape.Place> places = new ArrayList<>();
        for (int pair = 0; pair < scanner.pairCount; pair++) {
            int start = scanner.keyEnd(pair) + 1;
            int end = scanner.valueEnd(pair);
            if (pair >= scanner.tagCount && bytes[start] == '"') {
                return;
            }
            ValueKind kind = pair < scanner.tagCount ? ValueKind.TAG : values.field(bytes, start, end);
            LineColumn column = table.column(bytes, scanner.keyStart(pair), scanner.keyEnd(pair), kind);
            places.add(LineShape.Place.of(column, bytes, start, end, 1));
        }
        if (scanner.timeEnd > scanner.timeStart) {
            places.add(LineShape.Place.of(table.times(), bytes, scanner.timeStart, scanner.timeEnd, unitNanos));
        }
        if (shapes.size() == MAX_SHAPES) {
            shapes.removeLast();
        }
        shapes.addFirst(new LineShape(table, bytes, from, next, places));
    }

    private String describe(byte[] bytes, int pair) {
        if (pair == scanner.pairCount) {
            return "timestamp";
        }
        return (pair < scanner.tagCount ? "tag " : "field ")
                + LineText.excerpt(bytes, scanner.keyStart(pair), scanner.keyEnd(pair));
    }

    private TableLines table(byte[] bytes, int from, int to) {
        int code = tableCodes.get(bytes, from, to);
        if (code == ByteCodes.ABSENT) {
            if (tableCodes.size() == MAX_TABLES) {
                throw new SqlException(
                        SqlState.PROGRAM_LIMIT_EXCEEDED, "one write can name at most " + MAX_TABLES + " tables");
            }
            code = codesByName.computeIfAbsent(LineText.name(bytes, from, to), name -> {
                tables.add(new TableLines(name, limits, known, memory));
                return tables.size() - 1;
            });
            tableCodes.put(bytes, from, to, code);
        }
        return tables.get(code);
    }

    private void requireShort(int lineBytes) {
        if (lineBytes > maxLineBytes) {
            throw LineErrors.at(
                    line,
                    new SqlException(
                            SqlState.PROGRAM_LIMIT_EXCEEDED,
                            "the line is longer than " + maxLineBytes + " bytes (--max-line-size)"));
        }
    }
}
