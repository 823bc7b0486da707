package io.kdb.sql.group;

import io.kdb.sql.time.Interval;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.agrona.collections.Object2IntHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One column of a key, turned into longs that are equal exactly where the values are: an integer as it is, a double as
 * its ordered bits, a symbol as its code, and any other object as a negative number of its own.
 */
final class KeyColumn {
    private final DataType.Form form;
    private final VectorBuffer buffer = new VectorBuffer();
    private final Object2IntHashMap<Object> numbers = new Object2IntHashMap<>(0);
    private final List<Object> objects = new ArrayList<>();
    private long objectBytes;
    /** The dictionary of the first batch. Text from elsewhere takes its codes too, where it has them. */
    private @Nullable SymbolTable symbols;

    private Vector vector = new ObjectVector(new Object[0]);
    private int size;
    /** The batch's vector, if its packed integers are the words. */
    private @Nullable PackedVector packed;

    private @Nullable LongVector words;
    private long min;
    private long max;

    KeyColumn(DataType type) {
        form = type.form();
    }

    void load(Vector batchVector, int batchSize) {
        if (size == 0) {
            symbols = dictionaryOf(batchVector);
        }
        vector = batchVector;
        size = batchSize;
        words = null;
        boolean direct = form == DataType.Form.LONG || (symbols != null && isCoded(batchVector));
        packed = direct && batchVector instanceof PackedVector stored ? stored : null;
    }

    boolean isConstant() {
        return vector.isConstant();
    }

    /** Only numbers need a mark for NULL; for the rest it is the word 0. */
    boolean isNull(int row) {
        return packed == null && isNumber() && vector.isNull(row);
    }

    long word(int row) {
        if (words != null) {
            return words.values()[row];
        }
        if (packed != null) {
            return packed.getLong(row);
        }
        return switch (form) {
            case LONG -> vector.isNull(row) ? 0 : vector.getLong(row);
            case DOUBLE -> vector.isNull(row) ? 0 : Values.orderedBits(vector.getDouble(row));
            case TEXT, OBJECT -> wordOf(vector.get(row));
        };
    }

    /** The words of all rows; that of a NULL is 0. */
    LongVector words() {
        if (words == null) {
            words = isNumber() ? numberWords() : objectWords();
        }
        return words;
    }

    /** Finds bounds on the batch's words, for {@link #min} and {@link #max}. Returns false if a word stands for NULL. */
    boolean measure() {
        if (packed != null) {
            min = packed.packing().min();
            max = packed.packing().max();
            return true;
        }
        if (isConstant()) {
            min = word(0);
            max = min;
            return !isNull(0);
        }
        long[] values = words().values();
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int row = 0; row < size; row++) {
            least = Math.min(least, values[row]);
            greatest = Math.max(greatest, values[row]);
        }
        min = least;
        max = greatest;
        return words().nulls() == null;
    }

    long min() {
        return min;
    }

    long max() {
        return max;
    }

    /** Adds to each row's sum its word's distance from {@code low}, times {@code stride}. These must fit an int. */
    void addDistances(long low, int stride, int[] sums) {
        if (packed != null && packed.packing().isNarrow()) {
            int[] offsets = packed.offsets();
            int base = stride * (int) (packed.packing().base() - low);
            int step = stride * (int) packed.packing().step();
            for (int row = 0; row < size; row++) {
                sums[row] += base + step * offsets[row];
            }
        } else {
            long[] values = words().values();
            for (int row = 0; row < size; row++) {
                sums[row] += stride * (int) (values[row] - low);
            }
        }
    }

    /** The values that the words stand for. */
    FlatVector values(long[] keyWords, boolean @Nullable [] nulls, int count, VectorBuffer into) {
        if (form == DataType.Form.LONG) {
            return new LongVector(keyWords, nulls);
        }
        if (form == DataType.Form.DOUBLE) {
            double[] doubles = into.doubles(count);
            for (int i = 0; i < count; i++) {
                doubles[i] = Values.fromOrderedBits(keyWords[i]);
            }
            return new DoubleVector(doubles, nulls);
        }
        if (symbols != null && objects.isEmpty()) {
            int[] codes = into.codes(count);
            for (int i = 0; i < count; i++) {
                codes[i] = (int) keyWords[i];
            }
            return new SymbolVector(codes, symbols);
        }
        @Nullable Object[] values = into.objects(count);
        for (int i = 0; i < count; i++) {
            int word = (int) keyWords[i];
            values[i] = word < 0 ? objects.get(-word - 1) : symbols == null ? null : symbols.text(word);
        }
        return new ObjectVector(values);
    }

    long bytes() {
        return objectBytes;
    }

    private boolean isNumber() {
        return form == DataType.Form.LONG || form == DataType.Form.DOUBLE;
    }

    /** A text that was numbered may have joined the dictionary since, so codes are words only while none was. */
    private boolean isCoded(Vector text) {
        return objects.isEmpty() && dictionaryOf(text) == symbols;
    }

    private LongVector numberWords() {
        LongVector ordered = Values.ordered(vector.flat(size), size, buffer);
        boolean[] nulls = ordered.nulls();
        if (nulls == null) {
            return ordered;
        }
        long[] out = buffer.longs(size);
        for (int row = 0; row < size; row++) {
            out[row] = nulls[row] ? 0 : ordered.values()[row];
        }
        return new LongVector(out, nulls);
    }

    private LongVector objectWords() {
        long[] out = buffer.longs(size);
        FlatVector flat = vector.flat(size);
        if (flat instanceof SymbolVector coded && isCoded(coded)) {
            int[] codes = coded.codes();
            for (int row = 0; row < size; row++) {
                out[row] = codes[row];
            }
        } else {
            for (int row = 0; row < size; row++) {
                Object value = flat.get(row);
                out[row] = row > 0 && Objects.equals(value, flat.get(row - 1)) ? out[row - 1] : wordOf(value);
            }
        }
        return new LongVector(out);
    }

    private long wordOf(@Nullable Object value) {
        if (value == null) {
            return SymbolTable.NULL_CODE;
        }
        Object key = value instanceof Interval interval ? interval.length() : value;
        int number = objects.isEmpty() ? 0 : numbers.getValue(key);
        if (number != 0) {
            return number;
        }
        int code = symbols == null ? SymbolTable.ABSENT : symbols.find((String) value);
        if (code != SymbolTable.ABSENT) {
            return code;
        }
        objects.add(value);
        numbers.put(key, -objects.size());
        objectBytes += Values.heapBytes(value) + 3L * Long.BYTES;
        return -objects.size();
    }

    private static @Nullable SymbolTable dictionaryOf(Vector text) {
        return switch (text) {
            case SymbolVector coded -> coded.symbols();
            case PackedVector stored
            when stored.meaning() instanceof PackedVector.Meaning.Codes codes -> codes.symbols();
            default -> null;
        };
    }
}
