package io.kdb.sql.fill;

import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.column.VectorBuilder;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** FILL(LINEAR). A gap without a value on both sides stays NULL, and exact numbers are rounded to their type. */
final class Interpolation {
    private final FlatVector known;
    private final DataType type;
    private final Grid grid;
    private final VectorBuffer buffer = new VectorBuffer();

    Interpolation(FlatVector known, DataType type, Grid grid) {
        this.known = known;
        this.type = type;
        this.grid = grid;
    }

    /** The column for the grid's current batch. */
    Vector values(int count) {
        if (known instanceof DoubleVector doubles) {
            return doubles(doubles.values(), count);
        }
        VectorBuilder values = VectorBuilder.of(type);
        for (int i = 0; i < count; i++) {
            if (grid.own[i] != Grid.NONE) {
                values.append(known, grid.own[i], grid.own[i] + 1);
            } else {
                values.appendValue(isBetweenValues(i) ? exact(i) : null);
            }
        }
        return values.build();
    }

    private Vector doubles(double[] values, int count) {
        double[] out = buffer.doubles(count);
        boolean[] nulls = buffer.nulls(count);
        for (int i = 0; i < count; i++) {
            int own = grid.own[i];
            nulls[i] = own == Grid.NONE ? !isBetweenValues(i) : known.isNull(own);
            if (own != Grid.NONE) {
                out[i] = values[own];
            } else if (!nulls[i]) {
                long start = grid.timeOf(grid.before[i]);
                double share = elapsed(start, grid.buckets[i]) / elapsed(start, grid.timeOf(grid.after[i]));
                out[i] = values[grid.before[i]] + (values[grid.after[i]] - values[grid.before[i]]) * share;
            }
        }
        return new DoubleVector(out, Values.marksIfAny(nulls, count));
    }

    /** The weighted mean of the two neighbours, in decimals because a value times nanoseconds overflows a long. */
    private Object exact(int place) {
        BigDecimal time = BigDecimal.valueOf(grid.buckets[place]);
        BigDecimal since = time.subtract(BigDecimal.valueOf(grid.timeOf(grid.before[place])));
        BigDecimal until = BigDecimal.valueOf(grid.timeOf(grid.after[place])).subtract(time);
        BigDecimal mean = decimal(grid.before[place])
                .multiply(until)
                .add(decimal(grid.after[place]).multiply(since))
                .divide(since.add(until), type.scale(), RoundingMode.HALF_UP);
        return type.isInteger() ? Long.valueOf(mean.longValueExact()) : mean;
    }

    private BigDecimal decimal(int row) {
        return known.get(row) instanceof BigDecimal exact ? exact : BigDecimal.valueOf(known.getLong(row));
    }

    private boolean isBetweenValues(int place) {
        return hasValue(grid.before[place]) && hasValue(grid.after[place]);
    }

    private boolean hasValue(int row) {
        return row != Grid.NONE && !known.isNull(row);
    }

    /** Subtracts as longs where that fits, since a double cannot tell the nanoseconds of a time apart. */
    private static double elapsed(long from, long to) {
        return to - from >= 0 ? (double) (to - from) : (double) to - from;
    }
}
