package io.kdb.store.column;

/** A vector with one array element for each row. */
public sealed interface FlatVector extends Vector permits LongVector, DoubleVector, SymbolVector, ObjectVector {
    @Override
    default FlatVector flat(int size) {
        return this;
    }

    @Override
    FlatVector gather(int[] rows, int count, VectorBuffer into);

    /** A copy of {@code count} rows starting at {@code from}, held in {@code into}. */
    FlatVector slice(int from, int count, VectorBuffer into);
}
