package io.kdb.sql.session;

import io.kdb.sql.bind.TableScope;
import io.kdb.sql.constraint.Reference;
import io.kdb.sql.constraint.Ttl;
import io.kdb.sql.constraint.TtlGate;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Range;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Expressions;
import io.kdb.sql.syntax.Span;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.sql.view.ViewPartitions;
import io.kdb.sql.view.expiry.Retention;
import io.kdb.store.Transaction;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.PartitionInfo;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The statements that list a table's partitions, or remove them whole. */
final class PartitionStatements {
    private PartitionStatements() {}

    static Listing show(Table table, Execution execution) {
        if (MaterializedViews.isView(table)) {
            return showOfView(table, execution);
        }
        Listing listing = listing();
        for (PartitionInfo partition : partitions(table)) {
            listing.row(
                    name(table, partition),
                    partition.minTime(),
                    partition.maxTime(),
                    partition.rows(),
                    partition.diskBytes());
        }
        return listing;
    }

    /** It shows the view as it is, and does not wait for it. */
    private static Listing showOfView(Table view, Execution execution) {
        Listing listing = listing().column("freshness", DataType.STRING).column("last_refresh", DataType.TIMESTAMP);
        boolean hasTime = view.schema().isTimeSeries();
        for (ViewPartitions.Entry entry :
                execution.engine().views().partitions(execution.snapshot(), view, runner(execution))) {
            PartitionInfo partition = entry.stored();
            listing.row(
                    hasTime ? name(view, partition) : "all",
                    hasTime && partition.rows() > 0 ? partition.minTime() : null,
                    hasTime && partition.rows() > 0 ? partition.maxTime() : null,
                    partition.rows(),
                    partition.diskBytes(),
                    entry.isFresh() ? "fresh" : "stale",
                    entry.lastRefresh() instanceof Instant time ? Nanos.saturated(time) : null);
        }
        return listing;
    }

    private static Listing listing() {
        return new Listing()
                .column("name", DataType.STRING)
                .column("min_timestamp", DataType.TIMESTAMP)
                .column("max_timestamp", DataType.TIMESTAMP)
                .column("rows", DataType.LONG)
                .column("disk_bytes", DataType.LONG);
    }

    static String truncate(Table table, Execution execution) {
        Reference.requireNone(table, execution.snapshot(), "be truncated");
        Retention.truncate(execution.transaction(), table, execution::notice);
        noteLake(table, execution);
        return "table '" + table.schema().name() + "' truncated";
    }

    /** Only here, where the user names it, may a damaged partition take its share of the views along. */
    static String dropList(Table table, List<Expression.StringLiteral> names, Execution execution) {
        Map<String, PartitionInfo> byName = new HashMap<>();
        partitions(table).forEach(partition -> byName.put(name(table, partition), partition));
        Set<PartitionInfo> chosen = new LinkedHashSet<>();
        for (Expression.StringLiteral name : names) {
            PartitionInfo partition = byName.get(name.value());
            if (partition == null) {
                throw new SqlException(
                        SqlState.UNDEFINED_OBJECT,
                        name.at(),
                        "table '%s' has no partition '%s'; it is partitioned by %s, and SHOW PARTITIONS FROM %s lists the names"
                                .formatted(
                                        table.schema().name(),
                                        name.value(),
                                        table.schema().partitioning(),
                                        Printer.name(table.schema().name())));
            }
            chosen.add(partition);
        }
        Set<Long> sound = new HashSet<>();
        for (PartitionInfo partition : chosen) {
            if (Retention.discardIfDamaged(execution.transaction(), table, partition)) {
                execution.notice("partition '" + name(table, partition)
                        + "' was damaged, so the table's materialized views forget its rows too");
            } else {
                sound.add(partition.start());
            }
        }
        drop(table, sound, execution);
        return dropped(chosen.size(), table);
    }

