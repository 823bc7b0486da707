package io.kdb.sql.aggregate;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.store.column.DataType;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Combines texts or decimals two at a time. */
final class ObjectFold implements Accumulator {
    private final BinaryOperator<Object> combine;
    private @Nullable Object[] results = {};
    private long objectBytes;

    private ObjectFold(BinaryOperator<Object> combine) {
        this.combine = combine;
    }

    static ObjectFold extreme(boolean greatest) {
        return new ObjectFold(greatest ? BinaryOperator.maxBy(Values::compare) : BinaryOperator.minBy(Values::compare));
    }

    static ObjectFold decimalSum() {
        return new ObjectFold((left, right) -> checkedSum(((BigDecimal) left).add((BigDecimal) right)));
    }

    static BigDecimal checkedSum(BigDecimal sum) {
        if (sum.precision() > DataType.MAX_DECIMAL_PRECISION) {
            throw new SqlException(
                    SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
                    "the sum is out of range for a DECIMAL of " + DataType.MAX_DECIMAL_PRECISION + " digits");
        }
        return sum;
    }

    @Override
    public void resize(int groups) {
        results = Arrays.copyOf(results, groups);
    }

    @Override
    public void add(Grouping grouping, Vector[] arguments) {
        FlatVector values = arguments[0].flat(grouping.size());
        int[] groups = grouping.groups();
        for (int row = 0; row < grouping.size(); row++) {
            Object value = values.get(row);
            if (value != null) {
                Object before = results[groups[row]];
                Object after = before == null ? value : combine.apply(before, value);
                results[groups[row]] = after;
                objectBytes += Values.heapBytes(after) - Values.heapBytes(before);
            }
        }
    }

    @Override
    public FlatVector result(int groups) {
        return new ObjectVector(results);
    }

    @Override
    public long bytes() {
        return (long) Integer.BYTES * results.length + objectBytes;
    }
}
