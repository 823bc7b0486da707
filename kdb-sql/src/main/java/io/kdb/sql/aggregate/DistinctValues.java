package io.kdb.sql.aggregate;

import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Values;
import io.kdb.store.format.Decoder;
import io.kdb.store.format.Encoder;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.agrona.collections.LongHashSet;
import org.jspecify.annotations.Nullable;

/** The distinct values of a group, without NULL. */
final class DistinctValues implements Summary<DistinctValues> {
    private static final int EMPTY_BYTES = 128;
    private static final int ENTRY_BYTES = 40;

    private final LongHashSet numbers = new LongHashSet(4);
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

    /** A run that is longer than the dictionary looks each of its codes up once. */
    private void addSymbols(SymbolVector coded, int from, int to) {
        int dictionary = coded.symbols().size();
        boolean[] seen = dictionary <= to - from ? new boolean[dictionary] : null;
        int[] codes = coded.codes();
        for (int row = from; row < to; row++) {
            if (seen == null) {
                add(coded.get(row));
            } else if (!seen[codes[row]]) {
                seen[codes[row]] = true;
                add(coded.get(row));
            }
        }
    }

    void addNumber(long number) {
        numbers.add(number);
    }

    private void add(@Nullable Object value) {
        if (value != null && objects.add(value)) {
            objectBytes += ENTRY_BYTES + Values.heapBytes(value);
        }
    }

    @Override
    public void merge(DistinctValues other) {
        other.forEach(numbers::add, this::add);
    }

    /** Integers come as they are, and doubles as their {@link Values#orderedBits}. */
    void forEach(LongConsumer ofNumbers, Consumer<Object> ofObjects) {
        // The set's iterator is part of the set, and using it would be a change.
        numbers.forEachLong(ofNumbers);
        objects.forEach(ofObjects);
    }

    long count() {
        return (long) numbers.size() + objects.size();
    }

    @Override
    public void write(Supplier<Encoder> entries) {
        forEach(number -> StateText.putValue(entries.get(), number), value -> StateText.putValue(entries.get(), value));
    }

    @Override
    public void readEntry(Decoder in) {
        Object value = StateText.getValue(in);
        if (value instanceof Long number) {
            numbers.add(number.longValue());
        } else {
            add(value);
        }
    }

    @Override
    public long heapBytes() {
        return EMPTY_BYTES + (long) Long.BYTES * numbers.capacity() + objectBytes;
    }
}
