package io.kdb.sql.line;

import io.kdb.sql.file.cell.ByteCodes;
import io.kdb.store.column.Batch;
import io.kdb.store.schema.TableLimits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The parsed lines that name one table, in their order, in blocks of a batch's size. */
public final class TableLines {
    /** The name of the time column in a table that a write creates. */
    static final String TIME_NAME = "timestamp";

    private static final int LEAST_ROWS = 8;

    private final String name;
    private final TableLimits limits;
    private final KnownTags known;
    private final LongConsumer memory;
    private final ByteCodes keyCodes = new ByteCodes();
    private final Set<String> columnNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    /** For each spelling of a key, its column of each kind. */
    private final List<@Nullable LineColumn[]> byKey = new ArrayList<>();

    private final List<LineColumn> columns = new ArrayList<>();
    private final List<long[]> lineNumbers = new ArrayList<>();
    private @Nullable LineColumn times;
    private long[] openLines = new long[LEAST_ROWS];
    private int openRows;

    TableLines(String name, TableLimits limits, KnownTags known, LongConsumer memory) {
        this.limits = limits;
        this.name = name;
        this.known = known;
        this.memory = memory;
    }

    public String name() {
        return name;
    }

    public long rowCount() {
        return lineNumbers.stream().mapToLong(block -> block.length).sum();
    }

    /** The tags and fields in the order in which they first came, and the lines' own times if there are any. */
    List<LineColumn> columns() {
        return columns;
    }

    boolean isTimeOfLines(LineColumn column) {
        return column.equals(times);
    }

    /** For each block, the line of each of its rows. */
    List<long[]> lineNumbers() {
        return lineNumbers;
    }

    long firstLine() {
        return lineNumbers.getFirst()[0];
    }

    /** Starts a row, and returns its place in the open block. */
    int addRow(long line) {
        if (openRows == Batch.MAX_ROWS) {
            closeBlock();
        } else if (openRows == openLines.length) {
            openLines = Arrays.copyOf(openLines, 2 * openRows);
        }
        openLines[openRows] = line;
        return openRows++;
    }

    LineColumn column(byte[] bytes, int keyStart, int keyEnd, ValueKind kind) {
        int key = keyCodes.get(bytes, keyStart, keyEnd);
        if (key == ByteCodes.ABSENT) {
            key = byKey.size();
            byKey.add(new LineColumn[ValueKind.COUNT]);
            keyCodes.put(bytes, keyStart, keyEnd, key);
        }
        LineColumn column = byKey.get(key)[kind.ordinal()];
        if (column == null) {
            String columnName = LineText.name(bytes, keyStart, keyEnd);
            columnNames.add(columnName);
            limits.checkColumns(name, columnNames.size());
            column = add(columnName, kind);
            byKey.get(key)[kind.ordinal()] = column;
        }
        return column;
    }

    LineColumn times() {
        if (times == null) {
            times = add(TIME_NAME, ValueKind.TIME);
        }
        return times;
    }

    void closeBlock() {
        for (LineColumn column : columns) {
            column.closeBlock(lineNumbers.size(), openRows);
        }
        memory.accept((long) Long.BYTES * openRows);
        lineNumbers.add(Arrays.copyOf(openLines, openRows));
        openRows = 0;
    }

    private LineColumn add(String columnName, ValueKind kind) {
        TagDictionary tags = kind == ValueKind.TAG ? known.take(name, columnName) : new TagDictionary();
        columns.add(new LineColumn(columnName, kind, openLines[openRows - 1], tags, memory));
        return columns.getLast();
    }
}
