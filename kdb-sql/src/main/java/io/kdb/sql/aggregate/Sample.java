package io.kdb.sql.aggregate;

import io.kdb.sql.budget.Allowance;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Values;
import io.kdb.store.format.Decoder;
import io.kdb.store.format.Encoder;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All numbers of a group, without NULL: integers as they are, and doubles as their {@link Values#orderedBits}. They are
 * listed, or counted while few of them are distinct, as is usual for prices and sizes.
 */
final class Sample implements Summary<Sample>, Ranked {
    private static final int EMPTY_BYTES = 64;

    /** Counting starts if each value comes this often on average, and ends if it is half as often. */
    private static final int REPEATS = 8;

    /** A list is first tried for that at this length, and then whenever it has become four times as long. */
    private static final int FIRST_TRY = 1 << 13;

    /** A try gives up at this many distinct values. */
    private static final int MOST_TRIED = 1 << 17;

    private long[] list = {};
    private @Nullable WordTable tally;
    private long size;
    private long nextTry = FIRST_TRY;

    @Override
    public void add(FlatVector[] arguments, int from, int to) {
        FlatVector values = arguments[0];
        reserve(to - from);
        for (int row = from; row < to; row++) {
            if (!values.isNull(row)) {
                put(
                        values instanceof DoubleVector doubles
                                ? Values.orderedBits(doubles.values()[row])
                                : ((LongVector) values).values()[row]);
            }
        }
        review();
    }

    void add(long word) {
        reserve(1);
        put(word);
        review();
    }

    @Override
    public void merge(Sample other) {
        if (tally == null && other.tally != null && other.size > size) {
            count(Integer.MAX_VALUE);
        }
        if (tally != null && other.tally != null) {
            tally.addAll(other.tally);
            size += other.size;
        } else {
            reserve(other.size);
            other.forEach(this::put);
        }
        review();
    }

    @Override
    public long size() {
        return size;
    }

    void forEach(LongConsumer action) {
        if (tally == null) {
            for (int i = 0; i < size; i++) {
                action.accept(list[i]);
            }
        } else {
            tally.forEach((word, count) -> {
                for (long i = 0; i < count; i++) {
                    action.accept(word);
                }
            });
        }
    }

    @Override
    public long select(long index) {
        if (tally == null) {
            return NthWord.select(list, null, (int) size, index);
        }
        LongBuffer words = LongBuffer.allocate(tally.size());
        LongBuffer counts = LongBuffer.allocate(tally.size());
        tally.forEach((word, count) -> {
            words.put(word);
            counts.put(count);
        });
        return NthWord.select(words.array(), counts.array(), tally.size(), index);
    }

    @Override
    public void write(Supplier<Encoder> entries) {
        forEach(word -> entries.get().putLong(word));
    }

    @Override
    public void readEntry(Decoder in) {
        add(in.getLong());
    }

    @Override
    public long heapBytes() {
        return EMPTY_BYTES + (tally == null ? (long) Long.BYTES * list.length : tally.bytes());
    }

    private void put(long word) {
        if (tally == null) {
            list[(int) size] = word;
        } else {
            tally.add(word, 1);
        }
        size++;
    }

    /** Changes to the other form if that has become the better one. */
    private void review() {
        if (tally == null && size >= nextTry) {
            nextTry = 4 * size;
            count(Math.min(MOST_TRIED, size / REPEATS));
        } else if (tally != null && tally.size() > 2 * size / REPEATS) {
            LongBuffer all = LongBuffer.allocate(Math.toIntExact(size));
            forEach(all::put);
            list = all.array();
            tally = null;
            nextTry = 4 * size;
        }
    }

    /** Turns the list into counts, unless it has more than so many distinct values. */
    private void count(long mostDistinct) {
        WordTable counts = new WordTable(true);
        for (int i = 0; i < size && counts.size() <= mostDistinct; i++) {
            counts.add(list[i], 1);
        }
        if (counts.size() <= mostDistinct) {
            tally = counts;
            list = new long[0];
        }
    }

    private void reserve(long more) {
        if (tally == null && more > list.length - size) {
            int capacity = Math.toIntExact(size + Math.max(more, size >> 1));
            Allowance.current().requireRoom((long) Long.BYTES * capacity);
            list = Arrays.copyOf(list, capacity);
        }
    }
}
