package io.kdb.store.commit;

import io.kdb.store.io.StoreException;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Change;
import io.kdb.store.table.Partitions;
import io.kdb.store.table.PendingChanges;
import io.kdb.store.table.Position;
import io.kdb.store.table.Table;
import io.kdb.store.table.TableDefinition;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/**
 * Takes a catalog through one commit, live or in recovery, in two halves with the log between them. {@link #prepare}
 * does all that may be refused, and touches nothing shared. {@link #complete} appends to tails and pending lists, whose
 * arrays the versions share, so it must run once, on the newest catalog, and only for a commit that stands.
 */
public final class Transition {
    private final List<Operation> operations;
    private final long nowNanos;
    private final Catalog before;
    private Catalog catalog;

    private Transition(Catalog catalog, List<Operation> operations, long nowNanos) {
        before = catalog;
        this.catalog = catalog;
        this.operations = operations;
        this.nowNanos = nowNanos;
    }

    /** Checks a commit against the catalog before it, and fails with {@code CONFLICT} if an earlier one is in its way. */
    public static Transition prepare(Catalog before, long commit, List<Operation> operations, Instant now) {
        long nowNanos = TimeUnit.SECONDS.toNanos(now.getEpochSecond()) + now.getNano();
        Transition transition = new Transition(before.at(commit), operations, nowNanos);
        operations.forEach(transition::prepare);
        if (operations.stream()
                .anyMatch(step -> step instanceof Operation.CreateTable || step instanceof Operation.DropTable)) {
            transition.requireSources();
        }
        return transition;
    }

    /**
     * Ends a recovery. A logged table may have taken in rows of a derived one which the crash forgot, and which no refresh
     * will write or delete again, so all of it becomes pending.
     */
    public static Catalog afterCrash(Catalog recovered, Instant now) {
        Transition nothing = prepare(recovered, recovered.commit(), List.of(), now);
        Catalog next = recovered;
        for (Table table : recovered.tables()) {
            if (!table.definition().isDerived()
                    && recovered.chainOf(List.of(table), _ -> true).size() > 1) {
                next = next.with(nothing.whollyPending(table));
            }
        }
        return next;
    }

    /** Runs the checks of the transaction, which may refuse the commit. */
    public void check(Premises premises) {
        Merge merge = new Merge(premises.catalog(), catalog, operations);
        premises.checks().forEach(check -> check.accept(merge));
    }

    public List<Operation> operations() {
        return operations;
    }

    /** When the commit is applied, in nanoseconds since 1970. */
    public long nowNanos() {
        return nowNanos;
    }

    public Catalog complete() {
        for (Operation operation : operations) {
            if (operation instanceof Operation.Write write) {
                append(write);
                notifyDerivedTables(write);
            }
        }
        return catalog;
    }

    /** The error for a commit that lost to an earlier one. */
    public static StoreException conflict(TableDefinition table, String what) {
        return new StoreException(
                StoreException.Kind.CONFLICT,
                "another transaction " + what + " table '" + table.schema().name()
                        + "' first; nothing was changed, so try again");
    }

    private void prepare(Operation operation) {
        catalog = switch (operation) {
            case Operation.CreateTable(TableDefinition table) -> catalog.with(create(table));
            case Operation.DropTable(TableDefinition table) ->
                catalog.without(current(table).id());
            case Operation.AlterTable(TableDefinition table, TableDefinition altered) -> alter(current(table), altered);
            case Operation.SetMark _ -> catalog;
            case Operation.Truncate(TableDefinition table) -> truncate(current(table));
            case Operation.DropPartitions(TableDefinition table, long first, long last) ->
                dropPartitions(current(table), first, last);
            case Operation.Invalidate(TableDefinition table, long from, long to) ->
                catalog.withPending(span(current(table).id(), from, to));
            case Operation.SetProperty(String key, String value) -> {
                if (catalog.table(key) instanceof Table table) {
                    throw conflict(table.definition(), "created");
                }
                yield catalog.withProperty(key, value);
            }
            case Operation.AddSymbols(TableDefinition table, int column, List<String> texts) ->
                catalog.with(current(table).withSymbols(column, texts));
            case Operation.Write write -> catalog.with(Deletion.apply(current(write.table()), write.deleted()));
            case Operation.CatchUp(TableDefinition table, Position position) ->
                catalog.with(catchUp(current(table), position));
        };
    }

    private Table current(TableDefinition definition) {
        Table table = catalog.table(definition.id());
        if (table == null) {
            throw conflict(definition, "dropped");
        }
        requireLayout(table, definition);
        return table;
    }

    /** Fails if a table has been altered so that rows which were made for a definition no longer fit. */
    private static void requireLayout(Table table, TableDefinition definition) {
        if (!table.schema().hasLayoutOf(definition.schema())) {
            throw conflict(definition, "altered");
        }
    }

    private Catalog alter(Table table, TableDefinition altered) {
        TableSchema schema = altered.schema();
        Catalog next = catalog.without(table.id());
        requireNoProperty(schema.name());
        if (next.table(schema.name()) != null) {
            throw conflict(Objects.requireNonNull(next.table(schema.name())).definition(), "created");
        }
        for (Table derived : next.tables()) {
            if (derived.sources().contains(table.id()) && !schema.hasLayoutOf(table.schema())) {
                // The pending rows have the old layout; spans have none.
                next = next.with(derived.withPending(derived.pendingChanges().widened(catalog)));
            }
        }
        Table changed = changed(table.altered(altered));
        return next.with(
                altered.sources().equals(table.sources()) ? changed : whollyPending(changed, firstLacked(table)));
    }

