package io.kdb.sql.view.carry;

import io.kdb.sql.window.WindowState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The saved states of one partition of a window, from its start to its head. They lie ever further apart towards the start,
 * so a correction goes back over a few times as many rows as come after it, and a million rows leave about twenty states.
 *
 * <pre>
 * start                 o                 o       o   o oo head
 * </pre>
 */
final class Trail {
    /** The gap between two states may be this many times the rows that have come since. */
    private static final int SPACING = 3;

    private static final int OWN_BYTES = 256;

    /**
     * The state after the rows up to the time {@code last}. The partition has no later row before {@code until}.
     *
     * @param state absent if it has had no rows
     */
    private record Mark(long last, long until, @Nullable WindowState state) {
        long rows() {
            return state == null ? 0 : state.rows();
        }
    }

    private final Key key;
    private final List<Mark> marks = new ArrayList<>();
    private final LongConsumer growth;
    private long bytes;

    /** A trail in no memory, of a partition that is taken to have no rows before a time. */
    Trail(Key key, long until) {
        this(key, until, _ -> {});
    }

    /** @param growth is told by how many bytes it grows or shrinks */
    Trail(Key key, long until, LongConsumer growth) {
        this.key = key;
        this.growth = growth;
        marks.add(new Mark(Long.MIN_VALUE, until, null));
        measure();
    }

    Key key() {
        return key;
    }

    /** The state at the head; absent if there have been no rows. */
    @Nullable
    WindowState state() {
        return marks.getLast().state;
    }

    long rows() {
        return marks.getLast().rows();
    }

    boolean isAtStart() {
        return marks.size() == 1;
    }

    /** Whether the head has taken in the rows of a time. */
    boolean hasPassed(long time) {
        return !isAtStart() && time <= marks.getLast().last;
    }

    /** The first time at which there may be rows that the head has not taken in. */
    long until() {
        return marks.getLast().until;
    }

    /** Takes the head back to the last state before a time. */
    void rewind(long time) {
        while (hasPassed(time)) {
            marks.removeLast();
        }
        measure();
    }

    /** Notes that the head has taken in all rows before a time. */
    void confirm(long until) {
        setUntil(Math.max(until(), until));
    }

    /** Moves the head over the next rows, which end at the time {@code last}. */
    void advance(long last, @Nullable WindowState state) {
        marks.add(new Mark(last, last, state));
        for (int i = marks.size() - 2; i > 0; i--) {
            long later = marks.get(i + 1).rows();
            if (later - marks.get(i - 1).rows() <= SPACING * (rows() - later)) {
                marks.remove(i);
            }
        }
        measure();
    }

    /** Forgets what a change at a time has outdated. */
    void cut(long time) {
        rewind(time);
        setUntil(Math.min(until(), time));
    }

    /** From when its rows must be read for the state before a time. */
    long resumesAt(long time) {
        int mark = marks.size() - 1;
        while (mark > 0 && time <= marks.get(mark).last) {
            mark--;
        }
        return Math.min(time, marks.get(mark).until);
    }

    /** The time before which the partition is known to have no rows. */
    long startsAt() {
        return marks.getFirst().until;
    }

    /** Keeps only what an append needs: the head, and the state before its time. */
    void shorten() {
        marks.subList(1, Math.max(1, marks.size() - 2)).clear();
        measure();
    }

    long bytes() {
        return bytes;
    }

    private void setUntil(long until) {
        Mark head = marks.removeLast();
        marks.add(new Mark(head.last, until, head.state));
    }

    private void measure() {
        long total = OWN_BYTES + Key.bytesOf(key.values());
        for (Mark mark : marks) {
            total += mark.state == null ? 0 : mark.state.bytes();
        }
        growth.accept(total - bytes);
        bytes = total;
    }
}
