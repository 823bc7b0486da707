package io.kdb.sql.line;

import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The values of one kind that a table's lines give under one name, in blocks of rows. A row without one is NULL. */
final class LineColumn {
    private static final int LEAST_ROWS = 8;
    private static final int OWN_BYTES = 1024;

    private final String name;
    private final ValueKind kind;
    private final long firstLine;
    private final LongConsumer memory;
    private final Map<Integer, FlatVector> blocks = new HashMap<>();
    private final TagDictionary tags;

    // The open block. A tag is held as its code, and a string as its place in the list.
    private final List<String> strings = new ArrayList<>();
    private long[] values = new long[LEAST_ROWS];
    private boolean @Nullable [] nulls;
    private int rows;

    LineColumn(String name, ValueKind kind, long firstLine, TagDictionary tags, LongConsumer memory) {
        this.tags = tags;
        this.name = name;
        this.kind = kind;
        this.firstLine = firstLine;
        this.memory = memory;
        memory.accept(OWN_BYTES);
    }

    String name() {
        return name;
    }

    ValueKind kind() {
        return kind;
    }

    long firstLine() {
        return firstLine;
    }

    /** It stays empty unless this is a tag. */
    TagDictionary tags() {
        return tags;
    }

    /** Null if no row of the block has a value. */
    @Nullable
    FlatVector block(int index) {
        return blocks.get(index);
    }

    void set(int row, long value) {
        if (row != rows || row == values.length) {
            if (row < rows) {
                throw LineErrors.malformed("the line gives it twice");
            }
            skipTo(row, row + 1);
        }
        values[row] = value;
        rows = row + 1;
    }

    void setTag(int row, byte[] bytes, int from, int to) {
        set(row, tags.codeOf(bytes, from, to, memory));
    }

    void setString(int row, String text) {
        memory.accept(Values.heapBytes(text));
        set(row, strings.size());
        strings.add(text);
    }

    void closeBlock(int index, int size) {
        if (rows > 0) {
            skipTo(size, size);
            memory.accept((Long.BYTES + 1L) * size);
            blocks.put(index, vector(size));
            strings.clear();
            nulls = null;
            rows = 0;
        }
    }

    /** Makes the rows before one NULL if they have no value yet. */
    private void skipTo(int row, int capacity) {
        if (capacity > values.length) {
            int grown = Integer.highestOneBit(capacity - 1) * 2;
            memory.accept((long) Long.BYTES * (grown - values.length));
            values = Arrays.copyOf(values, grown);
            nulls = nulls == null ? null : Arrays.copyOf(nulls, grown);
        }
        if (row > rows) {
            nulls = nulls == null ? new boolean[values.length] : nulls;
            Arrays.fill(nulls, rows, row, true);
            Arrays.fill(values, rows, row, SymbolTable.NULL_CODE);
        }
    }

    private FlatVector vector(int size) {
        return switch (kind) {
            case INTEGER, BOOLEAN, TIME -> new LongVector(Arrays.copyOf(values, size), nulls);
            case FLOAT -> {
                double[] doubles = new double[size];
                for (int row = 0; row < size; row++) {
                    doubles[row] = Double.longBitsToDouble(values[row]);
                }
                yield new DoubleVector(doubles, nulls);
            }
            case TAG -> {
                int[] codes = new int[size];
                for (int row = 0; row < size; row++) {
                    codes[row] = (int) values[row];
                }
                yield new SymbolVector(codes, tags.texts());
            }
            case STRING -> {
                @Nullable Object[] texts = new Object[size];
                for (int row = 0; row < size; row++) {
                    texts[row] = nulls != null && nulls[row] ? null : strings.get((int) values[row]);
                }
                yield new ObjectVector(texts);
            }
        };
    }
}
