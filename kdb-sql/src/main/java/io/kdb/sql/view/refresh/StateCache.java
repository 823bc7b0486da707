package io.kdb.sql.view.refresh;

import io.kdb.sql.expr.Literal;
import io.kdb.sql.view.region.Region;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.DataType;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.IntFunction;
import org.agrona.collections.IntArrayList;

/**
 * The aggregates' states in the buckets of a view that changed last, for each key. An entry has seen exactly the commits
 * that the view has caught up with. Losing one costs only a scan of its bucket.
 *
 * <p>Under moving windows an entry is instead what the bucket looks back over: see {@link LookBack}.
 */
public final class StateCache {
    private static final long MAX_BYTES = 16 << 20;
    private static final int KEY_BYTES = 160;
    private static final int VALUE_BYTES = 16;
    private static final int LEAST_WASTE_BYTES = 64 << 10;

    /** By the start of the bucket; the one that was written longest ago is first. */
    private final SequencedMap<Long, Bucket> buckets = new LinkedHashMap<>();

    /**
     * Adds the states of some keys in a bucket to a batch, and returns the keys that it does not know. A known key has no
     * states if no row of it passed the view's WHERE.
     */
    Set<Literal> copy(long start, Collection<Literal> keys, BatchBuilder into) {
        Bucket bucket = buckets.get(start);
        return bucket == null ? new HashSet<>(keys) : bucket.copy(keys, into);
    }

    /** Replaces the states of some keys in a bucket with those that a flat batch has of them. */
    void put(long start, Collection<Literal> keys, Batch states, List<DataType> types, IntFunction<Literal> keyOfRow) {
        Bucket bucket = Objects.requireNonNullElseGet(buckets.get(start), () -> new Bucket(types));
        buckets.putLast(start, bucket);
        bucket.put(keys, states, keyOfRow);
        while (buckets.size() > DirtySet.MAX_BUCKETS || (buckets.size() > 1 && bytes() > MAX_BYTES)) {
            buckets.pollFirstEntry();
        }
        if (bucket.liveBytes > MAX_BYTES) {
            keys.forEach(bucket::remove);
        }
        bucket.compactIfWasteful();
    }

    /** Forgets the buckets of a region, for all keys. */
    void evict(Region region) {
        buckets.keySet().removeIf(region::holds);
    }

    private long bytes() {
        long bytes = 0;
        for (Bucket bucket : buckets.values()) {
            bytes += bucket.liveBytes;
        }
        return bytes;
    }

    /** Where a key's states are. */
    private static final class Entry {
        final IntArrayList rows = new IntArrayList(2, IntArrayList.DEFAULT_NULL_VALUE);
        long bytes;
    }

    /** All keys share one batch, which new states are added to, so a refresh of many keys copies whole columns. */
    private static final class Bucket {
        private final List<DataType> types;
        private final Map<Literal, Entry> entries = new HashMap<>();
        private BatchBuilder states;
        private long liveBytes;

        Bucket(List<DataType> types) {
            this.types = types;
            states = new BatchBuilder(types);
        }

        Set<Literal> copy(Collection<Literal> keys, BatchBuilder into) {
            Set<Literal> unknown = new HashSet<>();
            IntArrayList rows = new IntArrayList();
            for (Literal key : keys) {
                if (entries.get(key) instanceof Entry entry) {
                    rows.addAll(entry.rows);
                } else {
                    unknown.add(key);
                }
            }
            if (!rows.isEmpty()) {
                into.append(ViewWriter.gather(states.build(), rows));
            }
            return unknown;
        }

        void put(Collection<Literal> keys, Batch added, IntFunction<Literal> keyOfRow) {
            Map<Literal, Entry> renewed = HashMap.newHashMap(keys.size());
            for (Literal key : keys) {
                Entry entry = entries.computeIfAbsent(key, _ -> new Entry());
                liveBytes += KEY_BYTES - entry.bytes;
                entry.bytes = KEY_BYTES;
                entry.rows.clear();
                renewed.put(key, entry);
            }
            for (int row = 0; row < added.size(); row++) {
                if (renewed.get(keyOfRow.apply(row)) instanceof Entry entry) {
                    long bytes = bytesOf(added, row);
                    entry.rows.addInt(states.size() + row);
                    entry.bytes += bytes;
                    liveBytes += bytes;
                }
            }
            states.append(added);
        }

        void remove(Literal key) {
            liveBytes -= Objects.requireNonNull(entries.remove(key)).bytes;
        }

        /** Lets go of the states that have been replaced. */
        void compactIfWasteful() {
            if (states.bytes() <= 2 * liveBytes + LEAST_WASTE_BYTES) {
                return;
            }
            IntArrayList live = new IntArrayList();
            for (Entry entry : entries.values()) {
                for (int i = 0; i < entry.rows.size(); i++) {
                    live.addInt(entry.rows.setInt(i, live.size()));
                }
            }
            Batch kept = ViewWriter.gather(states.build(), live);
            states = new BatchBuilder(types);
            states.append(kept);
        }

        private static long bytesOf(Batch states, int row) {
            long bytes = (long) VALUE_BYTES * states.columns().length;
            for (Vector column : states.columns()) {
                if (column instanceof ObjectVector objects) {
                    bytes += Values.heapBytes(objects.get(row));
                }
            }
            return bytes;
        }
    }
}
