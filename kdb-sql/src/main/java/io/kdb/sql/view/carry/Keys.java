package io.kdb.sql.view.carry;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The keys that have one of some values in each of some columns.
 *
 * @param values by the column's place in a {@link Key}; one that is absent may hold anything
 */
record Keys(Map<Integer, Set<@Nullable Object>> values) {
    static final Keys ALL = new Keys(Map.of());

    private static final int MAX_LISTED = 10_000;

    /** The fewest that include some keys, of which there is at least one. */
    static Keys around(Collection<Key> keys) {
        Map<Integer, Set<@Nullable Object>> values = new HashMap<>();
        for (Key key : keys) {
            for (int column = 0; column < key.values().size(); column++) {
                values.computeIfAbsent(column, _ -> new HashSet<>())
                        .add(key.values().get(column));
            }
        }
        return new Keys(values);
    }

    boolean holds(Key key) {
        for (Map.Entry<Integer, Set<@Nullable Object>> column : values.entrySet()) {
            if (!column.getValue().contains(key.values().get(column.getKey()))) {
                return false;
            }
        }
        return true;
    }

    /** Every such key of so many columns, or {@code null} if there are too many. */
    @Nullable
    List<Key> list(int columns) {
        List<Key> keys = List.of(new Key(List.of()));
        for (int column = 0; column < columns; column++) {
            Set<@Nullable Object> choices = values.get(column);
            if (choices == null || (long) keys.size() * choices.size() > MAX_LISTED) {
                return null;
            }
            List<Key> longer = new ArrayList<>();
            for (Key key : keys) {
                for (Object value : choices) {
                    List<@Nullable Object> more = new ArrayList<>(key.values());
                    more.add(value);
                    longer.add(new Key(more));
                }
            }
            keys = longer;
        }
        return keys;
    }
}
