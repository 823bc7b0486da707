package io.kdb.store.segment;

import io.kdb.store.column.DataType;
import io.kdb.store.column.Packing;
import io.kdb.store.column.Values;
import io.kdb.store.schema.KeyFilter;
import io.kdb.store.schema.ValueRange;

/**
 * Where one block of one column lies, and how to read it. The block itself is
 *
 * <pre>
 * NULL marks      a bit for each row; only if some rows are NULL and some are not
 * offsets         see {@link Packing}; a NULL row repeats a neighbour's value, so it widens nothing
 * bytes           only for text and wide decimals
 * </pre>
 *
 * @param position where the offsets start
 * @param nulls how many rows are NULL; always 0 for {@link Encoding#CODES}, which have a code for NULL
 */
record BlockHeader(long position, Encoding encoding, int scale, int nulls, Packing packing) {
    static final int FIELDS = 9;
    static final int MAX = 7;

    private static final int POSITION = 0;
    /** From the lowest bit: width (7 bits), ascending (1), encoding (3), scale. */
    private static final int FORM = 1;

    private static final int NULLS = 2;
    private static final int BASE_BELOW_MIN = 3;
    private static final int STEP = 4;
    private static final int SLOPE = 5;
    private static final int MIN = 6;
    private static final int OFFSET_SUM = 8;

    private static final int WIDTH_MASK = 0x7F;
    private static final int ASCENDING = 0x80;
    private static final int ENCODING_SHIFT = 8;
    private static final int ENCODING_MASK = 0x7;
    private static final int SCALE_SHIFT = 11;

    static BlockHeader read(RecordTable headers, int block, int rows) {
        int form = headers.getInt(block, FORM);
        long min = headers.get(block, MIN);
        Packing packing = new Packing(
                rows,
                form & WIDTH_MASK,
                min - headers.get(block, BASE_BELOW_MIN),
                headers.get(block, STEP),
                headers.get(block, SLOPE),
                min,
                headers.get(block, MAX),
                headers.get(block, OFFSET_SUM),
                (form & ASCENDING) != 0);
        Encoding encoding = Encoding.of((form >> ENCODING_SHIFT) & ENCODING_MASK);
        return new BlockHeader(
                headers.get(block, POSITION), encoding, form >> SCALE_SHIFT, headers.getInt(block, NULLS), packing);
    }

    void addTo(RecordTable.Builder headers) {
        long[] fields = new long[FIELDS];
        fields[POSITION] = position;
        fields[FORM] = packing.width()
                | (packing.ascending() ? ASCENDING : 0)
                | (encoding.code << ENCODING_SHIFT)
                | (scale << SCALE_SHIFT);
        fields[NULLS] = nulls;
        fields[BASE_BELOW_MIN] = packing.min() - packing.base();
        fields[STEP] = packing.step();
        fields[SLOPE] = packing.slope();
        fields[MIN] = packing.min();
        fields[MAX] = packing.max();
        fields[OFFSET_SUM] = packing.offsetSum();
        headers.add(fields);
    }

    /** Whether a writer could have made this header, for a block within some bytes of the file. */
    boolean isSound(long from, long to) {
        boolean hasBytes = encoding == Encoding.TEXT || encoding == Encoding.WIDE_DECIMALS;
        int greatestScale =
                encoding == Encoding.SCALED_DOUBLES ? Encoding.MAX_DOUBLE_SCALE : DataType.MAX_DECIMAL_PRECISION;
        return Packer.couldMake(packing)
                && nulls >= 0
                && nulls <= (encoding == Encoding.CODES ? 0 : packing.rows())
                && scale >= 0
                && scale <= greatestScale
                && position >= from
                && position <= to
                && (nulls == 0 || isAllNull() || nullMarksPosition() >= from)
                && (packing.min() >= 0 || !(hasBytes || encoding == Encoding.CODES))
                && (hasBytes ? packing.max() : 0) <= to - bytesPosition();
    }

    boolean isAllNull() {
        return nulls == packing.rows();
    }

    long nullMarksPosition() {
        return position - Math.ceilDiv(packing.rows(), Byte.SIZE);
    }

    long bytesPosition() {
        return position + Math.ceilDiv(packing.rows() * packing.width(), Byte.SIZE);
    }

    /** False only if no value of the block is within the range. */
    boolean mayHold(ValueRange range) {
        if (isAllNull()) {
            return false;
        }
        return switch (encoding) {
            case INTEGERS, CODES -> packing.min() <= range.high() && packing.max() >= range.low();
            case SCALED_DOUBLES -> {
                double divisor = Encoding.powerOfTen(scale);
                yield overlaps((double) packing.min() / divisor, (double) packing.max() / divisor, range);
            }
            case RAW_DOUBLES -> {
                // A NaN with its sign set has the least bits, yet SQL orders it above everything.
                double min = Values.fromOrderedBits(packing.min());
                yield Double.isNaN(min) || overlaps(min, Values.fromOrderedBits(packing.max()), range);
            }
            case DECIMALS, WIDE_DECIMALS, TEXT -> true;
        };
    }

    /** False only if no value of the block is one of the keys. */
    boolean mayHold(KeyFilter keys) {
        if (nulls > 0 || (encoding != Encoding.INTEGERS && encoding != Encoding.CODES)) {
            return true;
        }
        int first = keys.firstAtLeast(packing.min());
        return first < keys.values().length && keys.values()[first] <= packing.max();
    }

    private static boolean overlaps(double min, double max, ValueRange range) {
        return Values.orderedBits(min) <= range.high() && Values.orderedBits(max) >= range.low();
    }
}
