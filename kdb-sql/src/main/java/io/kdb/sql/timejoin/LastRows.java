package io.kdb.sql.timejoin;

import io.kdb.sql.aggregate.Grouping;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.DataType;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * Finds for each point of a timeline the last row of its key at or before it. Each slot keeps the latest of the rows that
 * it stands for, and a slot that got none takes over the row of the one before it.
 */
public final class LastRows {
    private static final int NONE = Timeline.NONE;

    private final Timeline timeline;
    private final List<DataType> types;
    private final VectorBuffer[] buffers;
    private final VectorBuffer sequenceBuffer = new VectorBuffer();

    /** For each slot, its row's place in {@code held}, time and sequence number. */
    private final int[] places;

    private final long[] times;
    private final long[] sequences;

    /** The values of the slots' rows, among those of rows that have since been replaced. */
    private BatchBuilder held;

    /** The rows of the current batch that may be the latest of their slots, with those slots and their own times. */
    private final int[] rows = new int[Batch.MAX_ROWS];

    private final int[] slots = new int[Batch.MAX_ROWS];
    private final long[] proposedTimes = new long[Batch.MAX_ROWS];
    private int count;

    private final int[] slotOfRow = new int[Batch.MAX_ROWS];

    /** @param types of the values that it keeps of a row */
    public LastRows(Timeline timeline, List<DataType> types) {
        this.timeline = timeline;
        this.types = types;
        buffers = VectorBuffer.forColumns(types.size());
        places = new int[timeline.slots()];
        Arrays.fill(places, NONE);
        times = new long[places.length];
        sequences = new long[places.length];
        held = new BatchBuilder(types);
    }

    /** Takes in some rows, none without a time. The greater sequence number wins among equal times. */
    public void add(Grouping keys, Vector time, Vector sequence, Batch values) {
        count = 0;
        if (keys.runCount() == 0) {
            long[] at = time.longs(keys.size()).values();
            int[] groups = keys.groups();
            for (int row = 0; row < keys.size(); row++) {
                propose(row, at[row], timeline.slotAt(groups[row], at[row]));
            }
        }
        for (int run = 0; run < keys.runCount(); run++) {
            addRun(keys.runGroup(run), time, keys.runStart(run), keys.runEnd(run), keys.size());
        }
        if (count > 0) {
            keepLatest(sequence.gather(rows, count, sequenceBuffer).longs(count).values());
            hold(values);
        }
    }

    /** Whether a row from before all those so far could still be the match of one of a key's points. */
    public boolean lacksFirst(int key) {
        return timeline.hasSlots(key) && places[timeline.start(key)] == NONE;
    }

    /**
     * Ends the search.
     *
     * @param leastAge how long before its point a match must be, or it counts as none
     * @param greatestAge how long before its point it may be; {@link Long#MAX_VALUE} for any time
     */
    public Matches finish(long leastAge, long greatestAge) {
        for (int key = 0; key < timeline.keys(); key++) {
            if (leastAge == 0 && greatestAge == Long.MAX_VALUE) {
                carry(key);
            } else {
                carry(key, leastAge, greatestAge);
            }
        }
        return new Matches(timeline, places, held, types.size());
    }

    public long bytes() {
        return (Integer.BYTES + 2L * Long.BYTES) * places.length + held.bytes();
    }

    /** NONE is all ones, so its sign is a mask that chooses without a branch. */
    private void carry(int key) {
        int place = NONE;
        for (int slot = timeline.start(key), end = timeline.end(key); slot < end; slot++) {
            place ^= (place ^ places[slot]) & ~(places[slot] >> 31);
            places[slot] = place;
        }
    }

    private void carry(int key, long leastAge, long greatestAge) {
        int place = NONE;
        long time = 0;
        for (int slot = timeline.start(key), end = timeline.end(key); slot < end; slot++) {
            time = places[slot] == NONE ? time : times[slot];
            place = places[slot] == NONE ? place : places[slot];
            long difference = timeline.time(slot) - time;
            long age = difference < 0 ? Long.MAX_VALUE : difference;
            places[slot] = age >= leastAge && age <= greatestAge ? place : NONE;
        }
    }

    /** A stored run that lies within one slot is not decoded: only its last time counts. */
    private void addRun(int key, Vector time, int from, int to, int size) {
        boolean ascending =
                time instanceof PackedVector packed && packed.packing().ascending();
        if (ascending) {
            int slot = timeline.slotAt(key, time.getLong(from));
            long last = time.getLong(to - 1);
            if (slot == NONE || last <= timeline.time(slot)) {
                for (int row = to - 1; row >= from && time.getLong(row) == last; row--) {
                    propose(row, last, slot);
                }
                return;
            }
        }
        long[] at = time.longs(size).values();
        if (ascending || Timeline.ascends(at, from, to)) {
            merge(key, at, from, to);
            return;
        }
        for (int row = from; row < to; row++) {
            propose(row, at[row], timeline.slotAt(key, at[row]));
        }
    }

    /** Of an ascending run, only the rows at the last time in each slot count. */
    private void merge(int key, long[] at, int from, int to) {
        int end = timeline.slotsOf(key, at, from, to, slotOfRow);
        int first = count;
        int next = first;
        for (int row = from; row < end - 1; row++) {
            rows[next] = row;
            next += (slotOfRow[row] - slotOfRow[row + 1]) >>> 31;
        }
        if (end > from) {
            rows[next++] = end - 1;
        }
        count = next;
        for (int i = first; i < next; i++) {
            int row = rows[i];
            slots[i] = slotOfRow[row];
            proposedTimes[i] = at[row];
            for (int tied = row - 1; tied >= from && at[tied] == at[row]; tied--) {
                propose(tied, at[row], slotOfRow[row]);
            }
        }
    }

    private void propose(int row, long time, int slot) {
        if (slot != NONE) {
            rows[count] = row;
            proposedTimes[count] = time;
            slots[count++] = slot;
        }
    }

    /** Gives each slot the best of what is proposed for it, and leaves in {@code rows} those that won for a while. */
    private void keepLatest(long[] proposedSequences) {
        int firstPlace = held.size();
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int slot = slots[i];
            long time = proposedTimes[i];
            long sequence = proposedSequences[i];
            if (places[slot] == NONE || time > times[slot] || (time == times[slot] && sequence > sequences[slot])) {
                places[slot] = firstPlace + kept;
                times[slot] = time;
                sequences[slot] = sequence;
                rows[kept++] = rows[i];
            }
        }
        count = kept;
    }

    private void hold(Batch values) {
        if (count > 0) {
            held.append(values.gather(rows, count, buffers));
        }
        if (held.size() > 2 * places.length + Batch.MAX_ROWS) {
            dropReplaced();
        }
    }

    private void dropReplaced() {
        int[] live = new int[places.length];
        int size = 0;
        for (int slot = 0; slot < places.length; slot++) {
            if (places[slot] != NONE) {
                live[size] = places[slot];
                places[slot] = size++;
            }
        }
        Batch kept = held.build().gather(live, size, VectorBuffer.forColumns(types.size()));
        held = new BatchBuilder(types);
        held.append(kept);
    }
}
