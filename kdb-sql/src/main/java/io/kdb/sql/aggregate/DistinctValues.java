package io.kdb.sql.aggregate;

import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Values;
import io.kdb.store.format.Decoder;
import io.kdb.store.format.Encoder;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The distinct values of a group, without NULL. */
final class DistinctValues implements Summary<DistinctValues> {
    private static final int EMPTY_BYTES = 128;
    private static final int ENTRY_BYTES = 40;

    private WordSet numbers = new WordSet();

    /** Present while all values come from this dictionary. The numbers are then its codes. */
    private @Nullable SymbolTable symbols;

    private @Nullable TextSet texts;
    private final Set<Object> objects;
    private long objectBytes;

    DistinctValues(DataType type) {
        // Intervals may compare as the same without being equal objects.
        objects = type.equals(DataType.INTERVAL) ? new TreeSet<>(Values::compare) : new HashSet<>();
    }

    @Override
    public void add(FlatVector[] arguments, int from, int to) {
        switch (arguments[0]) {
            case LongVector(long[] values, boolean[] nulls) -> {
                for (int row = from; row < to; row++) {
                    if (nulls == null || !nulls[row]) {
                        numbers.add(values[row]);
                    }
                }
            }
            case DoubleVector(double[] values, boolean[] nulls) -> {
                for (int row = from; row < to; row++) {
                    if (nulls == null || !nulls[row]) {
                        numbers.add(Values.orderedBits(values[row]));
                    }
                }
            }
            case SymbolVector coded -> addSymbols(coded, from, to);
            case ObjectVector values -> {
                for (int row = from; row < to; row++) {
                    add(values.get(row));
                }
            }
        }
    }

    private void addSymbols(SymbolVector coded, int from, int to) {
        boolean keepsCodes = adopts(coded.symbols());
        int[] codes = coded.codes();
        for (int row = from; row < to; row++) {
            if (!keepsCodes) {
                add(coded.get(row));
            } else if (codes[row] != SymbolTable.NULL_CODE) {
                numbers.add(codes[row]);
            }
        }
    }

    /** Whether the numbers are, or can from now on be, codes of a dictionary. */
    private boolean adopts(SymbolTable dictionary) {
        symbols = count() == 0 ? dictionary : symbols;
        return symbols == dictionary;
    }

    private void leaveDictionary() {
        if (symbols instanceof SymbolTable dictionary) {
            symbols = null;
            numbers.forEach(code -> add(dictionary.text((int) code)));
            numbers = new WordSet();
        }
    }

    void addNumber(long number) {
        leaveDictionary();
        numbers.add(number);
    }

    private void add(@Nullable Object value) {
        int code = value == null || symbols == null ? SymbolTable.ABSENT : symbols.find((String) value);
        if (code != SymbolTable.ABSENT) {
            numbers.add(code);
        } else if (value != null) {
            leaveDictionary();
            if (value instanceof String text) {
                texts = texts == null ? new TextSet() : texts;
                texts.add(text);
            } else if (objects.add(value)) {
                objectBytes += ENTRY_BYTES + Values.heapBytes(value);
            }
        }
    }

    @Override
    public void merge(DistinctValues other) {
        if (other.symbols == null ? symbols == null : adopts(other.symbols)) {
            numbers.addAll(other.numbers);
            other.forEachObject(this::add);
        } else {
            other.forEach(this::addNumber, this::add);
        }
    }

    /** Integers come as they are, and doubles as their {@link Values#orderedBits}. */
    void forEach(LongConsumer ofNumbers, Consumer<Object> ofObjects) {
        numbers.forEach(
                symbols instanceof SymbolTable dictionary
                        ? code -> ofObjects.accept(Objects.requireNonNull(dictionary.text((int) code)))
                        : ofNumbers);
        forEachObject(ofObjects);
    }

    private void forEachObject(Consumer<Object> action) {
        objects.forEach(action);
        if (texts != null) {
            texts.forEach(action);
        }
    }

    long count() {
        return (long) numbers.size() + objects.size() + (texts == null ? 0 : texts.size());
    }

    @Override
    public void write(Supplier<Encoder> entries) {
        forEach(number -> StateText.putValue(entries.get(), number), value -> StateText.putValue(entries.get(), value));
    }

    @Override
    public void readEntry(Decoder in) {
        Object value = StateText.getValue(in);
        if (value instanceof Long number) {
            addNumber(number);
        } else {
            add(value);
        }
    }

    @Override
    public long heapBytes() {
        return EMPTY_BYTES + numbers.bytes() + objectBytes + (texts == null ? 0 : texts.bytes());
    }
}
