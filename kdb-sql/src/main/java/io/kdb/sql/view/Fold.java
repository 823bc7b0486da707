package io.kdb.sql.view;

import io.kdb.sql.expr.Literal;
import io.kdb.sql.plan.Plan;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.table.Change;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Brings the states of one dirty bucket up to date. A key that only gained rows, and whose states are cached, folds the
 * new rows into them. The other keys scan the bucket, and are cached for the next time.
 */
final class Fold {
    /** Computing the view's rows merges states anyway, so a key's few may wait; that saves most ticks one plan. */
    private static final int MAX_UNMERGED_ROWS = 8;

    private final BucketQuery query;
    private final StateCache cache;
    private final DirtySet.Bucket bucket;
    private final Map<Literal, Batch> cached = new HashMap<>();
    private final Set<Literal> uncached = new HashSet<>();

    Fold(BucketQuery query, StateCache cache, DirtySet.Bucket bucket) {
        this.query = query;
        this.cache = cache;
        this.bucket = bucket;
        for (Literal key : bucket.keys()) {
            Batch states = bucket.lostRows().contains(key) ? null : cache.get(region().from(), key);
            if (states == null) {
                uncached.add(key);
            } else {
                cached.put(key, states);
            }
        }
    }

    Region region() {
        return bucket.region();
    }

    /** The part of the base table that must be read, if any. */
    @Nullable
    Region scanned() {
        return uncached.isEmpty() ? null : new Region(region().from(), region().to(), uncached);
    }

    /** The states of every group of the dirty keys, after the changes. A group may have several. */
    Batch states(RetainedStates retained, Table base, List<Change> changes, Function<Plan, BatchCursor> run) {
        BatchBuilder states = new BatchBuilder(query.stateTypes());
        if (!cached.isEmpty()) {
            BatchBuilder parts = new BatchBuilder(query.stateTypes());
            cached.values().forEach(parts::append);
            collect(run.apply(query.states(appended(changes))), parts);
            if (parts.size() > MAX_UNMERGED_ROWS * cached.size()) {
                collect(run.apply(query.merged(parts.build())), states);
            } else {
                states = parts;
            }
        }
        Region scanned = scanned();
        if (scanned != null) {
            retained.read(scanned, run, states, Integer.MAX_VALUE);
            collect(run.apply(query.states(base, scanned)), states);
        }
        Batch result = states.build();
        remember(result);
        return result;
    }

    /** The new rows of the cached keys. */
    private Batch appended(List<Change> changes) {
        List<DataType> types = new ArrayList<>(query.base().types());
        types.add(DataType.LONG);
        BatchBuilder found = new BatchBuilder(types);
        ViewShape.Key key = query.shape().key();
        for (Change change : changes) {
            if (change instanceof Change.Rows commit) {
                Batch rows = commit.appended();
                for (int row = 0; row < rows.size(); row++) {
                    if (region().holds(rows.column(query.base().timeColumn()).getLong(row))
                            && cached.containsKey(key.of(rows, key.baseColumn(), row))) {
                        found.append(rows, row, row + 1);
                    }
                }
            }
        }
        return found.build();
    }

    private void remember(Batch states) {
        Map<Literal, IntArrayList> rowsByKey = new HashMap<>();
        bucket.keys().forEach(value -> rowsByKey.put(value, new IntArrayList()));
        ViewShape.Key key = query.shape().key();
        for (int row = 0; row < states.size(); row++) {
            Objects.requireNonNull(rowsByKey.get(key.of(states, key.groupIndex(), row)))
                    .addInt(row);
        }
        rowsByKey.forEach((value, rows) -> cache.put(
                region().from(),
                value,
                states.gather(rows.toIntArray(), rows.size(), VectorBuffer.forColumns(states.columns().length))));
    }

    static void collect(BatchCursor cursor, BatchBuilder into) {
        collect(cursor, into, Integer.MAX_VALUE);
    }

    /** Adds a cursor's rows, and closes it. It stops reading once there are more than {@code limit}. */
    static void collect(BatchCursor cursor, BatchBuilder into, int limit) {
        try (cursor) {
            for (Batch batch = cursor.next(); batch != null && into.size() <= limit; batch = cursor.next()) {
                into.append(batch);
            }
        }
    }
}
