package io.kdb.sql.view;

import io.kdb.sql.plan.Plan;
import io.kdb.sql.view.definition.BucketQuery;
import io.kdb.sql.view.definition.GeneralQuery;
import io.kdb.sql.view.definition.ViewChain;
import io.kdb.sql.view.definition.ViewQuery;
import io.kdb.sql.view.definition.ViewSchemas;
import io.kdb.sql.view.impact.Impact;
import io.kdb.sql.view.impact.Lookups;
import io.kdb.sql.view.refresh.DirtySet;
import io.kdb.sql.view.region.Region;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.table.Change;
import io.kdb.store.table.PartitionInfo;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The partitions of a view as they are, and which of them have yet to take in a change. */
public final class ViewPartitions {
    /** Beyond this, a look-up is left out and more partitions count as stale. */
    private static final long MOST_ROWS_LOOKED_UP = 1 << 20;

    private static final int MOST_AWAITED = 1_000;

    private final Snapshot snapshot;
    private final Function<Plan, BatchCursor> run;
    private final Map<Integer, List<Region>> staleByView = new HashMap<>();

    /**
     * One partition. A view without a time has just one.
     *
     * @param stored it has no rows if the partition is only awaited
     * @param lastRefresh when a refresh last wrote to it, if that is known
     */
    public record Entry(
            PartitionInfo stored, boolean isFresh, @Nullable Instant lastRefresh) {}

    private ViewPartitions(Snapshot snapshot, Function<Plan, BatchCursor> run) {
        this.snapshot = snapshot;
        this.run = run;
    }

    static List<Entry> of(
            Snapshot snapshot, Table view, LiveView live, ViewStatus status, Function<Plan, BatchCursor> run) {
        boolean isComplete = ViewSchemas.isComplete(view);
        List<Region> stale;
        if (isComplete) {
            boolean isBehind = status.lastRefreshFinish() == null || status.refreshedCommit() < status.baseCommit();
            stale = isBehind ? List.of(Region.EVERYTHING) : List.of();
        } else {
            stale = new ViewPartitions(snapshot, run).staleRegions(view);
        }
        return partitions(view, stale).stream()
                .map(partition -> new Entry(
                        partition,
                        isFresh(view, partition.start(), stale),
                        isComplete ? status.lastRefreshFinish() : live.lastWriteTo(partition.start())))
                .toList();
    }

    static boolean isFresh(Snapshot snapshot, Table view, long start, Function<Plan, BatchCursor> run) {
        return isFresh(view, start, new ViewPartitions(snapshot, run).staleRegions(view));
    }

    private static boolean isFresh(Table view, long start, List<Region> stale) {
        return stale.stream()
                .noneMatch(region -> !view.schema().isTimeSeries()
                        || (region.from() < view.schema().partitioning().next(start) && start <= region.to()));
    }

    /** Those that have rows, and those that stale regions with two ends may give some. */
    private static Collection<PartitionInfo> partitions(Table view, List<Region> stale) {
        if (!view.schema().isTimeSeries()) {
            return List.of(new PartitionInfo(Long.MIN_VALUE, 0, 0, view.rowCount(), view.diskBytes()));
        }
        Partitioning partitioning = view.schema().partitioning();
        Map<Long, PartitionInfo> all = new TreeMap<>();
        view.partitions(Long.MIN_VALUE, Long.MAX_VALUE).forEach(partition -> all.put(partition.start(), partition));
        stale.stream()
                .filter(region -> region.from() != Long.MIN_VALUE)
                .flatMapToLong(region -> LongStream.iterate(
                        partitioning.floor(region.from()),
                        start -> start <= (region.to() == Long.MAX_VALUE ? region.from() : region.to()),
                        partitioning::next))
                .limit(MOST_AWAITED)
                .forEach(start -> all.putIfAbsent(start, new PartitionInfo(start, 0, 0, 0, 0)));
        return all.values();
    }

    /** What is stale in the views that it reads counts as a change to those. */
    private List<Region> staleRegions(Table view) {
        for (Table link : ViewChain.of(snapshot.catalog(), view).links()) {
            List<Change> changes = new ArrayList<>(link.pending());
            for (int source : link.sources()) {
                staleByView
                        .getOrDefault(source, List.of())
                        .forEach(region -> changes.add(new Change.Span(0, source, 0, region.from(), region.to(), 0)));
            }
            staleByView.put(link.id(), changes.isEmpty() ? List.of() : reachedBy(changes, link));
        }
        return staleByView.getOrDefault(view.id(), List.of());
    }

    private List<Region> reachedBy(List<Change> changes, Table view) {
        List<Region> regions = switch (ViewQuery.of(view, snapshot)) {
            case BucketQuery query -> DirtySet.staleRegions(changes, query);
            case GeneralQuery query ->
                query.regionsOf(
                        Impact.of(
                                query.plan(),
                                query.narrowingColumns(),
                                changes,
                                new Lookups(query::optimize, run, MOST_ROWS_LOOKED_UP),
                                (_, _) -> null),
                        false);
        };
        return regions.stream()
                .map(region -> region.between(ViewSchemas.horizon(view), Long.MAX_VALUE))
                .filter(region -> !region.isEmpty())
                .toList();
    }
}
