package io.kdb.sql.view;

import io.kdb.store.column.Batch;
import io.kdb.store.table.Change;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * What a view, and the views that lead to it, have yet to apply.
 *
 * @param ranges how many ranges of time have changed: one for each commit, until they are widened
 * @param partitions how many partitions of its tables those touch
 * @param everything whether the whole view must be computed
 * @param lag the age of the oldest change
 */
public record Backlog(int ranges, int partitions, boolean everything, Duration lag) {
    static Backlog of(List<Table> links, Snapshot snapshot, Instant now) {
        Map<Integer, Set<Long>> bySource = new HashMap<>();
        boolean everything = false;
        Instant oldest = now;
        List<Change> pending =
                links.stream().flatMap(link -> link.pending().stream()).toList();
        for (Change change : pending) {
            Table base = Objects.requireNonNull(snapshot.table(change.source()));
            Set<Long> partitions = bySource.computeIfAbsent(base.id(), _ -> new HashSet<>());
            switch (change) {
                case Change.Rows rows -> {
                    int clock = base.schema().isTimeSeries()
                            ? base.schema().timeColumn()
                            : base.schema().columns().size();
                    addPartitions(rows.appended(), clock, base, partitions);
                    addPartitions(rows.removed(), 0, base, partitions);
                }
                case Change.Span span -> {
                    base.partitions(span.from(), span.to()).forEach(partition -> partitions.add(partition.start()));
                    everything |= span.isEverything();
                }
            }
            Instant created = Instant.EPOCH.plusNanos(change.createdNanos());
            oldest = created.isBefore(oldest) ? created : oldest;
        }
        int touched = bySource.values().stream().mapToInt(Set::size).sum();
        return new Backlog(pending.size(), touched, everything, Duration.between(oldest, now));
    }

    private static void addPartitions(Batch rows, int timeColumn, Table base, Set<Long> into) {
        for (int row = 0; row < rows.size(); row++) {
            into.add(base.schema().partitioning().floor(rows.column(timeColumn).getLong(row)));
        }
    }
}
