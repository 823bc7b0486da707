package io.kdb.store.segment;

import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Packing;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Turns blocks of values of any type into integers, and writes them as {@link BlockHeader} lays them out. */
final class BlockEncoder {
    private static final int NO_SCALE = -1;
    private static final byte[] NO_BYTES = {};

    private final SegmentOutput out;
    private final long[] integers;
    private final long[] nullMarks;

    BlockEncoder(SegmentOutput out, int maxRows) {
        this.out = out;
        integers = new long[maxRows];
        nullMarks = new long[maxRows];
    }

    /** Writes the first {@code count} rows of a vector, whose values it may overwrite. */
    BlockHeader write(FlatVector block, int count, DataType type, Packer.Goal goal) {
        if (type.kind() == DataType.Kind.SYMBOL) {
            int[] codes = ((SymbolVector) block).codes();
            for (int row = 0; row < count; row++) {
                integers[row] = codes[row];
            }
            return pack(integers, count, Encoding.CODES, 0, 0, goal);
        }
        int nulls = writeNullMarks(block, count);
        if (nulls == count) {
            Arrays.fill(integers, 0, count, 0);
            return pack(integers, count, Encoding.INTEGERS, 0, nulls, goal);
        }
        return switch (type.form()) {
            case LONG ->
                pack(fillNulls(block.longs(count).values(), count, nulls), count, Encoding.INTEGERS, 0, nulls, goal);
            case DOUBLE -> writeDoubles(block.doubles(count), count, nulls);
            case TEXT -> writeText(block, count, nulls);
            case OBJECT -> writeDecimals(block, count, type.scale(), nulls);
        };
    }

    private int writeNullMarks(FlatVector block, int count) {
        if ((block instanceof LongVector longs && longs.nulls() == null)
                || (block instanceof DoubleVector doubles && doubles.nulls() == null)) {
            return 0;
        }
        int nulls = 0;
        for (int row = 0; row < count; row++) {
            int mark = block.isNull(row) ? 1 : 0;
            nullMarks[row] = mark;
            nulls += mark;
        }
        if (nulls > 0 && nulls < count) {
            out.putBits(nullMarks, count, 1);
        }
        return nulls;
    }

    /** Gives each NULL row the value before it, or the first value if there is none before. */
    private long[] fillNulls(long[] values, int count, int nulls) {
        if (nulls > 0) {
            int source = 0;
            while (nullMarks[source] != 0) {
                source++;
            }
            for (int row = 0; row < count; row++) {
                source = nullMarks[row] == 0 ? row : source;
                values[row] = values[source];
            }
        }
        return values;
    }

    private BlockHeader writeDoubles(DoubleVector block, int count, int nulls) {
        double[] values = block.values();
        for (int row = 0; nulls > 0 && row < count; row++) {
            values[row] = block.isNull(row) ? 0 : values[row];
        }
        int scale = scaleToIntegers(values, count);
        if (scale != NO_SCALE) {
            return pack(
                    fillNulls(integers, count, nulls), count, Encoding.SCALED_DOUBLES, scale, nulls, Packer.Goal.SPEED);
        }
        for (int row = 0; row < count; row++) {
            long bits = Double.doubleToRawLongBits(values[row]);
            integers[row] = bits < 0 ? bits ^ Long.MAX_VALUE : bits;
        }
        return pack(fillNulls(integers, count, nulls), count, Encoding.RAW_DOUBLES, 0, nulls, Packer.Goal.SIZE);
    }

    /** The least scale at which every value comes back bit for bit. It leaves the scaled values in the integers. */
    private int scaleToIntegers(double[] values, int count) {
        // The row that spoiled one scale is tried first at the next, so a scale that is too small costs little.
        int hardest = 0;
        for (int scale = 0; scale <= Encoding.MAX_DOUBLE_SCALE; scale++) {
            double power = Encoding.powerOfTen(scale);
            if (scaleOne(values, hardest, power)) {
                int row = 0;
                while (row < count && scaleOne(values, row, power)) {
                    row++;
                }
                if (row == count) {
                    return scale;
                }
                hardest = row;
            }
        }
        return NO_SCALE;
    }

    private boolean scaleOne(double[] values, int row, double power) {
        // Adding zero turns -0.0 into the 0.0 that an integer would give back.
        double scaled = Math.rint(values[row] * power) + 0.0;
        integers[row] = (long) scaled;
        return Math.abs(scaled) < Values.EXACT_IN_DOUBLE
                && Double.doubleToRawLongBits(scaled / power) == Double.doubleToRawLongBits(values[row]);
    }

    private BlockHeader writeText(FlatVector block, int count, int nulls) {
        byte[][] bytes = new byte[count][];
        Arrays.setAll(
                bytes, row -> block.get(row) instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : NO_BYTES);
        return writeBytes(bytes, Encoding.TEXT, 0, nulls);
    }

    private BlockHeader writeDecimals(FlatVector block, int count, int scale, int nulls) {
        BigInteger[] digits = new BigInteger[count];
        boolean fitLongs = true;
        for (int row = 0; row < count; row++) {
            BigDecimal value = (BigDecimal) block.get(row);
            digits[row] =
                    value == null ? BigInteger.ZERO : value.setScale(scale).unscaledValue();
            fitLongs &= digits[row].bitLength() < Long.SIZE;
            integers[row] = digits[row].longValue();
        }
        if (fitLongs) {
            return pack(fillNulls(integers, count, nulls), count, Encoding.DECIMALS, scale, nulls, Packer.Goal.SIZE);
        }
        byte[][] bytes = Arrays.stream(digits).map(BigInteger::toByteArray).toArray(byte[][]::new);
        return writeBytes(bytes, Encoding.WIDE_DECIMALS, scale, nulls);
    }

    private BlockHeader writeBytes(byte[][] rows, Encoding encoding, int scale, int nulls) {
        long end = 0;
        for (int row = 0; row < rows.length; row++) {
            end += rows[row].length;
            integers[row] = end;
        }
        BlockHeader header = pack(integers, rows.length, encoding, scale, nulls, Packer.Goal.SIZE);
        for (byte[] row : rows) {
            out.putBytes(row);
        }
        return header;
    }

    private BlockHeader pack(long[] values, int count, Encoding encoding, int scale, int nulls, Packer.Goal goal) {
        Packing packing = Packer.pack(values, count, goal);
        BlockHeader header = new BlockHeader(out.position(), encoding, scale, nulls, packing);
        out.putBits(values, count, packing.width());
        return header;
    }
}
