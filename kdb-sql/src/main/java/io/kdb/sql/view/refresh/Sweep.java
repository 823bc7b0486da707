package io.kdb.sql.view.refresh;

import io.kdb.sql.expr.Literal;
import io.kdb.sql.view.definition.MovingWindows;
import io.kdb.sql.view.definition.Reach;
import io.kdb.sql.view.definition.ViewShape;
import io.kdb.sql.view.region.Region;
import io.kdb.sql.view.region.StaleRegions;
import io.kdb.sql.view.region.Walk;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Table;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One pass forwards in time over the stale rows of a view with moving windows. A change also makes the later rows of its
 * key stale, so after each dirty region the sweep follows that key until the change is out of the windows' reach.
 *
 * <pre>
 *   look-back      dirty region      followed        untouched
 * ..ooooooooo [xxxxxxxxxxxxxxxxxxx] +++++++++++ .....................
 * </pre>
 *
 * It holds one slice and its look-back at a time, and passes no row of the view twice.
 */
final class Sweep {
    /** A key is followed until it has had so many more rows, and the time is past. */
    private record Wake(long rows, long until) {}

    private final SourceRows source;
    private final MovingWindows windows;
    private final ViewShape shape;
    private final Table view;
    private final ViewWriter writer;
    private final StateCache cache;
    private final LookBack lookBack;
    private final Map<Literal, Wake> followed = new HashMap<>();
    private long followedRows;

    Sweep(SourceRows source, Table view, ViewWriter writer, StateCache cache) {
        this.cache = cache;
        this.source = source;
        this.view = view;
        this.writer = writer;
        windows = source.windows();
        shape = source.query().shape();
        lookBack = new LookBack(source, cache);
    }

    /** Gives the rows of a region, slice by slice, without a look at those that the view has. */
    static void compute(SourceRows source, Region region, Consumer<BatchCursor> slices) {
        LookBack lookBack = new LookBack(source, new StateCache());
        Walk walk = source.walk(region.from(), region.to(), false, Long.MAX_VALUE);
        while (!walk.isOver()) {
            if (source.read(walk, null) instanceof Batch rows) {
                Region slice = walk.slice(null);
                Batch input = lookBack.extend(slice, rows, source.keysOf(rows).keys());
                slices.accept(source.run().apply(source.windows().rows(input, slice)));
                walk.advance(rows.size());
            }
        }
    }

    /** How many of the rows that it computed were outside the regions that it was given. */
    long followedRows() {
        return followedRows;
    }

    /** Brings the view up to date from its first bucket on, given all the regions in which source rows have changed. */
    void apply(List<Region> dirty, long firstBucket) {
        dirty.forEach(region -> cache.evict(new Region(region.from() + 1, Long.MAX_VALUE, null)));
        List<Region> regions = StaleRegions.joinOverlapping(
                dirty.stream().map(region -> toCompute(region, firstBucket)).toList());
        for (int i = 0; i < regions.size(); i++) {
            Region region = regions.get(i);
            applyTo(region);
            follow(region.to(), i + 1 < regions.size() ? regions.get(i + 1).from() - 1 : Long.MAX_VALUE);
        }
    }

    /** Brings some times up to date for all keys. What is pending stays so, and the later rows are left to that. */
    void recompute(long from, long to) {
        cache.evict(Region.EVERYTHING);
        Walk walk = source.walk(from, to, false, Long.MAX_VALUE, view);
        while (!walk.isOver()) {
            step(walk, null, false);
        }
        follow(to, Long.MAX_VALUE);
    }

    /**
     * Where a change does not name its keys, the rows that the view has there tell which keys lost some. If they cannot
     * tell either, no later row is known to be safe.
     */
    private Region toCompute(Region dirty, long firstBucket) {
        long from = Math.max(dirty.from(), firstBucket);
        long to = Math.max(
                dirty.to(), Region.covering(from, from, shape.buckets(), null).to());
        if (!shape.key().exists()) {
            return new Region(from, to, Set.of(Literal.NULL));
        }
        boolean keysAreKnown = shape.key().viewColumn() != TableSchema.NO_COLUMN
                && (dirty.keys() != null || (windows.showsEveryRow() && dirty.from() >= firstBucket));
        return keysAreKnown ? new Region(from, to, dirty.keys()) : new Region(from, Long.MAX_VALUE, null);
    }

    private void applyTo(Region region) {
        Set<Literal> changed = region.keys();
        Set<Literal> keys = null;
        if (changed != null) {
            keys = new HashSet<>(changed);
            keys.addAll(followed.keySet());
        }
        Walk walk = source.walk(region.from(), region.to(), false, Long.MAX_VALUE, view);
        while (!walk.isOver()) {
            step(walk, keys, changed == null);
        }
        if (changed != null) {
            startFollowing(changed, region.to());
        }
    }

    private void follow(long after, long to) {
        long rowsBefore = writer.rows();
        if (after < to && !followed.isEmpty()) {
            Walk walk =
                    source.walk(after + 1, to, false, source.width(windows.reach(), followed.keySet(), after), view);
            while (!followed.isEmpty() && !walk.isOver()) {
                step(walk, Set.copyOf(followed.keySet()), false);
            }
        }
        if (followed.isEmpty()) {
            lookBack.skip();
        }
        followedRows += writer.rows() - rowsBefore;
    }

    /** Writes the differences in a walk's slice and moves on, or else cuts the slice. */
    private void step(Walk walk, @Nullable Set<Literal> keys, boolean anyKeyChanged) {
        Region slice = walk.slice(keys);
        Batch fresh = source.read(walk, keys);
        if (fresh == null) {
            return;
        }
        int keyColumn = shape.key().viewColumn();
        Batch stored = source.read(slice.rowsOf(view, keyColumn), writer.storedTypes(), shape.timeColumn(), walk);
        if (stored == null) {
            return;
        }
        Map<Literal, Integer> counts = source.keysOf(fresh).counts();
        Batch input = lookBack.extend(slice, fresh, counts.keySet());
        Batch vanished = writer.write(
                stored, input.size() == 0 ? BatchCursor.EMPTY : source.run().apply(windows.rows(input, slice)));

        followed.replaceAll((key, wake) -> new Wake(wake.rows() - counts.getOrDefault(key, 0), wake.until()));
        followed.values().removeIf(wake -> wake.rows() <= 0 && wake.until() <= slice.to());
        if (keyColumn != TableSchema.NO_COLUMN) {
            // A deleted row may be the last trace of its key in a change that is still pending.
            startFollowing(RowKeys.of(vanished, keyColumn, shape.key()).keys(), slice.to());
            startFollowing(anyKeyChanged ? counts.keySet() : Set.of(), slice.to());
        }
        walk.advance(Math.max(fresh.size(), stored.size()));
    }

    private void startFollowing(Collection<Literal> keys, long lastChange) {
        Reach reach = windows.reach();
        if (!reach.equals(Reach.NONE)) {
            keys.forEach(key -> followed.put(key, new Wake(reach.rows(), reach.after(lastChange))));
        }
    }
}
