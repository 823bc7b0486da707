package io.kdb.sql.group;

import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Numbers distinct keys from 0 up, as SQL's {@code =} tells them apart: a key with a NULL in it equals nothing. Unlike a
 * {@link Grouper} it is filled once, by one thread, and then any number of threads look keys up in it.
 */
public final class KeyIndex {
    /** The number of a key that is not there. */
    public static final int ABSENT = -1;

    private static final int MAP_ENTRY_BYTES = 56;

    /** An array may take the table's place if it is this short, or has no more than so many cells for each key. */
    private static final int SHORT_ARRAY = 1 << 14;

    private static final int CELLS_PER_KEY = 8;

    private final List<DataType> types;
    /** For each column, the numbers of its values, unless they are numbers themselves. */
    private final List<Map<Object, Integer>> numbers = new ArrayList<>();

    private final GroupTable table;
    private long objectBytes;

    /** Where each word of the keys has a narrow range: the number of the key in each cell of the box that they span. */
    private int[] dense = {};

    private final long[] least;
    private final int[] sides;

    public KeyIndex(List<DataType> types) {
        this(types, 0);
    }

    /** @param expectedKeys only sizes the table */
    public KeyIndex(List<DataType> types, int expectedKeys) {
        this.types = types;
        // Decimals of different scales, and intervals in different units, compare as equal but do not hash so.
        types.forEach(type -> numbers.add(type.isText() ? new HashMap<>() : new TreeMap<>(Values::compare)));
        table = new GroupTable(types.size(), isOneText() ? 0 : expectedKeys);
        least = new long[types.size()];
        sides = new int[types.size()];
    }

    public int size() {
        return isOneText() ? numbers.getFirst().size() : table.size();
    }

    /** About how much of the heap the keys take. */
    public long bytes() {
        return table.bytes() + objectBytes + (long) Integer.BYTES * dense.length;
    }

    /** A reader that adds the keys which it does not find. */
    public Reader adder() {
        return new Reader(true);
    }

    /** Ends the adding of keys. */
    public void finish() {
        if (table.size() == 0) {
            return;
        }
        long mostCells = Math.clamp((long) CELLS_PER_KEY * size(), SHORT_ARRAY, Integer.MAX_VALUE / 2);
        long cells = 1;
        for (int i = 0; i < sides.length; i++) {
            long low = table.word(0, i);
            long high = low;
            for (int key = 1; key < table.size() && Long.compareUnsigned(high - low, mostCells) < 0; key++) {
                low = Math.min(low, table.word(key, i));
                high = Math.max(high, table.word(key, i));
            }
            long span = high - low;
            if (Long.compareUnsigned(span, mostCells / cells) >= 0) {
                return;
            }
            least[i] = low;
            sides[i] = (int) span + 1;
            cells *= sides[i];
        }
        dense = new int[(int) cells];
        Arrays.fill(dense, ABSENT);
        for (int key = 0; key < size(); key++) {
            int cell = 0;
            for (int i = 0; i < sides.length; i++) {
                cell = cell * sides[i] + (int) (table.word(key, i) - least[i]);
            }
            dense[cell] = key;
        }
    }

    /** A reader for one thread, once the index is finished. */
    public Reader finder() {
        return new Reader(false);
    }

    /** Then the number of the text is that of the key, and the table is not needed. */
    private boolean isOneText() {
        return types.size() == 1 && types.getFirst().isText();
    }

    /** Finds the numbers of keys, a batch at a time: once for each run of equal keys, and once for each symbol. */
    public final class Reader {
        private final boolean adds;
        private final Column[] columns = new Column[types.size()];
        private final long[][] words = new long[columns.length][];
        private final long[] key = new long[columns.length];
        private final VectorBuffer result = new VectorBuffer();
        private final VectorBuffer scratch = new VectorBuffer();

        private Reader(boolean adds) {
            this.adds = adds;
            Arrays.setAll(columns, i -> new Column(numbers.get(i), adds));
        }

        /** The number of each of the first rows, or {@link #ABSENT}. The array is valid until the next call. */
        public int[] numbersOf(Vector[] keys, int size) {
            if (isOneText()) {
                return columns[0].numbersOf(keys[0], size);
            }
            int[] out = result.codes(size);
            Arrays.fill(out, 0, size, 0);
            for (int i = 0; i < columns.length; i++) {
                words[i] = columns[i].wordsOf(keys[i], size, out);
            }
            if (dense.length > 0) {
                findInArray(size, out);
            } else {
                findInTable(size, out);
            }
            return out;
        }

