package io.kdb.sql.view.carry;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Gaps;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.view.impact.Origins;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A fill that makes a stretch of its rows from the groups in it and, for each key, the nearest one on either side. */
final class CarriedFill extends CarriedStep {
    /** A slice has about this many rows, unless it is a single bucket. */
    private static final long SLICE_ROWS = 1 << 18;

    /** Beyond the rows that a query may fill, a view may have this many for each row of its tables. */
    private static final int MOST_ROWS_PER_SOURCE_ROW = 100;

    private final Gaps gaps;
    private final Buckets buckets;
    private final List<Variable> layout;
    private final Function<Plan, BatchCursor> run;
    private final long maxGroups;
    private final FillGrid grid;

    CarriedFill(
            Plan.Fill fill, Narrowing input, Memory.OfFill memory, Function<Plan, BatchCursor> run, long maxGroups) {
        super(fill, fill.gaps().bucket(), fill.gaps().keys(), input);
        this.run = run;
        this.maxGroups = maxGroups;
        gaps = fill.gaps();
        buckets = gaps.buckets().apply(0);
        layout = Stream.concat(gaps.order().stream(), fill.input().outputs().stream())
                .distinct()
                .toList();
        grid = new FillGrid(gaps, buckets, new Groups(this::ends, buckets.typicalNanos()), memory);
    }

    /** Buckets that start at the first row are ruled out, since they move with it. Their column is not known to have them. */
    static boolean suits(Plan.Fill fill) {
        Buckets buckets = fill.gaps().buckets().apply(0);
        return buckets.equals(Origins.ofTime(fill.input(), fill.gaps().bucket()))
                && Exprs.types(fill.gaps().keys()).stream().allMatch(Key::suits);
    }

    FillGrid grid() {
        return grid;
    }

    @Override
    boolean isKnown() {
        return grid.isKnown();
    }

    @Override
    long cost(Stretch wanted) {
        return inputIn(wanted).cost() + (long) Math.min(Integer.MAX_VALUE, grid.rowsIn(wanted));
    }

    @Override
    BatchCursor open(Stretch wanted) {
        requireSaneSize();
        return chained(new Slices(wanted)::next);
    }

    /** A refresh in parts would otherwise fill the disk for one tick that is dated a lifetime ahead. */
    private void requireSaneSize() {
        double rows = grid.rowsIn(Stretch.of(Keys.ALL));
        long sourceRows = Plans.scans(step).stream()
                .mapToLong(scan -> scan.table().rowCount())
                .sum();
        if (rows > Math.max(maxGroups, MOST_ROWS_PER_SOURCE_ROW * sourceRows)) {
            throw new SqlException(
                    SqlState.CONFIGURATION_LIMIT_EXCEEDED,
                    "FILL would make about " + Math.round(rows) + " rows from " + sourceRows
                            + ", more than max_groups allows (" + maxGroups + "); look for a row with a stray time,"
                            + " use wider buckets or FROM and TO, or raise --max-groups");
        }
    }

    private BatchCursor read(Stretch stretch) {
        return run.apply(new Plan.Project(inputIn(stretch).plan(), Assignment.identity(layout)));
    }

    private Map<Key, Ends> ends(Stretch stretch) {
        return endsOf(read(stretch));
    }

    private Map<Key, Ends> endsOf(BatchCursor groups) {
        Map<Key, Ends> ends = new HashMap<>();
        try (groups) {
            for (Batch batch = groups.next(); batch != null; batch = groups.next()) {
                Ends.collect(batch, Exprs.types(keys), ends);
            }
        }
        return ends;
    }

    /** Goes forwards through a stretch, and keeps each key's neighbours from one slice to the next. */
    private final class Slices {
        private final Map<Key, Ends> present;
        private final Map<Key, Ends.Group> before = new HashMap<>();
        private final Map<Key, Ends.Group> after = new HashMap<>();
        private @Nullable Stretch left;

        Slices(Stretch wanted) {
            present = grid.keysOf(wanted);
            left = present.isEmpty() && !keys.isEmpty() ? null : grid.bucketsIn(wanted);
        }

        @Nullable
        BatchCursor next() {
            if (left == null) {
                return null;
            }
            long count = Math.min(SLICE_ROWS, maxGroups / 2) / Math.max(1, present.size());
            long nanos = (long) ((double) Math.max(0, count - 1) * buckets.typicalNanos());
            Stretch slice = left.between(
                    left.from(), Math.min(left.to(), buckets.floor(Nanos.saturatedAdd(left.from(), nanos))));
            left = slice.to() == left.to() ? null : left.between(buckets.next(slice.to()), left.to());
            Plan groups = new Plan.Rows("groups", layout, groupsFor(slice)::cursor);
            return run.apply(new Plan.Fill(groups, gaps.between(slice.from(), slice.end())));
        }

        /** The groups of a slice and their neighbours. A key with neither has its last group, only so that it is shown. */
        private Batch groupsFor(Stretch slice) {
            BatchBuilder groups = new BatchBuilder(Exprs.types(layout));
            if (present.values().stream().anyMatch(ends -> ends.last().time() > slice.from())) {
                groups.appendAll(read(slice));
            } else {
                present.values().stream()
                        .filter(ends -> ends.last().time() == slice.from())
                        .forEach(ends -> add(ends.last(), groups));
            }
            Map<Key, Ends> own = endsOf(groups.build().cursor());
            after.values().removeIf(group -> group.time() <= slice.to());
            if (grid.readsEarlier()) {
                findNeighbours(own, slice.from(), true, before);
            }
            if (grid.readsLater()) {
                findNeighbours(own, slice.to(), false, after);
            }
            present.forEach((key, ends) -> {
                List<Ends.Group> outside = Stream.of(before.get(key), after.get(key))
                        .filter(Objects::nonNull)
                        .toList();
                (outside.isEmpty() && !own.containsKey(key) ? List.of(ends.last()) : outside)
                        .forEach(group -> add(group, groups));
            });
            own.forEach((key, ends) -> before.put(key, ends.last()));
            return groups.build();
        }

        /** A key with a group of its own at the edge of a slice needs none beyond it. */
        private void findNeighbours(Map<Key, Ends> own, long edge, boolean backwards, Map<Key, Ends.Group> known) {
            List<Key> missing = present.keySet().stream()
                    .filter(key -> !known.containsKey(key))
                    .filter(key -> !(own.get(key) instanceof Ends ends
                            && ends.nearest(!backwards).time() == edge))
                    .toList();
            known.putAll(grid.neighbours(missing, edge, backwards));
        }

        private static void add(Ends.Group group, BatchBuilder groups) {
            groups.appendRow(group.values().toArray());
        }
    }
}
