package io.kdb.sql.view.refresh;

import io.kdb.sql.expr.Literal;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.view.definition.BucketQuery;
import io.kdb.sql.view.definition.ViewShape;
import io.kdb.sql.view.expiry.RetainedStates;
import io.kdb.sql.view.region.Region;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.table.Change;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Brings the states of one dirty bucket up to date. A key that only gained rows, and whose states are cached, folds the
 * new rows into them. The other keys scan the bucket, and are cached for the next time.
 */
final class Fold {
    /** Computing the view's rows merges states anyway, so a few may wait; that saves most ticks one plan. */
    private static final int MAX_UNMERGED_ROWS = 8;

    private final BucketQuery query;
    private final StateCache cache;
    private final DirtySet.Bucket bucket;
    private final BatchBuilder cached;
    private final Set<Literal> uncached;

    Fold(BucketQuery query, StateCache cache, DirtySet.Bucket bucket) {
        this.query = query;
        this.cache = cache;
        this.bucket = bucket;
        Set<Literal> grown = bucket.keys();
        if (!bucket.lostRows().isEmpty()) {
            grown = new HashSet<>(grown);
            grown.removeAll(bucket.lostRows());
        }
        cached = new BatchBuilder(query.stateTypes(), 2 * grown.size());
        uncached = cache.copy(region().from(), grown, cached);
        uncached.addAll(bucket.lostRows());
    }

    Region region() {
        return bucket.region();
    }

    /** The part of the base table that must be read, if any. */
    @Nullable
    Region scanned() {
        return uncached.isEmpty() ? null : new Region(region().from(), region().to(), uncached);
    }

    /** The states of every group of the dirty keys, after the changes. A group may have several. Call it once. */
    Batch states(RetainedStates retained, Table base, List<Change> changes, Function<Plan, BatchCursor> run) {
        BatchBuilder states = cached;
        int cachedKeys = bucket.keys().size() - uncached.size();
        if (cachedKeys > 0) {
            cached.appendAll(run.apply(query.states(appended(changes))));
            if (cached.size() > cachedKeys + MAX_UNMERGED_ROWS) {
                states = new BatchBuilder(query.stateTypes());
                states.appendAll(run.apply(query.merged(cached.build())));
            }
        }
        Region scanned = scanned();
        if (scanned != null) {
            retained.read(scanned, run, states, Integer.MAX_VALUE);
            states.appendAll(run.apply(query.states(base, scanned)));
        }
        Batch result = states.build();
        ViewShape.Key key = query.shape().key();
        cache.put(
                region().from(),
                bucket.keys(),
                result,
                query.stateTypes(),
                row -> key.of(result, key.groupIndex(), row));
        return result;
    }

    /** The new rows of the cached keys. */
    private Batch appended(List<Change> changes) {
        List<Batch> parts = new ArrayList<>();
        int count = 0;
        for (Change change : changes) {
            if (change instanceof Change.Rows commit && commit.appended().size() > 0) {
                parts.add(ofCachedKeys(commit.appended()));
                count += parts.getLast().size();
            }
        }
        if (parts.size() == 1) {
            return parts.getFirst();
        }
        List<DataType> types = new ArrayList<>(query.base().types());
        types.add(DataType.LONG);
        BatchBuilder all = new BatchBuilder(types, count);
        parts.forEach(all::append);
        return all.build();
    }

    private Batch ofCachedKeys(Batch rows) {
        ViewShape.Key key = query.shape().key();
        Region region = region();
        long[] times = rows.column(query.base().timeColumn()).longs(rows.size()).values();
        int[] found = new int[rows.size()];
        int count = 0;
        for (int row = 0; row < rows.size(); row++) {
            if (region.holds(times[row])
                    && (uncached.isEmpty() || !uncached.contains(key.of(rows, key.baseColumn(), row)))) {
                found[count++] = row;
            }
        }
        return count == rows.size() ? rows : rows.gather(found, count, VectorBuffer.forColumns(rows.columns().length));
    }
}