        /** Each row's cell is worked out in its place in {@code out}, which stays {@link #ABSENT} once it is. */
        private void findInArray(int size, int[] out) {
            for (int i = 0; i < sides.length; i++) {
                long[] values = words[i];
                long low = least[i];
                int side = sides[i];
                for (int row = 0; row < size; row++) {
                    long offset = values[row] - low;
                    int outside = (int) ((offset | (side - 1 - offset)) >> (Long.SIZE - 1));
                    out[row] = (out[row] * side + (int) offset) | outside | out[row] >> (Integer.SIZE - 1);
                }
            }
            for (int row = 0; row < size; row++) {
                int absent = out[row] >> (Integer.SIZE - 1);
                out[row] = dense[out[row] & ~absent] | absent;
            }
        }

        private void findInTable(int size, int[] out) {
            table.prefetch(key, words, size, scratch);
            int number = ABSENT;
            boolean known = false;
            for (int row = 0; row < size; row++) {
                if (out[row] != ABSENT) {
                    if (loadKey(row) || !known) {
                        number = adds ? table.groupOf(key) : table.find(key);
                        known = true;
                    }
                    out[row] = number;
                }
            }
        }

        /** Whether the row's key differs from the one before. */
        private boolean loadKey(int row) {
            long difference = 0;
            for (int i = 0; i < key.length; i++) {
                difference |= key[i] ^ words[i][row];
                key[i] = words[i][row];
            }
            return difference != 0;
        }
    }

    /** Turns one column of a reader's keys into longs that are equal exactly where the values are. */
    private final class Column {
        private static final int NOT_ASKED = -2;

        private final Map<Object, Integer> numberOfValue;
        private final boolean adds;
        private final VectorBuffer buffer = new VectorBuffer();

        /** What each code of the last dictionary turned out to be. */
        private int[] numberOfCode = {};

        private @Nullable SymbolTable symbols;
        private long rowsSeen;

        Column(Map<Object, Integer> numberOfValue, boolean adds) {
            this.numberOfValue = numberOfValue;
            this.adds = adds;
        }

        /** Also sets {@code marks} to {@link #ABSENT} for each row whose value cannot be in the index. */
        long[] wordsOf(Vector vector, int size, int[] marks) {
            FlatVector flat = vector.flat(size);
            if (flat instanceof LongVector || flat instanceof DoubleVector) {
                LongVector ordered = Values.ordered(flat, size, buffer);
                boolean[] nulls = ordered.nulls();
                for (int row = 0; nulls != null && row < size; row++) {
                    marks[row] |= nulls[row] ? ABSENT : 0;
                }
                return ordered.values();
            }
            int[] found = numbersOf(vector, size);
            long[] out = buffer.longs(size);
            for (int row = 0; row < size; row++) {
                out[row] = found[row];
                marks[row] |= found[row] == ABSENT ? ABSENT : 0;
            }
            return out;
        }

        int[] numbersOf(Vector vector, int size) {
            int[] out = buffer.codes(size);
            if (vector.isConstant()) {
                Arrays.fill(out, 0, size, numberOf(vector.get(0)));
                return out;
            }
            FlatVector flat = vector.flat(size);
            rowsSeen += size;
            if (flat instanceof SymbolVector coded && coded.symbols().isWorthAnArray(rowsSeen)) {
                translate(coded, size, out);
            } else {
                for (int row = 0; row < size; row++) {
                    Object value = flat.get(row);
                    out[row] = row > 0 && Objects.equals(value, flat.get(row - 1)) ? out[row - 1] : numberOf(value);
                }
            }
            return out;
        }

        private void translate(SymbolVector coded, int size, int[] out) {
            if (coded.symbols() != symbols) {
                symbols = coded.symbols();
                numberOfCode = new int[0];
            }
            int[] codes = coded.codes();
            for (int row = 0; row < size; row++) {
                int code = codes[row];
                if (code >= numberOfCode.length) {
                    int known = numberOfCode.length;
                    numberOfCode = Arrays.copyOf(numberOfCode, Math.max(code + 1, 2 * known));
                    Arrays.fill(numberOfCode, known, numberOfCode.length, NOT_ASKED);
                }
                if (numberOfCode[code] == NOT_ASKED) {
                    numberOfCode[code] = numberOf(coded.get(row));
                }
                out[row] = numberOfCode[code];
            }
        }

        private int numberOf(@Nullable Object value) {
            int number = value == null ? ABSENT : numberOfValue.getOrDefault(value, ABSENT);
            if (number == ABSENT && value != null && adds) {
                number = numberOfValue.size();
                numberOfValue.put(value, number);
                objectBytes += Values.heapBytes(value) + MAP_ENTRY_BYTES;
            }
            return number;
        }
    }
}
