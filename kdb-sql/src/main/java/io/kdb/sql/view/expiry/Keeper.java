package io.kdb.sql.view.expiry;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.rule.Optimizer;
import io.kdb.sql.time.Calendars;
import io.kdb.sql.time.Period;
import io.kdb.sql.view.definition.BucketQuery;
import io.kdb.sql.view.definition.GeneralQuery;
import io.kdb.sql.view.definition.ViewQuery;
import io.kdb.sql.view.definition.ViewSchemas;
import io.kdb.sql.view.region.Extent;
import io.kdb.sql.view.region.Region;
import io.kdb.sql.view.retain.KeptRows;
import io.kdb.sql.view.retain.Remnant;
import io.kdb.sql.view.retain.Retained;
import io.kdb.sql.view.retain.StateRows;
import io.kdb.store.Transaction;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.PartitionInfo;
import io.kdb.store.table.Table;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;

/** Keeps, for one view, all that its future refreshes need of the rows in some partitions that a source is dropping. */
final class Keeper {
    private final Transaction transaction;
    private final Table view;
    private final Table source;
    private final List<PartitionInfo> partitions;
    private final Function<Plan, BatchCursor> run;
    private Retained retained;

    Keeper(
            Transaction transaction,
            Table view,
            Table source,
            List<PartitionInfo> partitions,
            Function<Plan, BatchCursor> run) {
        this.transaction = transaction;
        this.view = view;
        this.source = source;
        this.partitions = partitions;
        this.run = run;
        retained = Retained.of(transaction.snapshot(), view);
    }

    void keep() {
        switch (ViewQuery.of(view, transaction.snapshot())) {
            case BucketQuery query -> keep(query);
            case GeneralQuery query -> keep(query);
        }
        transaction.alterTable(view.id(), retained.dropping(source, partitions).view());
    }

    private void keep(BucketQuery query) {
        RetainedStates states = RetainedStates.of(transaction.snapshot(), view, query);
        StateRows layout = query.stateRows();
        TableSchema schema = states.table() instanceof Table old ? old.schema() : states.schema(view);
        layout.check(schema);
        int id = open(0, schema);
        Extent extent = states.extent(view, source);
        // Windows look back past the horizon of the view's own TTL.
        for (Period times :
                timesFrom(query.windows() == null ? ViewSchemas.firstBucket(view, query) : Long.MIN_VALUE)) {
            inParts(
                    new Region(times.from(), times.to(), null),
                    extent,
                    part -> query.states(source, part),
                    batch -> layout.encode(batch, rows -> transaction.append(id, rows)));
        }
    }

    private void keep(GeneralQuery query) {
        List<Period> times = timesFrom(query.forgetting().firstTimeRead(source, ViewSchemas.horizon(view)));
        List<Remnant> remnants = times.isEmpty() ? List.of() : query.remnants().of(source.id());
        for (int slot = 0; slot < remnants.size(); slot++) {
            if (remnants.get(slot) instanceof KeptRows rows && rows.keepsLastOnly()) {
                rewrite(slot, rows, times);
            } else {
                add(slot, remnants.get(slot), times);
            }
        }
    }

    private void add(int slot, Remnant remnant, List<Period> times) {
        TableSchema schema = retained.table(source.id(), slot) instanceof Table old ? old.schema() : remnant.schema();
        int id = open(slot, schema);
        for (Period period : times) {
            inParts(
                    new Region(period.from(), period.to(), null),
                    new Extent(source, List.of(), Calendars.INSTANTS),
                    part -> Optimizer.optimize(remnant.kept(schema, new Period(part.from(), part.to()))),
                    batch -> remnant.encode(batch, rows -> transaction.append(id, rows)));
        }
    }

    private void rewrite(int slot, KeptRows last, List<Period> times) {
        Table old = retained.table(source.id(), slot);
        TableSchema schema = last.schema();
        int id = create(slot, schema);
        drain(Optimizer.optimize(last.last(schema, times, old)), rows -> transaction.append(id, rows));
        if (old != null) {
            transaction.dropTable(old.id());
        }
    }

    /** The times of the dropped rows from some time on, a partition each. */
    private List<Period> timesFrom(long first) {
        return partitions.stream()
                .filter(partition -> partition.maxTime() >= first)
                .map(partition -> new Period(Math.max(partition.minTime(), first), partition.maxTime()))
                .toList();
    }

    private int open(int slot, TableSchema schema) {
        return retained.table(source.id(), slot) instanceof Table table ? table.id() : create(slot, schema);
    }

    private int create(int slot, TableSchema schema) {
        int id = transaction.createTable(schema);
        retained = retained.with(source.id(), slot, id);
        return id;
    }

    /** Passes on what is kept of a region, and halves it while its groups are too many for one query. */
    private void inParts(Region region, Extent extent, Function<Region, Plan> compute, Consumer<Batch> kept) {
        AtomicBoolean hasPassedAny = new AtomicBoolean();
        try {
            drain(compute.apply(region), kept.andThen(_ -> hasPassedAny.set(true)));
        } catch (SqlException e) {
            List<Region> halves = extent.halves(region);
            // The halves would give again the states that have been passed on, and their rows would count twice.
            if (hasPassedAny.get() || halves.size() == 1 || !e.isOverLimit()) {
                throw e;
            }
            halves.forEach(half -> inParts(half, extent, compute, kept));
        }
    }

    private void drain(Plan plan, Consumer<Batch> rows) {
        try (BatchCursor cursor = run.apply(plan)) {
            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                rows.accept(batch);
            }
        }
    }
}
