package io.kdb.sql.view.expiry;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.view.definition.BucketQuery;
import io.kdb.sql.view.definition.GeneralQuery;
import io.kdb.sql.view.definition.MovingWindows;
import io.kdb.sql.view.definition.ViewQuery;
import io.kdb.sql.view.definition.ViewSchemas;
import io.kdb.sql.view.retain.Retained;
import io.kdb.store.Transaction;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.PartitionInfo;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Takes rows out of tables by the partition, and sees to it that their materialized views stay as they are. */
public final class Retention {
    /** The partitions that start in {@code [firstStart, lastStart]}. */
    public record Range(long firstStart, long lastStart) {
        boolean holds(PartitionInfo partition) {
            return firstStart <= partition.start() && partition.start() <= lastStart;
        }
    }

    private Retention() {}

    /** Drops partitions of a table. In the same transaction each of its views keeps what it needs of their rows. */
    public static void dropPartitions(
            Transaction transaction, Table table, List<Range> ranges, Function<Plan, BatchCursor> run) {
        List<PartitionInfo> partitions = table.partitions(Long.MIN_VALUE, Long.MAX_VALUE).stream()
                .filter(partition -> ranges.stream().anyMatch(range -> range.holds(partition)))
                .toList();
        for (Table view :
                partitions.isEmpty() ? List.<Table>of() : ViewSchemas.viewsOf(transaction.snapshot(), table)) {
            try {
                new Keeper(transaction, view, table, partitions, run).keep();
            } catch (SqlException e) {
                throw e.within(ViewSchemas.named(ViewSchemas.name(view)) + " cannot keep its summary of those rows");
            }
        }
        ranges.forEach(range -> transaction.dropPartitions(table.id(), range.firstStart(), range.lastStart()));
    }

    /**
     * Drops a partition if it is damaged and has views, which then forget its rows as after a DELETE. They cannot keep the
     * states of rows that nobody can read.
     *
     * @return whether it did
     */
    public static boolean discardIfDamaged(Transaction transaction, Table table, PartitionInfo partition) {
        if (ViewSchemas.viewsOf(transaction.snapshot(), table).isEmpty() || !table.isDamaged(partition)) {
            return false;
        }
        transaction.dropPartitions(table.id(), partition.start(), partition.start());
        transaction.invalidate(table.id(), partition.minTime(), partition.maxTime());
        return true;
    }

    /** Empties a table. Its views forget its dropped rows too, and keep those of their other sources. */
    public static void truncate(Transaction transaction, Table table, Consumer<String> notices) {
        Snapshot snapshot = transaction.snapshot();
        lossesBelow(snapshot, table).stream()
                .filter(loss -> !loss.isWhole)
                .flatMap(loss -> keepersOf(loss.view, snapshot)
                        .map(keeper -> ViewSchemas.named(ViewSchemas.name(keeper))
                                + " keeps its summary of the rows that have expired from '"
                                + ViewSchemas.name(loss.view)
                                + "', which reads other rows too; a FULL refresh of that forgets them"))
                .forEach(notices);
        forgetBelow(transaction, table);
        transaction.truncate(table.id());
    }

    /** The views that sum up rows which a view's own TTL has dropped. */
    public static Stream<Table> keepersOf(Table view, Snapshot snapshot) {
        return ViewSchemas.viewsOf(snapshot, view).stream()
                .filter(reader ->
                        Retained.of(snapshot, reader).tables(view.id()).stream().anyMatch(kept -> kept.rowCount() > 0));
    }

    /** Makes a view's rows follow from those that its tables have now, and from nothing else. */
    public static void forget(Transaction transaction, Table view) {
        forget(transaction, view, view.sources(), true);
        if (ViewSchemas.horizon(view) != Long.MIN_VALUE) {
            forgetBelow(transaction, view);
        }
    }

    /** The views that must forget when this one does: the rows that its TTL dropped may come back, and count twice. */
    public static List<Table> forgettingWith(Snapshot snapshot, Table view) {
        return ViewSchemas.horizon(view) == Long.MIN_VALUE
                ? List.of()
                : lossesBelow(snapshot, view).stream().map(Loss::view).toList();
    }

