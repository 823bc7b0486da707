package io.kdb.sql.file.cell;

import io.kdb.store.column.LongVector;
import io.kdb.store.column.Vector;
import org.jspecify.annotations.Nullable;

/** Cells whose values are held as longs. */
abstract sealed class LongCells extends PrimitiveCells
        permits BooleanCells, EpochCells, IntegerCells, LoneTimeCells, TimeCells {
    long[] values = {};

    @Override
    final void allocate(int rows) {
        values = new long[rows];
    }

    @Override
    final Vector vector(boolean @Nullable [] nulls) {
        return new LongVector(values, nulls);
    }
}
