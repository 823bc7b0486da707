package io.kdb.sql.write;

import io.kdb.store.column.Batch;
import java.util.List;

/** The keys that updated rows move to. They are checked when the statement ends, so that rows may trade keys. */
final class MovedKeys {
    private final Destination destination;
    private final List<Integer> key;
    private final ProbeBuffer moved;

    /** Whether they were too many to keep, so that all of the table is to be checked. */
    private boolean overflowed;

    MovedKeys(Destination destination) {
        this.destination = destination;
        key = destination.constraints().key();
        moved = new ProbeBuffer(destination.typesOf(key));
    }

    void add(Batch keys) {
        overflowed |= moved.isFull();
        if (!overflowed) {
            moved.add(keys);
        }
    }

    void check() {
        if (moved.isEmpty()) {
            return;
        }
        KeyProbe probe = new KeyProbe(destination.current(), key);
        if (overflowed) {
            probe.forEachPiece(keys -> requireUnique(keys, probe));
        } else {
            requireUnique(moved.take(), probe);
        }
    }

    private void requireUnique(Batch keys, KeyProbe probe) {
        int[] counts = probe.count(new KeySet(keys));
        for (int row = 0; row < counts.length; row++) {
            if (counts[row] > 1) {
                throw KeyedInsert.duplicate(destination, keys, row);
            }
        }
    }
}
