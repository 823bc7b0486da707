package io.kdb.sql.view;

import io.kdb.sql.expr.Literal;
import io.kdb.store.column.Batch;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * The aggregates' states in the buckets of a view that changed last, for each key. An entry has seen exactly the commits
 * that the view has caught up with. Losing one costs only a scan of its bucket.
 *
 * <p>Under moving windows an entry is instead what the bucket looks back over: see {@link LookBack}.
 */
final class StateCache {
    private static final long MAX_BYTES = 16 << 20;
    private static final int COLUMN_BYTES = 64;
    private static final int VALUE_BYTES = 16;

    /** By the start of the bucket; the one that was written longest ago is first. */
    private final SequencedMap<Long, Map<Literal, Batch>> buckets = new LinkedHashMap<>();

    private long bytes;

    /** The states of a key's groups in a bucket. There are none if no row there passed the view's WHERE. */
    @Nullable
    Batch get(long bucket, Literal key) {
        return buckets.getOrDefault(bucket, Map.of()).get(key);
    }

    void put(long bucket, Literal key, Batch states) {
        Map<Literal, Batch> entries = buckets.computeIfAbsent(bucket, _ -> new HashMap<>());
        buckets.putLast(bucket, entries);
        bytes += bytesOf(states) - bytesOf(entries.put(key, states));
        while (buckets.size() > DirtySet.MAX_BUCKETS || (bytes > MAX_BYTES && buckets.size() > 1)) {
            release(buckets.pollFirstEntry().getValue());
        }
        if (bytes > MAX_BYTES) {
            bytes -= bytesOf(entries.remove(key));
        }
    }

    /** Forgets the buckets of a region, for all keys. */
    void evict(Region region) {
        for (long bucket : List.copyOf(buckets.keySet())) {
            if (region.holds(bucket)) {
                release(Objects.requireNonNull(buckets.remove(bucket)));
            }
        }
    }

    private void release(Map<Literal, Batch> entries) {
        entries.values().forEach(states -> bytes -= bytesOf(states));
    }

    private static long bytesOf(@Nullable Batch states) {
        if (states == null) {
            return 0;
        }
        long total = states.columns().length * (COLUMN_BYTES + (long) VALUE_BYTES * states.size());
        for (Vector column : states.columns()) {
            if (column instanceof ObjectVector objects) {
                for (int row = 0; row < states.size(); row++) {
                    total += Values.heapBytes(objects.get(row));
                }
            }
        }
        return total;
    }
}
