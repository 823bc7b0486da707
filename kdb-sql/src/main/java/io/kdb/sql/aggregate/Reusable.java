package io.kdb.sql.aggregate;

/** An accumulator that can start again in the arrays that it has, while they are still in the processor's cache. */
public interface Reusable extends Accumulator {
    /** Empties the first groups. What {@link #state} and {@link #result} gave is no longer valid. */
    void clear(int groups);
}
