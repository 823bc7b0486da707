package io.kdb.sql.view.carry;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@link Trail}s of a window's partitions, in bounded memory. Losing one costs only a read of its partition. */
final class Trails {
    private final int columns;
    private final int indexedColumn;
    private final long maxBytes;

    /** The one that was used longest ago is first. */
    private final SequencedMap<Key, Trail> trails = new LinkedHashMap<>();

    private final Map<@Nullable Object, Set<Trail>> index = new HashMap<>();

    /** A partition without a trail has no rows before this time. */
    private long completeUntil = Long.MIN_VALUE;

    private long bytes;
    private long evicted;

    /**
     * Starts with none.
     *
     * @param columns how many values a key has
     * @param indexedColumn the one that changes are most likely to name, or -1
     */
    Trails(int columns, int indexedColumn, long maxBytes) {
        this.columns = columns;
        this.indexedColumn = indexedColumn;
        this.maxBytes = maxBytes;
    }

    /** The trail of a partition, which is started if it has none. */
    Trail of(Key key) {
        Trail trail = trails.get(key);
        if (trail == null) {
            trail = new Trail(key, completeUntil, growth -> bytes += growth);
            index.computeIfAbsent(indexedValue(key), _ -> new HashSet<>()).add(trail);
        }
        trails.putLast(key, trail);
        return trail;
    }

    /** Forgets what a change has outdated. */
    void cut(Stretch changed) {
        if (changed.keys().list(columns) instanceof List<Key> keys) {
            keys.forEach(key -> of(key).cut(changed.from()));
            trim();
        } else {
            among(changed.keys()).forEach(trail -> trail.cut(changed.from()));
            completeUntil = Math.min(completeUntil, changed.from());
        }
    }

    /** Notes that all rows of a stretch have been taken in, so a partition that had none there stands at its end too. */
    void confirm(Stretch done) {
        for (Trail trail : among(done.keys())) {
            if (trail.until() >= done.from()) {
                trail.confirm(done.end());
            }
        }
        if (done.keys().equals(Keys.ALL) && completeUntil >= done.from()) {
            completeUntil = Math.max(completeUntil, done.end());
        }
    }

    /** From about when rows must be read to compute a stretch. */
    long resumesAt(Stretch wanted) {
        Collection<Trail> known = among(wanted.keys());
        List<Key> listed = wanted.keys().list(columns);
        boolean lacksSome = known.isEmpty() || (listed != null && listed.size() > known.size());
        long time = lacksSome ? Math.min(completeUntil, wanted.from()) : wanted.from();
        for (Trail trail : known) {
            time = Math.min(time, trail.resumesAt(wanted.from()));
        }
        return time;
    }

    /** Gets back within the bound: first at the cost of corrections, and then of the partitions that have been idle longest. */
    void trim() {
        if (bytes <= maxBytes) {
            return;
        }
        trails.values().forEach(Trail::shorten);
        while (bytes > maxBytes - maxBytes / 8) {
            Trail idle = trails.pollFirstEntry().getValue();
            Set<Trail> siblings = Objects.requireNonNull(index.get(indexedValue(idle.key())));
            if (siblings.remove(idle) && siblings.isEmpty()) {
                index.remove(indexedValue(idle.key()));
            }
            completeUntil = Math.min(completeUntil, idle.startsAt());
            bytes -= idle.bytes();
            evicted++;
        }
    }

    /** How many trails it has had no room for. */
    long evicted() {
        return evicted;
    }

    long bytes() {
        return bytes;
    }

    private Collection<Trail> among(Keys keys) {
        List<Trail> found = new ArrayList<>();
        Set<@Nullable Object> named = keys.values().get(indexedColumn);
        if (named == null) {
            found.addAll(trails.values());
        } else {
            named.forEach(value -> found.addAll(index.getOrDefault(value, Set.of())));
        }
        found.removeIf(trail -> !keys.holds(trail.key()));
        return found;
    }

    private @Nullable Object indexedValue(Key key) {
        return indexedColumn < 0 ? null : key.values().get(indexedColumn);
    }
}
