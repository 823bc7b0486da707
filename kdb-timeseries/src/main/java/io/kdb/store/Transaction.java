package io.kdb.store;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.Vector;
import io.kdb.store.commit.Draft;
import io.kdb.store.commit.Merge;
import io.kdb.store.commit.Operation;
import io.kdb.store.commit.Premises;
import io.kdb.store.commit.Transition;
import io.kdb.store.io.StoreException;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Mark;
import io.kdb.store.table.Position;
import io.kdb.store.table.SchemaRules;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import io.kdb.store.table.TableDefinition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Changes that become visible together, or not at all. It buffers them and takes no lock until {@link #commit}, so of two
 * that conflict the first to commit wins. It may be far larger than memory. For one thread at a time; closing it without
 * a commit discards everything.
 *
 * <p>It may go in steps, each of which reads what those before it wrote: see {@link #step}.
 */
public final class Transaction implements AutoCloseable {
    /** Most batches are smaller, and so are taken without a copy. */
    private static final int SLICE_ROWS = 4 * Batch.MAX_ROWS;

    /** A state to {@link #rollBackTo}. */
    public static final class Savepoint {
        private final Catalog catalog;
        private final int catalogChanges;
        private final int checks;
        private final Set<Integer> dropped;
        private final Map<Integer, TableDefinition> altered;
        private final Map<Integer, Draft> drafts = new HashMap<>();

        private Savepoint(Transaction of) {
            catalog = of.current().catalog();
            catalogChanges = of.catalogChanges.size();
            checks = of.checks.size();
            dropped = Set.copyOf(of.dropped);
            altered = Map.copyOf(of.altered);
            of.writes.forEach((id, table) -> drafts.put(id, table.draft()));
        }
    }

    private final Store store;
    private final Versions.Pinned base;
    private final List<Operation> catalogChanges = new ArrayList<>();
    private final Map<Integer, TableDefinition> created = new HashMap<>();
    private final Map<Integer, TableDefinition> altered = new HashMap<>();
    private final Set<Integer> dropped = new HashSet<>();
    private final Map<Integer, TableWrites> writes = new TreeMap<>();
    private final Map<Integer, Position> caughtUp = new TreeMap<>();
    private final Set<Integer> replacing = new HashSet<>();
    private final SequencedSet<Consumer<Merge>> checks = new LinkedHashSet<>();
    private final Map<Integer, Object> memos = new HashMap<>();

    /** What {@link #current} last gave, and how many of the catalog changes are in it. */
    private Catalog catalog;

    private int appliedChanges;
    private Snapshot stepSnapshot;
    private long spilledBytes;
    private boolean broken;
    private boolean ended;
    private boolean madeRoom;

    Transaction(Store store, Versions.Pinned base) {
        this.store = store;
        this.base = base;
        stepSnapshot = base.snapshot();
        catalog = stepSnapshot.catalog();
    }

    /**
     * What the transaction began on, with its own changes up to the last {@link #step} and no later ones. It is open until
     * the transaction is closed.
     */
    public Snapshot snapshot() {
        return stepSnapshot;
    }

    /** What the transaction began on. */
    public Snapshot base() {
        return base.snapshot();
    }

    /** Makes all changes so far a part of {@link #snapshot}. */
    public void step() {
        stepSnapshot = current();
    }

    /**
     * What the transaction began on, with all its changes so far. It never changes, and is open until the transaction is
     * closed. Its cost is that of the rows written since the last call.
     */
    public Snapshot current() {
        requireOpen();
        broken = true;
        if (appliedChanges < catalogChanges.size()) {
            List<Operation> changes = catalogChanges.subList(appliedChanges, catalogChanges.size());
            catalog = Transition.prepare(
                            catalog,
                            catalog.commit(),
                            changes,
                            store.options().clock().instant())
                    .complete();
            appliedChanges = catalogChanges.size();
        }
        writes.forEach((id, table) -> {
            if (isPresent(id)) {
                catalog = catalog.with(table.draft().table());
            }
        });
        broken = false;
        return new Snapshot(catalog, () -> {});
    }

    /** Whether the transaction has changed rows of a table, or may have. */
    public boolean hasWritten(int tableId) {
        return writes.containsKey(tableId);
    }

    public Savepoint savepoint() {
        return new Savepoint(this);
    }

    /** Undoes all since a savepoint, a write that failed part-way included. Later savepoints may no longer be used. */
    public void rollBackTo(Savepoint savepoint) {
        broken = false;
        requireOpen();
        memos.clear();
        catalog = savepoint.catalog;
        appliedChanges = savepoint.catalogChanges;
        catalogChanges.subList(appliedChanges, catalogChanges.size()).clear();
        created.keySet().removeIf(id -> catalog.table(id) == null);
        dropped.retainAll(savepoint.dropped);
        for (int id : altered.keySet()) {
            if (!savepoint.drafts.containsKey(id) && writes.remove(id) instanceof TableWrites later) {
                later.discard();
            }
        }
        altered.clear();
        altered.putAll(savepoint.altered);
        while (checks.size() > savepoint.checks) {
            checks.removeLast();
        }
        writes.forEach((id, table) -> table.reset(savepoint.drafts.getOrDefault(id, table.blank())));
        step();
    }

    /** What a table's writers keep from one step to the next. Going back to a savepoint or altering the table forgets it. */
    public <T> T memo(int tableId, Class<T> type, Supplier<T> blank) {
        return type.cast(memos.computeIfAbsent(tableId, _ -> blank.get()));
    }

    /** Adds a check that the commit must pass, unless an equal one has been added. */
    public void require(Consumer<Merge> check) {
        checks.add(check);
    }

    /** Returns the new table's id. */
    public int createTable(TableSchema schema) {
        return createDerivedTable(schema, List.of());
    }

    /**
     * Creates a table whose rows the caller computes from other tables, and returns its id. Its {@link Table#pending}
     * list starts with a span over all time and gains every change to them. Its rows are not logged: a crash takes them
     * back to the last checkpoint, and the list with them.
     */
    public int createDerivedTable(TableSchema schema, List<Integer> sourceIds) {
        requireOpen();
        SchemaRules.check(schema);
        checkWidth(schema);
        if (!schema.name().equals(TableSchema.UNNAMED) && isNameTaken(schema.name())) {
            throw invalid("table '" + schema.name() + "' already exists");
        }
        if (snapshot().catalog().reserves(schema.name())) {
            throw invalid("a view named '" + schema.name() + "' already exists");
        }
        sourceIds.forEach(this::table);
        TableDefinition table = new TableDefinition(
                store.newTableId(), schema, sourceIds.stream().distinct().toList());
        created.put(table.id(), table);
        catalogChanges.add(new Operation.CreateTable(table));
        return table.id();
    }

    public void dropTable(int id) {
        catalogChanges.add(new Operation.DropTable(table(id)));
        dropped.add(id);
        caughtUp.remove(id);
    }

    /**
     * Gives a table another name, key, attributes or columns, and rewrites no segment. If the columns or the key change,
     * writes to the table that have not committed by then conflict, this transaction's earlier ones too. Its later ones
     * have the new columns.
     */
    public void alterTable(int id, TableSchema schema) {
        if (schema.columns().size() > table(id).schema().columns().size()) {
            checkWidth(schema);
        }
        Operation.AlterTable alter = new Operation.AlterTable(table(id), SchemaRules.checkChange(table(id), schema));
        catalogChanges.add(alter);
        altered.put(id, alter.altered());
        memos.remove(id);
    }

    /** Derives a table from another source in the place of one. It keeps its rows, and all of it becomes pending. */
    public void replaceSource(int id, int oldSource, int newSource) {
        TableDefinition table = table(id);
        int checked = table(newSource).id();
        List<Integer> sources = table.sources().stream()
                .map(source -> source == oldSource ? checked : source)
                .toList();
        Operation.AlterTable alter = new Operation.AlterTable(table, table.altered(table.schema(), sources));
        catalogChanges.add(alter);
        altered.put(id, alter.altered());
    }

    private void checkWidth(TableSchema schema) {
        store.tableLimits().checkColumns(schema.name(), schema.columns().size());
    }

    /**
     * Empties a table and, if it is an ordinary one, those derived from it directly. All that are derived from an emptied
     * table become wholly pending. It comes before the commit's writes.
     */
    public void truncate(int id) {
        catalogChanges.add(new Operation.Truncate(table(id)));
    }

    /**
     * Removes the partitions that start in {@code [firstStart, lastStart]}, and does not tell the tables derived from an ordinary one. It
     * conflicts with any write to those partitions since the snapshot.
     */
    public void dropPartitions(int id, long firstStart, long lastStart) {
        catalogChanges.add(new Operation.DropPartitions(table(id), firstStart, lastStart));
    }

    /** Makes the times in {@code [from, to]} pending for the tables that are derived from one, as a write there would. */
    public void invalidate(int id, long from, long to) {
        catalogChanges.add(new Operation.Invalidate(table(id), from, to));
    }

    /** Sets one of the snapshot's properties, or removes it if the value is null. */
    public void setProperty(String key, @Nullable String value) {
        requireOpen();
        catalogChanges.add(new Operation.SetProperty(key, value));
    }

    /**
     * Stores a mark with the commit, which conflicts unless the mark's key still has the one that {@link Store#findMark}
     * gave. Of two transactions that do the same work under one key, only one can therefore commit.
     */
    public void setMark(Mark mark, @Nullable Mark previous) {
        requireOpen();
        catalogChanges.add(new Operation.SetMark(mark, previous));
    }

    /** The dictionary of a SYMBOL column. Any thread may add to it, and rows in its codes are appended without a look-up. */
    public SymbolTable symbols(int tableId, int column) {
        return table(tableId).symbols(column);
    }

    /** Copies any number of rows, with all the schema's columns in any form. If one is refused, none is added. */
    public void append(int tableId, Batch rows) {
        TableWrites target = writes(tableId);
        target.check(rows);
        add(rows, target::append);
    }

    /**
     * Appends rows under the arrival numbers of rows that this transaction deletes: the second half of an update. A derived
     * table that is never appended to may also give its rows the numbers of their source's.
     */
    public void replace(int tableId, Batch rows, Vector arrivals) {
        TableWrites target = writes(tableId);
        target.check(rows);
        Vector[] columns = Arrays.copyOf(rows.columns(), rows.columns().length + 1);
        columns[columns.length - 1] = arrivals;
        replacing.add(tableId);
        add(new Batch(rows.size(), columns), target::replace);
    }

    /**
     * Deletes rows of the last {@link #current} state. Between two of those, deletes come before appends.
     *
     * @param identities three columns: the clock value, the key (anything, without a key column) and the arrival number
     */
    public void delete(int tableId, Batch identities) {
        add(identities, writes(tableId)::delete);
    }

    /** Drops a derived table's pending changes up to a position. */
    public void caughtUp(int derivedTableId, Position position) {
        caughtUp.put(table(derivedTableId).id(), position);
    }

    /**
     * Makes the changes durable and visible, and returns the commit's number. One that only writes derived tables takes no
     * number and no sync, and returns the last number taken. Whatever the outcome, the transaction is over.
     */
    public long commit() {
        requireOpen();
        ended = true;
        long bytes = heapBytes();
        List<Operation> operations = new ArrayList<>(catalogChanges);
        writes.forEach((id, table) -> {
            if (isPresent(id)) {
                Operation.Write write = finish(table, bytes);
                if (!write.deleted().isEmpty() || !write.appended().isEmpty()) {
                    operations.add(write);
                }
            }
        });
        caughtUp.forEach((id, position) -> operations.add(new Operation.CatchUp(find(id), position)));
        Premises premises = new Premises(base.number(), base.snapshot().catalog(), replacing, List.copyOf(checks));
        if (operations.isEmpty()) {
            return snapshot().commit();
        }
        long commit = store.commit(operations, premises, bytes + spilledBytes);
        madeRoom = catalogChanges.stream().anyMatch(Operation::makesRoom);
        return commit;
    }

    @Override
    public void close() {
        ended = true;
        try {
            writes.values().forEach(TableWrites::discard);
        } finally {
            writes.clear();
            base.snapshot().close();
        }
        if (madeRoom) {
            // Not sooner, since its own snapshot kept the dropped files.
            madeRoom = false;
            store.useRoom();
        }
    }

    private Operation.Write finish(TableWrites table, long bytes) {
        try {
            return table.finish(bytes <= store.options().commitBytes());
        } catch (StoreException e) {
            throw store.refusalFor(e);
        }
    }

    /** Takes rows in slices, so that memory is checked often. After a failure part-way, it can only be rolled back. */
    private void add(Batch rows, Consumer<Batch> target) {
        broken = true;
        BatchCursor slices = rows.cursor(SLICE_ROWS);
        for (Batch slice = slices.next(); slice != null; slice = slices.next()) {
            target.accept(slice);
            long bytes = heapBytes();
            if (bytes > store.options().stagingBytes()) {
                spilledBytes += bytes;
                writes.values().forEach(TableWrites::spill);
            }
        }
        broken = false;
    }

    private long heapBytes() {
        long bytes = 0;
        for (TableWrites table : writes.values()) {
            bytes += table.heapBytes();
        }
        return bytes;
    }

    private TableWrites writes(int tableId) {
        TableDefinition table = table(tableId);
        return writes.computeIfAbsent(tableId, _ -> {
            if (!table.isDerived()) {
                store.expectWrites();
            }
            Table existing = base.snapshot().table(tableId);
            if (existing == null) {
                return new TableWrites(store, Table.empty(table, catalog.commit()));
            }
            return new TableWrites(store, altered.containsKey(tableId) ? existing.altered(table) : existing);
        });
    }

    private boolean isPresent(int id) {
        return !dropped.contains(id)
                && (created.containsKey(id) || base.snapshot().table(id) != null);
    }

    private TableDefinition table(int id) {
        requireOpen();
        return find(id);
    }

    private TableDefinition find(int id) {
        Table existing = base.snapshot().table(id);
        TableDefinition table = existing == null ? created.get(id) : existing.definition();
        if (table == null || dropped.contains(id)) {
            throw invalid("there is no table with id " + id);
        }
        return altered.getOrDefault(id, table);
    }

    private boolean isNameTaken(String name) {
        Table existing = snapshot().table(name);
        return (existing != null && !dropped.contains(existing.id()))
                || created.values().stream()
                        .anyMatch(table -> !dropped.contains(table.id())
                                && table.schema().name().equalsIgnoreCase(name));
    }

    private void requireOpen() {
        if (ended || broken) {
            throw new StoreException(StoreException.Kind.CLOSED, "the transaction has ended");
        }
    }

    private static StoreException invalid(String message) {
        return new StoreException(StoreException.Kind.INVALID, message);
    }
}
