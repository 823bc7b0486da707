package io.kdb.sql.view.carry;

import io.kdb.sql.time.Nanos;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Reads the groups below a fill, as the tables have them now.
 *
 * @param ends gives the ends of each key's groups within a stretch
 * @param bucketNanos how long a bucket usually is
 */
record Groups(Function<Stretch, Map<Key, Ends>> ends, long bucketNanos) {
    private static final int GROWTH = 4;

    /**
     * The first group of each of some keys that a walk from one end of a time meets. It starts with one bucket, and asks
     * in ever longer steps for just the keys that are still missing.
     */
    Map<Key, Ends.Group> nearest(Collection<Key> keys, long from, long to, boolean backwards) {
        Map<Key, Ends.Group> found = new HashMap<>();
        Set<Key> missing = new HashSet<>(keys);
        long first = from;
        long last = to;
        for (double width = (double) bucketNanos; !missing.isEmpty() && first <= last; width *= GROWTH) {
            long start = backwards ? Math.max(first, Nanos.saturatedAdd(last, 1 - (long) width)) : first;
            long end = backwards ? last : Math.min(last, Nanos.saturatedAdd(first, (long) width - 1));
            ends.apply(new Stretch(start, end, Keys.around(missing))).forEach((key, within) -> {
                if (missing.remove(key)) {
                    found.put(key, within.nearest(backwards));
                }
            });
            if (start == first && end == last) {
                break;
            }
            first = backwards ? first : end + 1;
            last = backwards ? start - 1 : last;
        }
        return found;
    }
}
