package io.kdb.sql.aggregate;

import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Values;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.agrona.collections.Long2LongCounterMap;
import org.jspecify.annotations.Nullable;

/** How often each value is in a frame, and from that the number or the sum of the distinct ones. */
final class SlidingDistinct implements SlidingState {
    private static final int ENTRY_BYTES = 64;

    private final Long2LongCounterMap numbers = new Long2LongCounterMap(0);
    private final Map<Object, Integer> objects;
    private final ExactSum sum = new ExactSum();
    private final @Nullable DataType sumType;
    private long objectBytes;

    /** Without a type for the sum, the result is the count. */
    SlidingDistinct(DataType valueType, @Nullable DataType sumType) {
        // Intervals may compare as the same without being equal objects.
        objects = valueType.equals(DataType.INTERVAL) ? new TreeMap<>(Values::compare) : new HashMap<>();
        this.sumType = sumType;
    }

    @Override
    public void add(FlatVector[] arguments, int row) {
        change(arguments[0], row, 1);
    }

    @Override
    public void remove(FlatVector[] arguments, int row, int end) {
        change(arguments[0], row, -1);
    }

    @Override
    public @Nullable Object result() {
        long count = (long) numbers.size() + objects.size();
        if (sumType == null) {
            return count;
        }
        if (count == 0) {
            return null;
        }
        return switch (sumType.form()) {
            case LONG -> sum.integer();
            case DOUBLE -> sum.real();
            case TEXT, OBJECT -> ObjectFold.checkedSum(sum.decimal());
        };
    }

    @Override
    public long bytes() {
        return 2L * Long.BYTES * numbers.capacity() + objectBytes;
    }

    private void change(FlatVector values, int row, int sign) {
        if (values.isNull(row)) {
            return;
        }
        long times = switch (values) {
            case LongVector longs -> numbers.addAndGet(longs.values()[row], sign);
            case DoubleVector doubles -> numbers.addAndGet(Values.orderedBits(doubles.values()[row]), sign);
            default -> changeObject(Objects.requireNonNull(values.get(row)), sign);
        };
        if (sumType != null && isFirstOrLast(times, sign)) {
            sum.change(Objects.requireNonNull(values.get(row)), sign);
        }
    }

    private int changeObject(Object value, int sign) {
        int times = objects.merge(value, sign, Integer::sum);
        if (times == 0) {
            objects.remove(value);
        }
        objectBytes += isFirstOrLast(times, sign) ? sign * (ENTRY_BYTES + Values.heapBytes(value)) : 0;
        return times;
    }

    private static boolean isFirstOrLast(long times, int sign) {
        return times == (sign > 0 ? 1 : 0);
    }
}
