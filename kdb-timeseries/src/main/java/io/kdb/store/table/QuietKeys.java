package io.kdb.store.table;

import io.kdb.store.schema.KeyFilter;
import io.kdb.store.schema.TableSchema;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * How far back some keys were last seen, so that the latest row of a symbol that stopped trading years ago does not cost
 * a walk through every partition since. It is about all partitions but the newest, and is shared by the versions of a
 * table in which those are the same.
 */
final class QuietKeys {
    private static final int MAX_KEYS = 1 << 16;

    private record Key(int column, long value) {}

    private final Map<Key, Long> absentAfter = new ConcurrentHashMap<>();

    /** A time such that no partition that starts after it has a row of any of the keys. */
    long absentAfter(KeyFilter keys) {
        long latest = Long.MIN_VALUE;
        for (int i = 0; i < keys.values().length && latest < Long.MAX_VALUE; i++) {
            latest = Math.max(
                    latest, absentAfter.getOrDefault(new Key(keys.column(), keys.values()[i]), Long.MAX_VALUE));
        }
        return latest;
    }

    void noteAbsentAfter(int column, long key, long time) {
        if (absentAfter.size() < MAX_KEYS && key != TableSchema.NULL_KEY) {
            absentAfter.merge(new Key(column, key), time, Math::min);
        }
    }
}
