package io.kdb.sql.eval;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Operation.Kernel;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.SymbolVector;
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

    private final LongHashSet numbers = new LongHashSet();
    private final Set<Object> objects;
    private final VectorBuffer ordered = new VectorBuffer();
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
                numbers.add(words[row]);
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
        return (arguments, size) -> {
            FlatVector values = arguments[0].flat(size);
            long[] found = buffer.longs(size);
            search(values, size, found);
            boolean[] nulls = buffer.nulls(size);
            for (int row = 0; row < size; row++) {
                nulls[row] = values.isNull(row) || (hasNull && found[row] == 0);
            }
            return new LongVector(found, Values.marksIfAny(nulls, size));
        };
    }

    private void add(@Nullable Object value) {
        switch (value) {
            case null -> hasNull = true;
            case Long integer -> numbers.add(integer.longValue());
            case Double number -> numbers.add(Values.orderedBits(number));
            case Object other -> objectBytes += objects.add(other) ? ENTRY_BYTES + Values.heapBytes(other) : 0;
        }
    }

    private void search(FlatVector values, int size, long[] found) {
        switch (values) {
            case LongVector(long[] integers, var _) -> {
                for (int row = 0; row < size; row++) {
                    found[row] = numbers.contains(integers[row]) ? 1 : 0;
                }
            }
            case DoubleVector(double[] doubles, var _) -> {
                for (int row = 0; row < size; row++) {
                    found[row] = numbers.contains(Values.orderedBits(doubles[row])) ? 1 : 0;
                }
            }
            case SymbolVector _, ObjectVector _ -> {
                for (int row = 0; row < size; row++) {
                    Object value = values.get(row);
                    found[row] = value != null && objects.contains(value) ? 1 : 0;
                }
            }
        }
    }
}
