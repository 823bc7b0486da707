package io.kdb.sql.view.carry;

import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The first and the last of a key's groups below a fill. */
record Ends(Group first, Group last) {
    /** A row below a fill: its bucket, its key, and then the other columns. */
    record Group(long time, List<@Nullable Object> values) {}

    /** Widens each key's ends by a batch of such rows. */
    static void collect(Batch groups, List<DataType> keyTypes, Map<Key, Ends> into) {
        long[] times = groups.column(0).longs(groups.size()).values();
        Batch keys = groups.project(IntStream.rangeClosed(1, keyTypes.size()).toArray());
        Key.split(keys, keyTypes).forEach((key, rows) -> {
            int first = rows.getInt(0);
            int last = first;
            for (int i = 1; i < rows.size(); i++) {
                int row = rows.getInt(i);
                first = times[row] < times[first] ? row : first;
                last = times[row] > times[last] ? row : last;
            }
            Group earliest = new Group(times[first], Key.valuesOf(groups, first));
            Group latest = last == first ? earliest : new Group(times[last], Key.valuesOf(groups, last));
            into.merge(key, new Ends(earliest, latest), Ends::with);
        });
    }

    /** The outer ends of both. Where they tie, the other's count. */
    Ends with(Ends other) {
        return new Ends(
                other.first.time <= first.time ? other.first : first, other.last.time >= last.time ? other.last : last);
    }

    /** The end that a walk in one direction meets first. */
    Group nearest(boolean backwards) {
        return backwards ? last : first;
    }

    long bytes() {
        return Key.bytesOf(first.values) + Key.bytesOf(last.values);
    }
}
