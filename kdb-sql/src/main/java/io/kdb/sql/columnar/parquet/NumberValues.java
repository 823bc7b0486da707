package io.kdb.sql.columnar.parquet;

import io.kdb.sql.columnar.Times;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Booleans, integers, times, dates and doubles.
 *
 * @param words the entries; a double is its bits, so that NaN and the two zeros stay as they are
 */
record NumberValues(Type type, long[] words, int entries, int @Nullable [] ids) implements ChunkValues {
    /** 2^64 divided by the golden ratio. */
    private static final long SPREADER = 0x9E3779B97F4A7C15L;

    static NumberValues of(Field field, FlatVector values, int count) {
        Type type = field.physicalType();
        NumberValues each = new NumberValues(type, wordsOf(field, values, count), count, null);
        boolean mayRepeat = type != Type.BOOLEAN && !field.leaf().equals(DataType.TIMESTAMP);
        return mayRepeat && count > 0 ? each.withDictionaryIfSmall() : each;
    }

    private static long[] wordsOf(Field field, FlatVector values, int count) {
        DataType.Kind kind = field.leaf().kind();
        if (values instanceof LongVector longs && kind != DataType.Kind.TIMESTAMP && kind != DataType.Kind.DATE) {
            return longs.values();
        }
        long[] words = new long[count];
        if (values instanceof DoubleVector doubles) {
            for (int i = 0; i < count; i++) {
                words[i] = Double.doubleToRawLongBits(doubles.getDouble(i));
            }
        } else {
            for (int i = 0; i < count; i++) {
                words[i] = kind == DataType.Kind.DATE
                        ? Times.convertDate(values.getLong(i), field.name())
                        : field.times().convert(values.getLong(i), field.name());
            }
        }
        return words;
    }

    /** The table has open addressing, and each slot holds an id plus one. */
    private NumberValues withDictionaryIfSmall() {
        long[] distinct = new long[ChunkValues.mostEntries(entries)];
        int bits = PageBytes.widthOf(distinct.length) + 1;
        int[] slots = new int[1 << bits];
        int[] found = new int[entries];
        int count = 0;
        for (int i = 0; i < entries; i++) {
            long word = words[i];
            int slot = (int) (((word ^ (word >>> Integer.SIZE)) * SPREADER) >>> (Long.SIZE - bits));
            while (slots[slot] != 0 && distinct[slots[slot] - 1] != word) {
                slot = (slot + 1) & (slots.length - 1);
            }
            if (slots[slot] == 0) {
                if (count == distinct.length) {
                    return this;
                }
                distinct[count++] = word;
                slots[slot] = count;
            }
            found[i] = slots[slot] - 1;
        }
        return new NumberValues(type, distinct, count, found);
    }

    @Override
    public void writePlain(int from, int to, PageBytes page) {
        if (type == Type.BOOLEAN) {
            page.putPacked(words, from, to, 1);
            return;
        }
        for (int i = from; i < to; i++) {
            page.putNumber(words[i], bytes());
        }
    }

    @Override
    public Encoding write(int from, int to, PageBytes page) {
        if (type == Type.BOOLEAN || type == Type.DOUBLE || from == to) {
            return ChunkValues.super.write(from, to, page);
        }
        page.putDeltas(words, from, to, bytes() * Byte.SIZE);
        return Encoding.DELTA_BINARY_PACKED;
    }

    @Override
    public void setBounds(Statistics statistics) {
        if (type == Type.DOUBLE) {
            setDoubleBounds(statistics);
            return;
        }
        long least = words[0];
        long greatest = words[0];
        for (int i = 1; i < entries; i++) {
            least = Math.min(least, words[i]);
            greatest = Math.max(greatest, words[i]);
        }
        statistics.setMin_value(plain(least)).setMax_value(plain(greatest));
    }

    /** Engines differ on where NaN sorts, so values with one have no bounds. The format wants both zeros inside them. */
    private void setDoubleBounds(Statistics statistics) {
        double least = Double.POSITIVE_INFINITY;
        double greatest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < entries; i++) {
            least = Math.min(least, Double.longBitsToDouble(words[i]));
            greatest = Math.max(greatest, Double.longBitsToDouble(words[i]));
        }
        if (!Double.isNaN(least)) {
            statistics
                    .setMin_value(plain(Double.doubleToRawLongBits(least == 0 ? -0.0 : least)))
                    .setMax_value(plain(Double.doubleToRawLongBits(greatest == 0 ? 0.0 : greatest)));
        }
    }

    private byte[] plain(long word) {
        byte[] bytes = new byte[bytes()];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) (word >> (i * Byte.SIZE));
        }
        return bytes;
    }

    private int bytes() {
        return switch (type) {
            case BOOLEAN -> 1;
            case INT32 -> Integer.BYTES;
            default -> Long.BYTES;
        };
    }
}
