package io.kdb.sql.view.refresh;

import io.kdb.sql.expr.Literal;
import io.kdb.sql.view.definition.MovingWindows;
import io.kdb.sql.view.definition.Reach;
import io.kdb.sql.view.region.Region;
import io.kdb.sql.view.region.Walk;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.VectorBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.agrona.collections.IntArrayList;

/**
 * The source rows that windows look back over, while a refresh moves forwards in time. A key's rows are searched for when
 * it first appears, and from then on are carried from one slice to the next.
 *
 * <p>A look-back of buckets takes many ticks to compute, and is the same for every tick of a bucket, so it is cached.
 */
final class LookBack {
    private final SourceRows source;
    private final MovingWindows windows;
    private final Reach reach;
    private final StateCache cache;

    /** The keys for which {@link #held} has all that the next slice can reach. */
    private final Set<Literal> known = new HashSet<>();

    private BatchBuilder held;

    /** Since when the slices have been of all keys, so that one which is not known has no rows there. */
    private long allKeysSince = Long.MAX_VALUE;

    /** The cache must have lost the buckets after any change that it has not seen. */
    LookBack(SourceRows source, StateCache cache) {
        this.cache = cache;
        this.source = source;
        windows = source.windows();
        reach = windows.history();
        held = new BatchBuilder(windows.types());
    }

    /** Notes that rows may lie between the last slice and the next. */
    void skip() {
        known.clear();
        allKeysSince = Long.MAX_VALUE;
    }

    /** The source rows of the next slice, which have the {@code present} keys, and at least those they look back over. */
    Batch extend(Region slice, Batch rows, Collection<Literal> present) {
        Set<Literal> read = slice.keys();
        allKeysSince = read == null ? Math.min(allKeysSince, slice.from()) : Long.MAX_VALUE;
        if (read != null) {
            known.retainAll(read);
        }
        if (rows.size() == 0) {
            return rows;
        }
        trim(slice.from());
        boolean isCached = read != null && !source.query().shape().keepsArrivals();
        List<Literal> appeared = new ArrayList<>();
        for (Literal key : present) {
            if (known.add(key)) {
                appeared.add(key);
            }
        }
        Collection<Literal> missing = isCached ? cache.copy(slice.from(), appeared, held) : appeared;
        long end = Math.min(allKeysSince, slice.from());
        if (!missing.isEmpty() && end != Long.MIN_VALUE) {
            search(missing, end - 1, slice.from());
            if (isCached) {
                trim(slice.from());
                Batch found = held.build();
                RowKeys keys = source.keysOf(found);
                cache.put(slice.from(), missing, found, windows.types(), keys::ofRow);
            }
        }
        held.append(rows);
        return held.build();
    }

    /** Reads backwards from {@code last} until each key has enough rows, and the span before {@code start}. */
    private void search(Collection<Literal> keys, long last, long start) {
        long spanStart = source.query().shape().buckets().floor(reach.before(start));
        long first = reach.rows() == 0 ? spanStart : Long.MIN_VALUE;
        if (first > last) {
            return;
        }
        Map<Literal, Long> missing = new HashMap<>();
        keys.forEach(key -> missing.put(key, reach.rows()));
        Walk walk = source.walk(first, last, true, source.width(reach, missing.keySet(), last));
        long trimAt = held.size() + (long) Walk.MAX_ROWS;
        while (!walk.isOver()) {
            Batch rows = source.read(walk, missing.keySet());
            if (rows == null) {
                continue;
            }
            held.append(rows);
            source.keysOf(rows).counts().forEach((key, count) -> missing.merge(key, (long) -count, Long::sum));
            if (walk.slice(null).from() <= spanStart) {
                missing.values().removeIf(count -> count <= 0);
            }
            if (missing.isEmpty()) {
                return;
            }
            if (held.size() > trimAt) {
                trim(start);
                trimAt = 2L * held.size() + Walk.MAX_ROWS;
            }
            walk.advance(rows.size());
        }
    }

    /** Lets go of the rows that no row from {@code start} on can reach. */
    private void trim(long start) {
        if (held.size() == 0) {
            return;
        }
        BatchBuilder sorted = new BatchBuilder(windows.types());
        sorted.appendAll(source.run().apply(windows.inOrder(held.build())));
        Batch rows = sorted.build();
        RowKeys keys = source.keysOf(rows);
        long[] times = rows.column(windows.timeColumn()).longs(rows.size()).values();
        long spanStart = reach.before(start);
        boolean[] isKnown = new boolean[keys.keys().size()];
        for (int key = 0; key < isKnown.length; key++) {
            isKnown[key] = known.contains(keys.keys().get(key));
        }
        int[] later = new int[isKnown.length];
        IntArrayList kept = new IntArrayList();
        for (int row = rows.size() - 1; row >= 0; row--) {
            int key = keys.numbers()[row];
            if (isKnown[key] && (later[key]++ < reach.rows() || times[row] >= spanStart)) {
                kept.addInt(row);
            }
        }
        held = new BatchBuilder(windows.types());
        held.append(rows.gather(kept.toIntArray(), kept.size(), VectorBuffer.forColumns(rows.columns().length)));
    }
}
