package io.kdb.sql.view.carry;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one view remembers of its steps, by their places in its plan. Only the holder of the view's lock uses it. */
public final class Memory {
    /** For each step. */
    static final long MAX_BYTES = 64 << 20;

    /** What is remembered of a fill. */
    static final class OfFill {
        private @Nullable Outline outline;

        /** The rows that the view may still lack for changes of the outline, and the serial at which each was found. */
        private final List<Map.Entry<Long, Stretch>> stale = new ArrayList<>();

        @Nullable
        Outline outline() {
            return outline;
        }

        /** Notes the outline after the changes up to a serial, and the rows that it has made stale. */
        void update(Outline current, long serial, List<Stretch> reached) {
            outline = current.bytes() > MAX_BYTES ? null : current;
            reached.forEach(stretch -> stale.add(Map.entry(serial, stretch)));
        }

        List<Stretch> staleAfter(long serial) {
            return stale.stream()
                    .filter(found -> found.getKey() > serial)
                    .map(Map.Entry::getValue)
                    .toList();
        }
    }

    private final Map<Integer, Trails> windows = new HashMap<>();
    private final Map<Integer, OfFill> fills = new HashMap<>();
    private @Nullable Object basis;
    private long serial = -1;

    /** How many of the view's changes it has taken in. */
    long serial() {
        return serial;
    }

    /** Forgets everything, unless it is of the same plan, told by any value, and of no later changes than there are. */
    void require(Object sameBasis, long lastSerial) {
        if (!sameBasis.equals(basis) || lastSerial < serial) {
            clear();
            basis = sameBasis;
        }
    }

    Trails window(int place, Supplier<Trails> empty) {
        return windows.computeIfAbsent(place, _ -> empty.get());
    }

    OfFill fill(int place) {
        return fills.computeIfAbsent(place, _ -> new OfFill());
    }

    /** Notes that some steps have taken in the changes up to a serial, and forgets the others. */
    void advanced(Set<Integer> places, long lastSerial) {
        windows.keySet().retainAll(places);
        fills.keySet().retainAll(places);
        serial = lastSerial;
    }

    /** Notes that the view shows the changes up to a serial, which are then no longer there to be taken in. */
    public void caughtUpTo(long shown) {
        if (shown > serial) {
            clear();
        }
        fills.values().forEach(fill -> fill.stale.removeIf(found -> found.getKey() <= shown));
    }

    public void clear() {
        windows.clear();
        fills.clear();
        serial = -1;
    }
}
