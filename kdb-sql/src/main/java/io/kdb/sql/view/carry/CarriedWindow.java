package io.kdb.sql.view.carry;

import io.kdb.sql.expr.Exprs;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.SortKey;
import io.kdb.sql.rule.Optimizer;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.view.definition.Reach;
import io.kdb.sql.view.impact.Origins;
import io.kdb.sql.view.region.Region;
import io.kdb.sql.view.region.Walk;
import io.kdb.sql.window.ResumableWindow;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.table.PartitionInfo;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A window in time order that goes on from each partition's saved state. It sweeps a stretch in slices of time. A partition
 * whose {@link Trail} ends before the slice is first brought up to it, from its last state before that.
 */
final class CarriedWindow extends CarriedStep {
    private static final long LEAST_LOOK_BACK_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final int LOOK_BACK_GROWTH = 4;

    /** Some rows of the input, which are all that it has in a stretch. */
    private record Slice(Stretch stretch, WindowRuns runs, boolean isLast) {}

    private final Plan.Window window;
    private final Trails trails;
    private final Function<Plan, BatchCursor> run;
    private final WindowRuns.Layout layout;
    private final Buckets buckets;
    private final List<Table> tables;

    /** Absent if some call depends on every earlier row. */
    private final @Nullable Reach reach;

    /** How many rows have been read only to bring states up. */
    private long replayedRows;

    CarriedWindow(
            Plan.Window window,
            Narrowing input,
            Trails trails,
            Function<Plan, BatchCursor> run,
            Runnable checkCancelled) {
        super(window, window.orderBy().getFirst().variable(), window.partitionBy(), input);
        this.window = window;
        this.trails = trails;
        this.run = run;
        layout = new WindowRuns.Layout(window, checkCancelled);
        buckets = Objects.requireNonNull(Origins.ofTime(window.input(), time));
        tables = Plans.scans(window.input()).stream()
                .map(Plan.Scan::table)
                .filter(table -> table.schema().isTimeSeries())
                .distinct()
                .toList();
        reach = window.calls().stream().anyMatch(call -> call.frame().isUnboundedBefore())
                ? null
                : window.calls().stream().map(call -> Reach.of(call.frame())).reduce(Reach.NONE, Reach::max);
    }

    static boolean suits(Plan.Window window) {
        if (window.orderBy().isEmpty()) {
            return false;
        }
        SortKey first = window.orderBy().getFirst();
        return !first.descending()
                && first.variable().type().equals(DataType.TIMESTAMP)
                && Origins.ofTime(window.input(), first.variable()) != null
                && Exprs.types(window.partitionBy()).stream().allMatch(Key::suits)
                && window.calls().stream().allMatch(ResumableWindow::suits);
    }

    /** Forgets the states that changes of the window's rows have outdated. */
    void takeIn(List<Stretch> changes) {
        changes.forEach(trails::cut);
    }

    @Override
    long cost(Stretch wanted) {
        return inputIn(wanted.between(trails.resumesAt(wanted), wanted.to())).cost();
    }

    @Override
    BatchCursor open(Stretch wanted) {
        Slices slices = new Slices(wanted);
        long replayedBefore = replayedRows;
        long evictedBefore = trails.evicted();
        return chained(() -> {
            synchronized (this) {
                // If the states do not fit in memory, each slice reads them up again. The plain window reads all once.
                boolean isThrashing = trails.evicted() > evictedBefore && replayedRows - replayedBefore > Walk.MAX_ROWS;
                if (isThrashing && slices.left instanceof Stretch left) {
                    slices.left = null;
                    return run.apply(Optimizer.optimize(Plans.filter(window, conditions(left))));
                }
                return slices.next() instanceof Slice slice ? compute(slice).cursor() : null;
            }
        });
    }

    private Batch compute(Slice slice) {
        long from = slice.stretch.from();
        Map<Key, Trail> present = new HashMap<>();
        slice.runs.keys().forEach(key -> present.put(key, trails.of(key)));
        present.values().forEach(trail -> trail.rewind(from));
        bringUp(present.values(), from);
        Batch rows = slice.runs.outputs(present, slice.isLast);
        present.values().forEach(trail -> trail.confirm(slice.stretch.end()));
        trails.confirm(slice.stretch);
        trails.trim();
        return rows;
    }

