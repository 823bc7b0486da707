package io.kdb.sql.aggregate;

import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Values;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The values of a frame in two heaps that meet at the rank last asked for. A percentile's rank moves by at most one
 * with each row that comes or goes, so a row costs the logarithm of the frame's width.
 *
 * <p>Values live in a ring of slots in the order in which they came, and the heaps hold slots.
 */
final class SlidingRanks implements SlidingState, Ranked {
    private static final int FIRST_SLOTS = 4;
    private static final int SLOT_BYTES = 28;

    private final Function<SlidingRanks, Object> pick;
    private final Heap lower = new Heap(-1);
    private final Heap upper = new Heap(1);
    private long[] words = new long[FIRST_SLOTS];
    private @Nullable Object[] objects = new Object[FIRST_SLOTS];

    /** Where each slot is: its index in the upper heap, or the negative of its index in the lower. */
    private int[] places = new int[FIRST_SLOTS];

    private int oldest;
    private long objectBytes;

    /** The function gives the result of a frame that has values. */
    SlidingRanks(Function<SlidingRanks, Object> pick) {
        this.pick = pick;
    }

    @Override
    public void add(FlatVector[] arguments, int row) {
        FlatVector values = arguments[0];
        if (values.isNull(row)) {
            return;
        }
        if (size() == words.length) {
            grow();
        }
        int slot = (oldest + (int) size()) & (words.length - 1);
        switch (values) {
            case LongVector longs -> words[slot] = longs.values()[row];
            case DoubleVector doubles -> words[slot] = Values.orderedBits(doubles.values()[row]);
            default -> {
                objects[slot] = values.get(row);
                objectBytes += Values.heapBytes(objects[slot]);
            }
        }
        (upper.size == 0 || compare(slot, upper.top()) < 0 ? lower : upper).add(slot);
    }

    @Override
    public void remove(FlatVector[] arguments, int row, int end) {
        if (!arguments[0].isNull(row)) {
            (places[oldest] < 0 ? lower : upper).remove(Math.abs(places[oldest]));
            objectBytes -= Values.heapBytes(objects[oldest]);
            objects[oldest] = null;
            oldest = (oldest + 1) & (words.length - 1);
        }
    }

    @Override
    public @Nullable Object result() {
        return size() == 0 ? null : pick.apply(this);
    }

    @Override
    public long size() {
        return (long) lower.size + upper.size;
    }

    @Override
    public long select(long index) {
        return words[slotAt((int) index)];
    }

    /** Like {@link #select}, for values that are not held as numbers. */
    Object selectObject(long index) {
        return Objects.requireNonNull(objects[slotAt((int) index)]);
    }

    @Override
    public long bytes() {
        return (long) SLOT_BYTES * words.length + objectBytes;
    }

    private int slotAt(int index) {
        while (lower.size > index + 1) {
            upper.add(lower.remove(1));
        }
        while (lower.size < index) {
            lower.add(upper.remove(1));
        }
        return lower.size > index ? lower.top() : upper.top();
    }

    private int compare(int left, int right) {
        Object object = objects[left];
        return object == null
                ? Long.compare(words[left], words[right])
                : Values.compare(object, Objects.requireNonNull(objects[right]));
    }

    /** Doubles the ring. The slots that had wrapped around move to just after its old end. */
    private void grow() {
        int length = words.length;
        words = Arrays.copyOf(words, Math.multiplyExact(2, length));
        objects = Arrays.copyOf(objects, words.length);
        places = Arrays.copyOf(places, words.length);
        for (int slot = 0; slot < oldest; slot++) {
            words[length + slot] = words[slot];
            objects[length + slot] = objects[slot];
            objects[slot] = null;
            (places[slot] < 0 ? lower : upper).put(Math.abs(places[slot]), length + slot);
        }
    }

    /** A binary heap from index 1, whose top is its least value if the sign is 1 and its greatest if it is -1. */
    private final class Heap {
        private final int sign;
        private int[] slots = new int[FIRST_SLOTS];
        private int size;

        Heap(int sign) {
            this.sign = sign;
        }

        int top() {
            return slots[1];
        }

        void add(int slot) {
            if (++size == slots.length) {
                slots = Arrays.copyOf(slots, 2 * size);
            }
            settle(size, slot);
        }

        int remove(int index) {
            int removed = slots[index];
            int last = slots[size--];
            if (index <= size) {
                settle(index, last);
            }
            return removed;
        }

        void put(int index, int slot) {
            slots[index] = slot;
            places[slot] = sign * index;
        }

        /** Moves a gap up or down until the slot fits into it. */
        private void settle(int gap, int slot) {
            int index = gap;
            for (; index > 1 && precedes(slot, slots[index / 2]); index /= 2) {
                put(index, slots[index / 2]);
            }
            while (index >= gap && index <= size / 2) {
                int child = 2 * index;
                child += child < size && precedes(slots[child + 1], slots[child]) ? 1 : 0;
                if (!precedes(slots[child], slot)) {
                    break;
                }
                put(index, slots[child]);
                index = child;
            }
            put(index, slot);
        }

        private boolean precedes(int left, int right) {
            return sign * compare(left, right) < 0;
        }
    }
}
