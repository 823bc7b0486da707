package io.kdb.sql.aggregate;

import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Values;
import io.kdb.store.format.Decoder;
import io.kdb.store.format.Encoder;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/** All numbers of a group, without NULL: integers as they are, and doubles as their {@link Values#orderedBits}. */
final class Sample implements Summary<Sample>, Ranked {
    private static final int EMPTY_BYTES = 48;
    private static final int SHORT_RANGE = 32;

    private long[] words = {};
    private int size;

    @Override
    public void add(FlatVector[] arguments, int from, int to) {
        reserve(to - from);
        FlatVector values = arguments[0];
        for (int row = from; row < to; row++) {
            if (values instanceof DoubleVector doubles) {
                words[size] = Values.orderedBits(doubles.values()[row]);
            } else {
                words[size] = ((LongVector) values).values()[row];
            }
            size += values.isNull(row) ? 0 : 1;
        }
    }

    @Override
    public void merge(Sample other) {
        reserve(other.size);
        System.arraycopy(other.words, 0, words, size, other.size);
        size += other.size;
    }

    @Override
    public int size() {
        return size;
    }

    void forEach(LongConsumer action) {
        Arrays.stream(words, 0, size).forEach(action);
    }

    /** Quickselect, which sorts what is left if its pivots keep failing. */
    @Override
    public long select(int index) {
        int low = 0;
        int high = size - 1;
        for (int rounds = 0; high - low > SHORT_RANGE && rounds < Long.SIZE; rounds++) {
            int split = partition(low, high);
            if (index <= split) {
                high = split;
            } else {
                low = split + 1;
            }
        }
        Arrays.sort(words, low, high + 1);
        return words[index];
    }

    @Override
    public void write(Supplier<Encoder> entries) {
        forEach(word -> entries.get().putLong(word));
    }

    @Override
    public void readEntry(Decoder in) {
        add(in.getLong());
    }

    void add(long word) {
        reserve(1);
        words[size++] = word;
    }

    @Override
    public long heapBytes() {
        return EMPTY_BYTES + (long) Long.BYTES * words.length;
    }

    /** Hoare's partition: no word up to the returned index is above any that follows it. */
    private int partition(int low, int high) {
        long pivot = words[(low + high) >>> 1];
        for (int left = low, right = high; ; left++, right--) {
            while (words[left] < pivot) {
                left++;
            }
            while (words[right] > pivot) {
                right--;
            }
            if (left >= right) {
                return right;
            }
            long swapped = words[left];
            words[left] = words[right];
            words[right] = swapped;
        }
    }

    private void reserve(int more) {
        if (more > words.length - size) {
            words = Arrays.copyOf(words, Math.max(Math.addExact(size, more), size + (size >> 1)));
        }
    }
}
