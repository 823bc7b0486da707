package io.kdb.sql.eval;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Operation.Kernel;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.Packing;
import io.kdb.store.column.Values;
import io.kdb.store.column.VectorBuffer;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import org.agrona.collections.LongHashSet;
import org.jspecify.annotations.Nullable;

/** The right side of IN. Once it is filled, any number of threads may search it. */
public final class ValueSet {
    private static final int ENTRY_BYTES = 40;
    private static final int LONGEST_TABLE = 1 << 13;
    private static final int MARGIN = 1 << 10;

    private final LongHashSet numbers = new LongHashSet();
    private final Set<Object> objects;
    private final VectorBuffer ordered = new VectorBuffer();
    private long least = Long.MAX_VALUE;
    private long greatest = Long.MIN_VALUE;
    private boolean hasNull;
    private long objectBytes;

    public ValueSet(DataType type) {
        // Decimals and intervals may compare as the same without being equal objects.
        objects = type.isText() ? new HashSet<>() : new TreeSet<>(Values::compare);
    }

    static ValueSet of(Expr.In in) {
        ValueSet set = new ValueSet(in.value().type());
        in.candidates().forEach(candidate -> set.add(candidate.value()));
        return set;
    }

    public void addAll(FlatVector values, int size) {
        boolean numeric = values instanceof LongVector || values instanceof DoubleVector;
        long[] words = numeric ? Values.ordered(values, size, ordered).values() : null;
        for (int row = 0; row < size; row++) {
            if (words == null || values.isNull(row)) {
                add(values.get(row));
            } else {
                addNumber(words[row]);
            }
        }
    }

    /** About how much of the heap the values take. */
    public long bytes() {
        return (long) Long.BYTES * numbers.capacity() + objectBytes;
    }

    /** Looks its one argument up. A value that is not found gives NULL if the set holds one. */
    public Kernel newKernel() {
        VectorBuffer buffer = new VectorBuffer();
        VectorBuffer keys = new VectorBuffer();
        byte[] table = table();
        return (arguments, size) -> {
            long[] found = buffer.longs(size);
            if (table != null && !hasNull && arguments[0] instanceof PackedVector packed && liesInTable(packed)) {
                lookUpPacked(table, packed, size, found);
                return new LongVector(found);
            }
            FlatVector values = arguments[0].flat(size);
            if (!(values instanceof LongVector || values instanceof DoubleVector)) {
                searchObjects(values, size, found);
            } else if (table == null) {
                search(Values.ordered(values, size, keys).values(), size, found);
            } else {
                lookUp(table, Values.ordered(values, size, keys).values(), size, found);
            }
            if (!hasNull && values.isFreeOfNulls()) {
                return new LongVector(found);
            }
            boolean[] nulls = buffer.nulls(size);
            for (int row = 0; row < size; row++) {
                nulls[row] = values.isNull(row) || (hasNull && found[row] == 0);
            }
            return new LongVector(found, Values.marksIfAny(nulls, size));
        };
    }

    /** Where the numbers lie close together: 1 or 0 for each from the least to the greatest, and for a margin around. */
    private byte @Nullable [] table() {
        boolean close = !numbers.isEmpty() && Long.compareUnsigned(greatest - least, LONGEST_TABLE) < 0;
        if (!close || least < Long.MIN_VALUE + MARGIN || greatest > Long.MAX_VALUE - MARGIN) {
            return null;
        }
        byte[] table = new byte[(int) (greatest - least) + 1 + 2 * MARGIN];
        for (long number = least; number <= greatest; number++) {
            table[(int) (number - least) + MARGIN] = (byte) (numbers.contains(number) ? 1 : 0);
        }
        return table;
    }

    private boolean liesInTable(PackedVector packed) {
        Packing block = packed.packing();
        return packed.meaning() instanceof PackedVector.Meaning.Integers
                && block.isNarrow()
                && block.min() >= least - MARGIN
                && block.max() <= greatest + MARGIN;
    }

    private void lookUpPacked(byte[] table, PackedVector packed, int size, long[] found) {
        int[] offsets = packed.offsets();
        int base = (int) (packed.packing().base() - (least - MARGIN));
        int step = (int) packed.packing().step();
        for (int row = 0; row < size; row++) {
            found[row] = table[base + step * offsets[row]];
        }
    }

    private void addNumber(long word) {
        numbers.add(word);
        least = Math.min(least, word);
        greatest = Math.max(greatest, word);
    }

    private void add(@Nullable Object value) {
        switch (value) {
            case null -> hasNull = true;
            case Long integer -> addNumber(integer);
            case Double number -> addNumber(Values.orderedBits(number));
            case Object other -> objectBytes += objects.add(other) ? ENTRY_BYTES + Values.heapBytes(other) : 0;
        }
    }

    private void lookUp(byte[] table, long[] words, int size, long[] found) {
        long below = least - MARGIN;
        long above = greatest + MARGIN;
        for (int row = 0; row < size; row++) {
            found[row] = Math.min(Math.max(words[row], below), above) - below;
        }
        for (int row = 0; row < size; row++) {
            found[row] = table[(int) found[row]];
        }
    }

    private void search(long[] words, int size, long[] found) {
        for (int row = 0; row < size; row++) {
            found[row] = numbers.contains(words[row]) ? 1 : 0;
        }
    }

    private void searchObjects(FlatVector values, int size, long[] found) {
        for (int row = 0; row < size; row++) {
            Object value = values.get(row);
            found[row] = value != null && objects.contains(value) ? 1 : 0;
        }
    }
}
