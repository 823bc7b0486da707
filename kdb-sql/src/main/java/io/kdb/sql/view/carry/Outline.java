package io.kdb.sql.view.carry;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that the rows of a fill take from far away: which keys there are, and each one's first and last group. */
final class Outline {
    private final Map<Key, Ends> keys = new HashMap<>();
    private long bytes;

    /** Reads all groups. */
    Outline(Groups groups) {
        groups.ends().apply(Stretch.of(Keys.ALL)).forEach(this::put);
    }

    /** The ends of some keys, as far as they have groups. */
    Map<Key, Ends> among(Keys wanted) {
        Map<Key, Ends> found = new HashMap<>();
        keys.forEach((key, ends) -> {
            if (wanted.holds(key)) {
                found.put(key, ends);
            }
        });
        return found;
    }

    /** From the first group of any key to the last, if there is one. */
    @Nullable
    Stretch span() {
        LongSummaryStatistics times = timesOf(keys.values());
        return keys.isEmpty() ? null : new Stretch(times.getMin(), times.getMax(), Keys.ALL);
    }

    /** The last group before a time, or the first after it, of each of some keys that has one. */
    Map<Key, Ends.Group> neighbours(Groups groups, Collection<Key> wanted, long time, boolean backwards) {
        Map<Key, Ends.Group> found = new HashMap<>();
        Map<Key, Ends> sought = new HashMap<>();
        for (Key key : wanted) {
            Ends ends = Objects.requireNonNull(keys.get(key));
            if (isBeyond(ends.nearest(backwards), time, backwards)) {
                found.put(key, ends.nearest(backwards));
            } else if (isBeyond(ends.nearest(!backwards), time, backwards)) {
                sought.put(key, ends);
            }
        }
        LongSummaryStatistics times = timesOf(sought.values());
        found.putAll(
                backwards
                        ? groups.nearest(sought.keySet(), times.getMin(), time - 1, true)
                        : groups.nearest(sought.keySet(), time + 1, times.getMax(), false));
        return found;
    }

    /**
     * Takes in changes of the groups, and returns the filled rows that come or go with them wherever those are: all of a new
     * or vanished key, and those of a key between its old end and its new one if it has become shorter.
     */
    List<Stretch> update(Groups groups, List<Stretch> changes) {
        Map<Key, Ends> fresh = new HashMap<>();
        changes.forEach(
                change -> groups.ends().apply(change).forEach((key, ends) -> fresh.merge(key, ends, Ends::with)));
        Map<Key, Ends> shortened = new HashMap<>();
        keys.forEach((key, old) -> {
            if (losesAnEnd(key, old, fresh.get(key), changes)) {
                shortened.put(key, old);
            }
        });
        Set<Key> comeOrGone = new HashSet<>();
        fresh.forEach((key, ends) -> {
            Ends old = keys.get(key);
            if (old == null) {
                comeOrGone.add(key);
            }
            put(key, old == null ? ends : old.with(ends));
        });
        List<Stretch> reached = shorten(groups, shortened, comeOrGone);
        if (!comeOrGone.isEmpty()) {
            reached.add(Stretch.of(Keys.around(comeOrGone)));
        }
        return reached;
    }

    /** What {@link #update} might have returned for some changes that it was read after. */
    List<Stretch> doubts(List<Stretch> changes, int keyColumns) {
        List<Stretch> reached = new ArrayList<>();
        for (Stretch change : changes) {
            List<Key> listed = change.keys().list(keyColumns);
            if (listed == null) {
                reached.add(Stretch.of(change.keys()));
                continue;
            }
            for (Key key : listed) {
                Keys own = Keys.around(List.of(key));
                Ends ends = keys.get(key);
                if (ends == null || (isChanged(key, ends.first(), changes) && isChanged(key, ends.last(), changes))) {
                    reached.add(Stretch.of(own));
                } else if (ends.last().time() < change.from()) {
                    reached.add(new Stretch(ends.last().time(), Long.MAX_VALUE, own));
                } else if (ends.first().time() > change.to()) {
                    reached.add(new Stretch(change.from(), ends.first().time(), own));
                }
            }
        }
        return reached;
    }

    int size() {
        return keys.size();
    }

    /** About how much of the heap it takes. */
    long bytes() {
        return bytes;
    }

    /** Finds the ends of some keys anew, within those that they have. */
    private List<Stretch> shorten(Groups groups, Map<Key, Ends> oldEnds, Set<Key> gone) {
        List<Stretch> reached = new ArrayList<>();
        LongSummaryStatistics times = timesOf(oldEnds.keySet().stream()
                .map(key -> Objects.requireNonNull(keys.get(key)))
                .toList());
        Map<Key, Ends.Group> lasts = groups.nearest(oldEnds.keySet(), times.getMin(), times.getMax(), true);
        Map<Key, Ends.Group> firsts = groups.nearest(lasts.keySet(), times.getMin(), times.getMax(), false);
        oldEnds.forEach((key, old) -> {
            if (firsts.get(key) instanceof Ends.Group first && lasts.get(key) instanceof Ends.Group last) {
                put(key, new Ends(first, last));
                Keys own = Keys.around(List.of(key));
                if (first.time() > old.first().time()) {
                    reached.add(new Stretch(old.first().time(), first.time(), own));
                }
                if (last.time() < old.last().time()) {
                    reached.add(new Stretch(last.time(), Long.MAX_VALUE, own));
                }
            } else {
                bytes -= bytesOf(key, keys.remove(key));
                gone.add(key);
            }
        });
        return reached;
    }

    private static boolean losesAnEnd(Key key, Ends old, @Nullable Ends fresh, List<Stretch> changes) {
        boolean hasFirst = fresh != null && fresh.first().time() <= old.first().time();
        boolean hasLast = fresh != null && fresh.last().time() >= old.last().time();
        return (!hasFirst && isChanged(key, old.first(), changes)) || (!hasLast && isChanged(key, old.last(), changes));
    }

    private static boolean isChanged(Key key, Ends.Group group, List<Stretch> changes) {
        return changes.stream().anyMatch(change -> change.holds(key, group.time()));
    }

    private static boolean isBeyond(Ends.Group group, long time, boolean backwards) {
        return backwards ? group.time() < time : group.time() > time;
    }

    private static LongSummaryStatistics timesOf(Collection<Ends> all) {
        LongSummaryStatistics times = new LongSummaryStatistics();
        for (Ends ends : all) {
            times.accept(ends.first().time());
            times.accept(ends.last().time());
        }
        return times;
    }

    private void put(Key key, Ends ends) {
        bytes += bytesOf(key, ends) - bytesOf(key, keys.put(key, ends));
    }

    private static long bytesOf(Key key, @Nullable Ends ends) {
        return ends == null ? 0 : Key.bytesOf(key.values()) + ends.bytes();
    }
}
