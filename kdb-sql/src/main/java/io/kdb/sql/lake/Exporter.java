package io.kdb.sql.lake;

import io.kdb.sql.constraint.TtlGate;
import io.kdb.sql.exec.Executor;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.store.Store;
import io.kdb.store.agent.WakeableAgent;
import io.kdb.store.io.Disk;
import io.kdb.store.io.StoreException;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Fills a lake from one thread. The tables take turns, a partition at a time, so a large one holds up no other. */
final class Exporter implements TtlGate.Archive, AutoCloseable {
    private final ExportContext context;
    private final WakeableAgent agent;

    /** By the table's id. The map is replaced, and never changed. */
    private volatile Map<Integer, TableExport> tables = Map.of();

    private boolean isHolding;

    Exporter(LakeOptions options, Store store, Disk disk, Executor executor, MaterializedViews views, TtlGate gate) {
        context = new ExportContext(options, store, disk, executor, views, gate);
        long lookNanos = options.interval().toSeconds() > 0
                ? Nanos.SECOND / 4
                : options.interval().toNanos();
        agent = new WakeableAgent("kdb-lake", this::doWork, () -> lookNanos);
        try {
            holdTtls();
        } catch (StoreException e) {
            LoggerFactory.getLogger(Exporter.class).warn("The lake waits for the database: {}", e.getMessage());
        }
    }

    LakeOptions options() {
        return context.options();
    }

    void start() {
        agent.start();
    }

    int doWork() {
        holdTtls();
        followTables();
        int steps = 0;
        for (TableExport table : tables.values()) {
            steps += !context.isCancelled() && table.step() ? 1 : 0;
        }
        return steps;
    }

    @Override
    public NavigableSet<Long> waiting(Table table, long horizon) {
        NavigableSet<Long> starts = new TreeSet<>(Layout.of(table, options()).starts(table, horizon - 1));
        if (exportOf(table) instanceof TableExport export) {
            starts.headSet(export.heldFrom(table)).clear();
            starts.addAll(export.differences(table, horizon - 1));
        }
        return starts;
    }

    List<LakeStatus> status(Snapshot snapshot) {
        List<LakeStatus> all = new ArrayList<>();
        for (Table table : options().chosen(snapshot)) {
            TableExport export = exportOf(table);
            all.add((export == null ? new TableExport(context, table) : export).status(table));
        }
        options().tables().stream()
                .distinct()
                .filter(name -> snapshot.table(name) == null)
                .map(name -> new LakeStatus(
                        name, 0, Duration.ZERO, 0, "there is no table or materialized view of this name yet"))
                .forEach(all::add);
        return all;
    }

    @Override
    public void close() {
        context.cancel();
        agent.close();
        context.claim().close();
    }

    /** No file is written before this, or a TTL would not note its drops, and the lake would take them for deletes. */
    private void holdTtls() {
        if (!isHolding) {
            context.gate().hold().add(options().heldNames());
            isHolding = true;
        }
    }

    private void followTables() {
        Map<Integer, TableExport> next = new LinkedHashMap<>();
        try (Snapshot snapshot = context.store().snapshot()) {
            for (Table table : options().chosen(snapshot)) {
                TableExport known = exportOf(table);
                next.put(table.id(), known == null ? new TableExport(context, table) : known);
            }
        }
        tables = next;
    }

    private @Nullable TableExport exportOf(Table table) {
        return tables.get(table.id()) instanceof TableExport export && export.isOf(table) ? export : null;
    }
}
