package io.kdb.store.commit;

import io.kdb.store.io.StoreException;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.table.RowLayout;
import io.kdb.store.table.TableDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Makes sure that whoever reshapes a table has seen all that it affects: which tables there are, their schemas, and the
 * rows of the partitions that it drops. It remembers the version of the catalog in which each of those last changed.
 */
public final class ReshapeGuard {
    private final Map<Integer, NavigableMap<Long, Long>> writesByPartition = new HashMap<>();
    private long tablesChanged;
    private long reshaped;

    /** Fails if the operations rest on something that has changed since the version that they read. */
    public void check(List<Operation> operations, long readVersion) {
        for (Operation operation : operations) {
            switch (operation) {
                case Operation.Reshape reshape -> check(reshape, readVersion);
                case Operation.CreateTable(TableDefinition table) -> checkDerived(table, readVersion);
                case Operation.DropTable(TableDefinition table) -> checkDerived(table, readVersion);
                default -> {}
            }
        }
    }

    /** Notes the operations of a commit that stands. */
    public void add(List<Operation> operations, long version) {
        for (Operation operation : operations) {
            switch (operation) {
                case Operation.Write write -> {
                    add(write.table(), write.table().layout(), write.appended(), version);
                    add(write.table(), write.table().layout().identities(), write.deleted(), version);
                }
                case Operation.CreateTable _ -> tablesChanged = version;
                case Operation.DropTable drop -> {
                    tablesChanged = version;
                    writesByPartition.remove(drop.table().id());
                }
                case Operation.Reshape _ -> {
                    reshaped = version;
                    // Any reshaping that read an earlier version now conflicts anyway.
                    writesByPartition.clear();
                }
                default -> {}
            }
        }
    }

    private void check(Operation.Reshape reshape, long readVersion) {
        if (Math.max(tablesChanged, reshaped) > readVersion) {
            throw tablesChanged();
        }
        NavigableMap<Long, Long> writes = writesByPartition.get(reshape.table().id());
        if (writes != null
                && reshape instanceof Operation.DropPartitions(TableDefinition table, long first, long last)
                && writes.subMap(first, true, last, true).values().stream()
                        .anyMatch(version -> version > readVersion)) {
            throw Transition.conflict(table, "wrote to the same partition of");
        }
    }

    private void checkDerived(TableDefinition table, long readVersion) {
        if (!table.sources().isEmpty() && reshaped > readVersion) {
            throw tablesChanged();
        }
    }

    private void add(TableDefinition table, RowLayout layout, RowSet rows, long version) {
        NavigableMap<Long, Long> writes = writesByPartition.computeIfAbsent(table.id(), _ -> new TreeMap<>());
        Partitioning partitioning = table.schema().partitioning();
        rows.batches().forEach(batch -> writes.put(partitioning.floor(layout.clocks(batch)[0]), version));
        rows.staged().forEach(segment -> writes.put(partitioning.floor(segment.minTime()), version));
    }

    private static StoreException tablesChanged() {
        return new StoreException(
                StoreException.Kind.CONFLICT,
                "another transaction created, altered or dropped a table first; nothing was changed, so try again");
    }
}
