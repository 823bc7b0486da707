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

    /** Gives up what the cursor holds. It may be called before the end, and more than once. */
    @Override
    default void close() {}
}