    /** A reader may be waiting for that commit to reach a table. */
    private long firstLacked(Table table) {
        return Math.min(catalog.commit(), before.heldBy(table) + 1);
    }

    /**
     * All of a derived table becomes pending, since a refresh that read the old rows may yet commit. So does all of each
     * table further down, which may sum up rows that its source has dropped and so will never delete.
     */
    private Catalog truncate(Table table) {
        List<Table> emptied = new ArrayList<>(List.of(table));
        Catalog next = catalog;
        if (!table.definition().isDerived()) {
            for (Table reader : catalog.derivedFrom(table.id())) {
                if (reader.definition().isDerived()) {
                    emptied.add(reader);
                } else {
                    next = next.with(whollyPending(reader));
                }
            }
        }
        for (Table each : emptied) {
            next = next.with(changed(whollyPending(each.withContents(Partitions.NONE))));
        }
        for (Table each : catalog.downstreamOf(table)) {
            next = next.withPending(span(each.id(), Long.MIN_VALUE, Long.MAX_VALUE));
        }
        if (table.definition().isDerived()) {
            next = next.withPending(span(table.id(), Long.MIN_VALUE, Long.MAX_VALUE));
        }
        return next;
    }

    /**
     * A crash forgets the writes to a derived table since the checkpoint, and what they made pending. In partitions that
     * are dropped no refresh will repeat them, so the drop makes those pending itself.
     */
    private Catalog dropPartitions(Table table, long first, long last) {
        Catalog next = catalog.with(changed(table.withContents(table.contents().without(first, last))));
        return table.definition().isDerived()
                ? next.withPending(
                        span(table.id(), first, table.schema().partitioning().next(last) - 1))
                : next;
    }

    private Table changed(Table table) {
        return table.definition().isDerived() ? table : table.withLastCommit(catalog.commit());
    }

    private void requireNoProperty(String name) {
        if (catalog.reserves(name)) {
            throw new StoreException(StoreException.Kind.CONFLICT, "a view named '" + name + "' already exists");
        }
    }

    private Table create(TableDefinition definition) {
        requireNoProperty(definition.schema().name());
        if (catalog.table(definition.schema().name()) != null) {
            throw conflict(definition, "created");
        }
        return whollyPending(Table.empty(definition, catalog.commit()));
    }

    private Table whollyPending(Table table) {
        return whollyPending(table, catalog.commit());
    }

    private Table whollyPending(Table table, long firstCommit) {
        return table.withPending(table.pendingChanges()
                .cleared()
                .plusSpans(table.sources().stream()
                        .map(source -> new Change.Span(
                                firstCommit, source, nowNanos, Long.MIN_VALUE, Long.MAX_VALUE, catalog.commit()))
                        .toList()));
    }

    private static Table catchUp(Table table, Position position) {
        return table.withPending(table.pendingChanges().after(position))
                .withLastCommit(Math.max(position.held(), table.lastCommit()));
    }

    private void requireSources() {
        for (Table table : catalog.tables()) {
            for (int source : table.sources()) {
                if (catalog.table(source) == null) {
                    throw new StoreException(
                            StoreException.Kind.CONFLICT,
                            "'" + table.schema().name() + "' would be left without a table that it is derived from");
                }
            }
        }
    }

    private void append(Operation.Write write) {
        Table table = current(write.table());
        Partitions contents = new RowPile(write.table().layout(), table.contents())
                .plus(write.appended())
                .contents();
        catalog = catalog.with(changed(table.withContents(contents)));
    }

    private void notifyDerivedTables(Operation.Write write) {
        List<Change> changes = null;
        for (Table table : catalog.tables()) {
            if (table.sources().contains(write.table().id())) {
                changes = changes == null ? withFormerRows(changesOf(write), write.table()) : changes;
                PendingChanges pending = table.pendingChanges();
                for (Change change : changes) {
                    pending = pending.plus(change, catalog);
                }
                catalog = catalog.with(table.withPending(pending));
            }
        }
    }

    /** A write to a derived table passes on the commit and the age of the oldest change that the table had pending. */
    private List<Change> changesOf(Operation.Write write) {
        return write.table().isDerived()
                        && before.table(write.table().id()) instanceof Table table
                        && table.pendingChanges().oldest() instanceof Change cause
                ? write.changes(cause.commit(), cause.createdNanos())
                : write.changes(catalog.commit(), nowNanos);
    }

    private List<Change> withFormerRows(List<Change> changes, TableDefinition written) {
        return before.table(written.id()) instanceof Table table
                        && table.schema().hasLayoutOf(written.schema())
                ? changes.stream()
                        .map(change -> FormerRows.addTo(change, table))
                        .toList()
                : changes;
    }

    private Change.Span span(int source, long from, long to) {
        return new Change.Span(catalog.commit(), source, nowNanos, from, to, catalog.commit());
    }
}
