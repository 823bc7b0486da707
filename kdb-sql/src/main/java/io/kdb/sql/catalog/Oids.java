package io.kdb.sql.catalog;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;

/**
 * Gives objects their oids. An oid is a hash of what identifies its object, so none is stored and yet each outlasts
 * restarts and changes to other objects. Of two objects with one hash, the later to ask takes the next free number.
 */
final class Oids {
    /** Below this PostgreSQL numbers its own objects. */
    private static final long FIRST = 16_384;

    /** Drivers read oids into signed integers. */
    private static final long COUNT = Integer.MAX_VALUE - FIRST;

    private final Map<String, Long> assigned = new HashMap<>();
    private final Set<Long> taken = new HashSet<>();

    synchronized long of(String identity) {
        return assigned.computeIfAbsent(identity, this::next);
    }

    private long next(String identity) {
        CRC32 hash = new CRC32();
        hash.update(identity.getBytes(StandardCharsets.UTF_8));
        long offset = hash.getValue() % COUNT;
        while (!taken.add(offset)) {
            offset = (offset + 1) % COUNT;
        }
        return FIRST + offset;
    }
}
