package io.kdb.sql.aggregate;

import io.kdb.store.column.FlatVector;
import io.kdb.store.column.Vector;
import java.util.List;

/** The states of one aggregate for many groups, numbered from 0. */
public interface Accumulator {
    /** Makes room for this many groups, which is more than before. New groups are empty. */
    void resize(int groups);

    /** Adds a batch of rows, each to the group that {@code grouping} gives it. */
    void add(Grouping grouping, Vector[] arguments);

    /** Merges a batch of states, as {@link #state} writes them. For many aggregates a state is just another row. */
    default void merge(Grouping grouping, Vector[] states) {
        add(grouping, states);
    }

    /** The states of all groups. */
    default List<FlatVector> state(int groups) {
        return List.of(result(groups));
    }

    /** The same, where this accumulator is not used again, so that it need copy nothing. */
    default List<FlatVector> lastState(int groups) {
        return state(groups);
    }

    /** The results of all groups, valid until this is next called or changed. */
    FlatVector result(int groups);

    /** About how much of the heap the states take. */
    long bytes();
}