    /** Drops a view's partitions before a time, and keeps later refreshes from bringing any of their rows back. */
    public static void expire(Transaction transaction, Table view, long horizon, Function<Plan, BatchCursor> run) {
        Snapshot snapshot = transaction.snapshot();
        for (Table retained : Retained.of(snapshot, view).tables()) {
            switch (ViewQuery.of(view, snapshot)) {
                case BucketQuery query -> expireStates(transaction, retained, query, horizon, run);
                case GeneralQuery query -> dropBefore(transaction, retained, query.firstTimeRead(retained, horizon));
            }
        }
        dropPartitions(transaction, view, List.of(new Range(ViewSchemas.horizon(view), horizon - 1)), run);
        // No refresh computes appended rows again, so such a view takes rows of any time, as a table does.
        if (!ViewSchemas.definition(view).options().appends()) {
            long latest = Math.max(horizon, ViewSchemas.horizon(view));
            transaction.alterTable(view.id(), ViewSchemas.withHorizon(view.schema(), latest));
        }
    }

    private static void expireStates(
            Transaction transaction, Table retained, BucketQuery query, long horizon, Function<Plan, BatchCursor> run) {
        transaction.dropPartitions(retained.id(), Long.MIN_VALUE, horizon - 1);
        if (query.windows() instanceof MovingWindows windows) {
            try (BatchCursor needed = run.apply(ExpiredLookBack.rows(retained, query, windows, horizon))) {
                for (Batch batch = needed.next(); batch != null; batch = needed.next()) {
                    transaction.append(retained.id(), batch);
                }
            }
        }
    }

    private static void dropBefore(Transaction transaction, Table retained, long time) {
        retained.partitions(Long.MIN_VALUE, time).reversed().stream()
                .filter(partition -> partition.maxTime() < time)
                .findFirst()
                .ifPresent(last -> transaction.dropPartitions(retained.id(), Long.MIN_VALUE, last.start()));
    }

    /**
     * What a view forgets because some of its sources start anew.
     *
     * @param isWhole whether no other source has a history, so that the view starts anew too
     */
    private record Loss(Table view, List<Integer> sources, boolean isWhole) {}

    private static void forgetBelow(Transaction transaction, Table table) {
        lossesBelow(transaction.snapshot(), table)
                .forEach(loss -> forget(transaction, loss.view, loss.sources, loss.isWhole));
    }

    private static List<Loss> lossesBelow(Snapshot snapshot, Table table) {
        Set<Integer> anew = new HashSet<>(List.of(table.id()));
        List<Loss> losses = new ArrayList<>();
        for (Table view : snapshot.catalog().downstreamOf(table)) {
            List<Integer> lost = view.sources().stream().filter(anew::contains).toList();
            if (!lost.isEmpty()) {
                boolean isWhole = !hasHistory(snapshot, view, anew);
                losses.add(new Loss(view, lost, isWhole));
                if (isWhole) {
                    anew.add(view.id());
                }
            }
        }
        return losses;
    }

    /** Whether a view has taken rows, or may yet, from a time series other than those that start anew. */
    private static boolean hasHistory(Snapshot snapshot, Table view, Set<Integer> anew) {
        return view.sources().stream()
                .filter(id -> !anew.contains(id))
                .map(snapshot.catalog()::require)
                .filter(source -> source.schema().isTimeSeries())
                .anyMatch(source -> !Retained.of(snapshot, view)
                                .droppedTimes(source.id())
                                .isEmpty()
                        || (source.sources().isEmpty() ? source.rowCount() > 0 : hasHistory(snapshot, source, anew)));
    }

    /** A view that keeps anything also keeps its horizon, since its TTL has taken what it kept of earlier times. */
    private static void forget(Transaction transaction, Table view, List<Integer> sources, boolean isWhole) {
        TableSchema left = Retained.of(transaction.snapshot(), view)
                .forget(transaction, sources)
                .view();
        transaction.alterTable(view.id(), isWhole ? ViewSchemas.withHorizon(left, null) : left);
    }
}
