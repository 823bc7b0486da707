package io.kdb.store.table;

import io.kdb.store.column.Batch;
import org.jspecify.annotations.Nullable;

/** Something that happened to a source table, and that a table derived from it, or a watch on it, has yet to take in. */
public sealed interface Change {
    /**
     * The commit that made the change, or the first of several. For a change of a derived table, which takes no commit
     * number, it is the oldest commit that the table had pending: the one that the change may stem from.
     */
    long commit();

    /** The id of the table that changed. */
    int source();

    /** When that commit was applied, in nanoseconds since 1970 by the store's clock. */
    long createdNanos();

    /** Whether any row at all may have changed, as after a TRUNCATE. */
    default boolean isEverything() {
        return this instanceof Span span && span.from() == Long.MIN_VALUE && span.to() == Long.MAX_VALUE;
    }

    /** About how much of the heap it holds. */
    default long heapBytes() {
        long overhead = 1024;
        return switch (this) {
            case Span _ -> overhead;
            case Rows rows ->
                overhead
                        + RowLayout.heapBytes(rows.appended())
                        + RowLayout.heapBytes(rows.removed())
                        + (rows.former() instanceof Batch former ? RowLayout.heapBytes(former) : 0);
        };
    }

    /**
     * The very rows of one commit. Both batches are flat and immutable, and may be empty or of any size.
     *
     * @param appended all columns of the schema, then the arrival number
     * @param removed the clock value, the key and the arrival number of each deleted row. The key has the key column's
     *     type, and is the LONG 0 in a table without one.
     * @param former the deleted rows as they were, laid out like the appended ones. Only a derived table is given them,
     *     and only if they are few.
     */
    record Rows(
            long commit,
            int source,
            long createdNanos,
            Batch appended,
            Batch removed,
            @Nullable Batch former) implements Change {
        public Rows(long commit, int source, long createdNanos, Batch appended, Batch removed) {
            this(commit, source, createdNanos, appended, removed, null);
        }

        public Rows withFormer(Batch rows) {
            return new Rows(commit, source, createdNanos, appended, removed, rows);
        }
    }

    /** Any row with a clock value in {@code [from, to]} may have changed, in the commits up to {@code lastCommit}. */
    record Span(long commit, int source, long createdNanos, long from, long to, long lastCommit) implements Change {
        /** The span, less what the commits up to one have done in it. */
        Span after(long held) {
            return new Span(
                    Math.max(commit, Math.min(held + 1, lastCommit)), source, createdNanos, from, to, lastCommit);
        }
    }
}
