package io.kdb.sql.aggregate;

import io.kdb.store.column.FlatVector;
import org.jspecify.annotations.Nullable;

/**
 * The state of an aggregate over a frame, which rows leave in the order in which they came. A row that has left leaves no
 * trace in the result, and one with a NULL argument does not count.
 */
public interface SlidingState {
    void add(FlatVector[] arguments, int row);

    /** Takes out the oldest row. The others follow it in the columns, up to before {@code end}. */
    void remove(FlatVector[] arguments, int row, int end);

    @Nullable
    Object result();

    /** About how much of the heap it takes. */
    long bytes();
}
