package io.kdb.store.table;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** The newest marks of each series. No reader needs an older state, so they are not in the catalog. Any thread may use it. */
public final class Marks {
    public static final int KEPT_PER_SERIES = 100_000;

    private final Map<String, SequencedMap<String, Mark>> bySeries = new HashMap<>();

    public synchronized @Nullable Mark find(String series, String key) {
        Map<String, Mark> marks = bySeries.get(series);
        return marks == null ? null : marks.get(key);
    }

    /** Makes a mark the newest of its series, in place of any with its key. */
    public synchronized void put(Mark mark) {
        SequencedMap<String, Mark> marks = bySeries.computeIfAbsent(mark.series(), _ -> new LinkedHashMap<>());
        marks.putLast(mark.key(), mark);
        if (marks.size() > KEPT_PER_SERIES) {
            marks.pollFirstEntry();
        }
    }

    /** Takes back a mark, and puts the one that it replaced in its place. */
    public synchronized void withdraw(Mark mark, @Nullable Mark previous) {
        if (previous != null) {
            put(previous);
        } else if (bySeries.get(mark.series()) instanceof Map<String, Mark> marks) {
            marks.remove(mark.key());
        }
    }

    /** Those of each series come oldest first. */
    public synchronized List<Mark> all() {
        return bySeries.values().stream()
                .flatMap(marks -> marks.values().stream())
                .toList();
    }
}
