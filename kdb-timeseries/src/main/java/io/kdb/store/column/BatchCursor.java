package io.kdb.store.column;

import org.jspecify.annotations.Nullable;

/** A stream of batches, read by one thread at a time. */
@FunctionalInterface
public interface BatchCursor extends AutoCloseable {
    BatchCursor EMPTY = () -> null;

    /**
     * The next batch, never an empty one, or {@code null} at the end and from then on. Its arrays are valid only until
     * the next call: whoever keeps rows copies them.
     */
    @Nullable
    Batch next();

    /** Whether the rows are known to come one value of a column after another: once it has changed, it does not come back. */
    default boolean isClusteredBy(int column) {
        return false;
    }

    /** Gives up what the cursor holds. It may be called before the end, and more than once. */
    @Override
    default void close() {}
}