    /** Those that are about as far behind share a read, so one that is far behind does not make all go back that far. */
    private void bringUp(Collection<Trail> all, long target) {
        if (reach != null) {
            lookBack(all.stream().filter(Trail::isAtStart).toList(), target, reach);
        }
        all.stream()
                .filter(trail -> trail.until() < target)
                .collect(Collectors.groupingBy(trail -> Long.numberOfLeadingZeros(target - trail.until()) / 2))
                .values()
                .forEach(alike -> replay(alike, target));
    }

    /** Gives partitions their state before a time from just the rows that a frame can reach, as far as that is less. */
    private void lookBack(List<Trail> unknown, long target, Reach needed) {
        long earliest = tables.stream()
                .flatMap(table -> table.partitions(Long.MIN_VALUE, target).stream())
                .mapToLong(PartitionInfo::minTime)
                .min()
                .orElse(target);
        List<Trail> missing = new ArrayList<>(unknown);
        double width = (double) Math.max(LEAST_LOOK_BACK_NANOS, needed.width((double) buckets.typicalNanos()));
        while (!missing.isEmpty() && width < Long.MAX_VALUE) {
            long start = Nanos.saturatedAdd(target, -(long) width);
            missing.removeIf(trail -> !trail.isAtStart() || start <= Math.max(earliest, trail.until()));
            List<Trail> trials =
                    missing.stream().map(trail -> new Trail(trail.key(), start)).toList();
            replay(trials, target);
            for (Trail trial : trials) {
                if (trial.rows() >= needed.rows()) {
                    // It lacks what an earlier time would look back over, so it stands just before the target.
                    Trail trail = trails.of(trial.key());
                    trail.advance(target - 1, trial.state());
                    trail.confirm(target);
                }
            }
            width *= LOOK_BACK_GROWTH;
        }
    }

    /** Has some trails take in all their rows before a time. */
    private void replay(List<Trail> behind, long target) {
        if (behind.isEmpty()) {
            return;
        }
        Map<Key, Trail> byKey = behind.stream().collect(Collectors.toMap(Trail::key, trail -> trail));
        long from = behind.stream().mapToLong(Trail::until).min().orElseThrow();
        Slices slices = new Slices(new Stretch(from, target - 1, Keys.around(byKey.keySet())));
        for (Slice slice = slices.next(); slice != null; slice = slices.next()) {
            replayedRows += slice.runs.size();
            slice.runs.feed(byKey, slice.isLast);
        }
        behind.forEach(trail -> trail.confirm(target));
    }

    /** Reads a stretch of the input in slices that together cover all of it. */
    private final class Slices {
        private final Walk walk;
        private @Nullable Stretch left;

        Slices(Stretch all) {
            left = all;
            walk = new Walk(new Region(all.from(), all.to(), null), false, Long.MAX_VALUE, buckets, tables);
        }

        @Nullable
        Slice next() {
            while (left != null) {
                // Rows may have times at which the tables have none, as those of a fill do.
                boolean isBeyondTables = walk.isOver();
                Stretch stretch = isBeyondTables
                        ? left
                        : left.between(left.from(), walk.slice(null).to());
                int limit = isBeyondTables ? Integer.MAX_VALUE : walk.limit();
                BatchBuilder rows = new BatchBuilder(layout.types());
                rows.appendAll(run.apply(layout.over(inputIn(stretch).plan())), limit);
                if (rows.size() > limit) {
                    walk.cut(rows.build().column(layout.indexOf(time)), rows.size());
                    continue;
                }
                left = stretch.to() == left.to() ? null : left.between(stretch.end(), left.to());
                if (!isBeyondTables) {
                    walk.advance(rows.size());
                }
                return new Slice(stretch, new WindowRuns(layout, rows.build()), walk.isOver());
            }
            return null;
        }
    }
}
