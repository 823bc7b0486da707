package io.kdb.sql.view.carry;

import io.kdb.sql.plan.Gaps;
import io.kdb.sql.time.Buckets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The keys and buckets of a fill during one refresh, and which of its rows a change of its groups reaches.
 *
 * <pre>
 * constants   o . . x . . o        x  the changed group
 * PREV        o . . x + + o        +  the filled rows that follow it
 * LINEAR      o + + x + + o        o  the key's other groups
 * </pre>
 */
final class FillGrid {
    private final Gaps gaps;
    private final Buckets buckets;
    private final Groups groups;
    private final Memory.OfFill memory;
    private @Nullable Outline outline;

    FillGrid(Gaps gaps, Buckets buckets, Groups groups, Memory.OfFill memory) {
        this.gaps = gaps;
        this.buckets = buckets;
        this.groups = groups;
        this.memory = memory;
        outline = memory.outline();
    }

    /** Whether {@link #takeIn} reads only the changes that it is given, and not all groups. */
    boolean isKnown() {
        return outline != null;
    }

    /**
     * Brings the outline up to the changes of a serial. It comes before all else.
     *
     * @param changes those that it has not taken in; if it is not known, all that the view has pending
     */
    void takeIn(List<Stretch> changes, long serial) {
        List<Stretch> stale = new ArrayList<>();
        if (outline == null) {
            outline = new Outline(groups);
            stale.addAll(outline.doubts(changes, gaps.keys().size()));
            changes.stream()
                    .reduce((one, other) ->
                            one.between(Math.min(one.from(), other.from()), Math.max(one.to(), other.to())))
                    .ifPresent(all -> stale.addAll(doubtfulEdges(all)));
        } else if (!changes.isEmpty()) {
            Stretch before = extent();
            stale.addAll(outline.update(groups, changes));
            stale.addAll(movedEdges(before, extent()));
        }
        memory.update(outline, serial, stale);
    }

    /** The rows that some changes of the groups reach, which are all those after a serial. */
    List<Stretch> reachedBy(List<Stretch> changes, long after) {
        List<Stretch> reached = new ArrayList<>(memory.staleAfter(after));
        changes.forEach(change -> reached.add(readsEarlier() ? upToNeighbours(change) : change));
        return reached;
    }

    boolean readsEarlier() {
        return readsLater() || gaps.uses(Gaps.Previous.class);
    }

    boolean readsLater() {
        return gaps.uses(Gaps.Linear.class);
    }

    Map<Key, Ends> keysOf(Stretch wanted) {
        return outline().among(wanted.keys());
    }

    /** The last group before a time, or the first after it, of each of some keys that has one. */
    Map<Key, Ends.Group> neighbours(Collection<Key> keys, long time, boolean backwards) {
        return outline().neighbours(groups, keys, time, backwards);
    }

    /** From the start of the first bucket in a stretch to that of the last, if it holds any. */
    @Nullable
    Stretch bucketsIn(Stretch wanted) {
        Stretch all = extent();
        if (all == null || wanted.from() > all.to() || wanted.to() < all.from()) {
            return null;
        }
        long from = Math.max(all.from(), wanted.from());
        long first = buckets.floor(from) == from ? from : buckets.next(from);
        long last = buckets.floor(Math.min(all.to(), wanted.to()));
        return first <= last ? wanted.between(first, last) : null;
    }

    /** About how many rows the fill has in a stretch; none while that is not known. */
    double rowsIn(Stretch wanted) {
        if (outline == null || !(bucketsIn(wanted) instanceof Stretch starts)) {
            return 0;
        }
        List<Key> listed = wanted.keys().list(gaps.keys().size());
        double count = ((double) starts.to() - starts.from()) / buckets.typicalNanos() + 1;
        return count * (listed == null ? outline.size() : listed.size());
    }

    /** From the start of the first bucket to that of the last, if there are any. */
    private @Nullable Stretch extent() {
        Stretch span = outline().span();
        Long from = gaps.from() != null ? gaps.from() : span == null ? null : Long.valueOf(span.from());
        Long end = gaps.to() != null ? gaps.to() : span == null ? null : Long.valueOf(span.end());
        return from == null || end == null || from >= end
                ? null
                : new Stretch(buckets.floor(from), buckets.floor(end - 1), Keys.ALL);
    }

    /** Every key gains or loses the buckets between an old edge and a new one. */
    private List<Stretch> movedEdges(@Nullable Stretch before, @Nullable Stretch now) {
        if (before == null || now == null) {
            return Objects.equals(before, now) ? List.of() : List.of(Stretch.of(Keys.ALL));
        }
        List<Stretch> stale = new ArrayList<>();
        if (before.from() != now.from()) {
            stale.add(now.between(Math.min(before.from(), now.from()), Math.max(before.from(), now.from()) - 1));
        }
        if (before.to() != now.to()) {
            stale.add(now.between(buckets.next(Math.min(before.to(), now.to())), Math.max(before.to(), now.to())));
        }
        return stale;
    }

    /** Where the old edges are not known, changes with no group beyond them may have moved one, up to the group before. */
    private List<Stretch> doubtfulEdges(Stretch change) {
        List<Stretch> stale = new ArrayList<>();
        Collection<Key> all = outline().among(Keys.ALL).keySet();
        Stretch span = outline().span();
        if (gaps.to() == null && (span == null || span.to() <= change.to())) {
            long last = neighbours(all, change.from(), true).values().stream()
                    .mapToLong(group -> group.time() + 1)
                    .max()
                    .orElse(Long.MIN_VALUE);
            stale.add(new Stretch(last, Long.MAX_VALUE, Keys.ALL));
        }
        if (gaps.from() == null && (span == null || span.from() >= change.from())) {
            long first = neighbours(all, change.to(), false).values().stream()
                    .mapToLong(group -> group.time() - 1)
                    .min()
                    .orElse(Long.MAX_VALUE);
            stale.add(new Stretch(Long.MIN_VALUE, first, Keys.ALL));
        }
        return stale;
    }

    /** A key whose groups all lie on one side of a change has had none in it, or else the outline has noted the loss. */
    private Stretch upToNeighbours(Stretch change) {
        Map<Key, Ends> keys = keysOf(change);
        keys.values()
                .removeIf(ends ->
                        ends.last().time() < change.from() || ends.first().time() > change.to());
        long from = change.from();
        if (readsLater()) {
            for (Ends.Group before :
                    neighbours(keys.keySet(), change.from(), true).values()) {
                from = Math.min(from, buckets.next(before.time()));
            }
        }
        if (keys.values().stream().anyMatch(ends -> ends.last().time() <= change.to())) {
            return change.between(from, Long.MAX_VALUE);
        }
        long to = change.to();
        for (Ends.Group after : neighbours(keys.keySet(), change.to(), false).values()) {
            to = Math.max(to, after.time() - 1);
        }
        return change.between(from, to);
    }

    private Outline outline() {
        return Objects.requireNonNull(outline);
    }
}