    /**
     * Drops the partitions whose starts meet a condition on the time column. A bound inside a partition does not take the
     * rows after it along: that partition stays.
     */
    static String dropWhere(Table table, Expression condition, Execution execution) {
        BatchBuilder starts = new BatchBuilder(List.of(DataType.TIMESTAMP));
        partitions(table).forEach(partition -> starts.appendRow(partition.start()));
        int time = table.schema().timeColumn();
        requireOnly(table.schema().columns().get(time).name(), condition);
        Plan.Filter plan = execution.bind(binder -> {
            TableScope scope = binder.scope(table, null);
            List<Variable> outputs = List.of(Objects.requireNonNull(scope.scan().variableOf(time)));
            return new Plan.Filter(
                    new Plan.Rows("partitions", outputs, starts.build()::cursor), scope.condition(condition));
        });
        Set<Long> chosen = new HashSet<>();
        try (BatchCursor rows = runner(execution).apply(plan)) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                Arrays.stream(batch.column(0).longs(batch.size()).values(), 0, batch.size())
                        .forEach(chosen::add);
            }
        }
        long last = Range.around(plan.outputs().getFirst(), plan.condition()).high();
        for (PartitionInfo partition : partitions(table)) {
            if (partition.start() < last && last < partition.maxTime() && chosen.remove(partition.start())) {
                execution.notice("partition '" + name(table, partition)
                        + "' was kept, because it has rows after the bound; DELETE removes a part of a partition");
            }
        }
        drop(table, chosen, execution);
        return dropped(chosen.size(), table);
    }

    /** Sets the TTL, and drops what has expired under it. */
    static String setTtl(Table table, @Nullable Span ttl, Execution execution) {
        TableSchema schema = Ttl.set(table.schema(), ttl);
        Transaction transaction = execution.transaction();
        transaction.alterTable(table.id(), schema);
        if (ttl == null) {
            return "table '" + schema.name() + "' keeps its rows for ever";
        }
        requireDroppable(table, execution.snapshot(), "have a TTL");
        TtlGate gate = execution.engine().ttlGate();
        int dropped = Expiry.dropExpired(transaction, table.altered(schema), gate, runner(execution));
        if (gate.hold().holds(table)) {
            execution.notice("a partition expires only once the lake has it");
        }
        return "table '" + schema.name() + "' keeps its rows for " + ttl.inWords() + "; " + dropped
                + " partition(s) dropped";
    }

    /** Dropping a partition takes no foreign key's action, so no row may refer to one of its rows. */
    static void requireDroppable(Table table, Snapshot snapshot, String action) {
        Reference.requireNone(table, snapshot, action);
        if (!Reference.to(table, snapshot).isEmpty()) {
            throw new SqlException(
                    SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                    "table '" + table.schema().name() + "' cannot " + action + ": it has a foreign key to itself");
        }
    }

    private static void drop(Table table, Set<Long> starts, Execution execution) {
        requireDroppable(table, execution.snapshot(), "lose a partition");
        if (!starts.isEmpty()) {
            List<Retention.Range> ranges = starts.stream()
                    .map(start -> new Retention.Range(start, start))
                    .toList();
            Retention.dropPartitions(execution.transaction(), table, ranges, runner(execution));
            noteLake(table, execution);
        }
    }

    private static void noteLake(Table table, Execution execution) {
        if (execution.engine().ttlGate().hold().holds(table)) {
            execution.notice("the lake loses these rows too; it keeps only what a TTL drops");
        }
    }

    private static String dropped(int count, Table table) {
        return count + " partition(s) dropped from table '" + table.schema().name() + "'";
    }

    private static void requireOnly(String time, Expression condition) {
        boolean readsMore = Expressions.contains(condition, part -> switch (part) {
            case Expression.ColumnName column -> !column.name().equalsIgnoreCase(time);
            case Expression.Subquery _, Expression.Exists _, Expression.InQuery _, Expression.Quantified _ -> true;
            default -> false;
        });
        if (readsMore) {
            throw new SqlException(
                    SqlState.INVALID_COLUMN_REFERENCE,
                    condition.at(),
                    "DROP PARTITION WHERE can read only the time column '" + time
                            + "'; use DELETE for other conditions");
        }
    }

    private static List<PartitionInfo> partitions(Table table) {
        if (!table.schema().isTimeSeries()) {
            throw new SqlException(
                    SqlState.WRONG_OBJECT_TYPE,
                    "table '" + table.schema().name() + "' has no partitions: it has no TIMESERIES column");
        }
        return table.partitions(Long.MIN_VALUE, Long.MAX_VALUE);
    }

    private static String name(Table table, PartitionInfo partition) {
        return table.schema().partitioning().nameOf(partition.start());
    }

    private static Function<Plan, BatchCursor> runner(Execution execution) {
        return plan -> execution.engine().executor().run(plan, execution.query());
    }
}
