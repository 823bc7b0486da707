package io.kdb.sql.eval;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Operation.Kernel;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import org.agrona.collections.LongHashSet;

/** Looks values up in a set of constants. One that is not found gives NULL if a constant is NULL. */
final class InKernel implements Kernel {
    private final LongHashSet numbers = new LongHashSet();
    private final Set<Object> objects;
    private final boolean hasNull;
    private final VectorBuffer buffer = new VectorBuffer();

    InKernel(Expr.In in) {
        // Decimals and intervals may compare as the same without being equal objects.
        objects = in.value().type().isText() ? new HashSet<>() : new TreeSet<>(Values::compare);
        hasNull = in.candidates().stream().anyMatch(candidate -> candidate.value() == null);
        for (Literal candidate : in.candidates()) {
            switch (candidate.value()) {
                case null -> {}
                case Long integer -> numbers.add(integer.longValue());
                case Double number -> numbers.add(Values.orderedBits(number));
                case Object other -> objects.add(other);
            }
        }
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        FlatVector values = arguments[0].flat(size);
        long[] found = buffer.longs(size);
        search(values, size, found);
        boolean[] nulls = buffer.nulls(size);
        boolean anyNull = false;
        for (int row = 0; row < size; row++) {
            nulls[row] = values.isNull(row) || (hasNull && found[row] == 0);
            anyNull |= nulls[row];
        }
        return new LongVector(found, anyNull ? nulls : null);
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
