package io.kdb.sql.aggregate;

import io.kdb.store.column.FlatVector;
import io.kdb.store.column.Values;
import io.kdb.store.format.Decoder;
import io.kdb.store.format.Encoder;
import java.util.function.Supplier;

/**
 * The state of one group, for an aggregate whose state is more than a few numbers.
 *
 * @param <S> the class itself
 */
interface Summary<S extends Summary<S>> extends Values.Sized {
    /** Takes in the rows from {@code from} up to {@code to}. */
    void add(FlatVector[] arguments, int from, int to);

    /** Takes in another state. That one may be cached and merged again, so it is neither changed nor shared. */
    void merge(S other);

    /** Writes the state as entries that can be read back in any grouping. Each asks anew where it is to go. */
    void write(Supplier<Encoder> entries);

    /** Takes in one entry that {@link #write} made. */
    void readEntry(Decoder in);
}
