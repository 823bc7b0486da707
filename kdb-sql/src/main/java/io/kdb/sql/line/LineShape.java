package io.kdb.sql.line;

import io.kdb.sql.file.cell.ByteCodes;
import io.kdb.sql.file.cell.Words;
import java.util.Arrays;
import java.util.List;

/**
 * The fast way through a line that differs from an earlier one only in its values, as a feed's lines do. It compares the
 * text between the values, and reads each value as it finds its end:
 *
 * <pre>
 * trades,symbol=AAPL price=504.9,size=100i 1789034400000000
 * --------------    -------     ------   --                -
 * </pre>
 *
 * It takes only plain values and reports no error. Whatever it declines is left to {@link LineScanner}.
 */
final class LineShape {
    static final int DECLINED = -1;

    /** Any 19 digits are less than 2^64, so too many for a long show as a negative number. */
    private static final int LONG_DIGITS = 19;

    /** Numbers this short and the powers of ten are exact doubles, so one division rounds correctly. */
    private static final int DOUBLE_DIGITS = 15;

    private static final long[] POWERS_OF_TEN = new long[DOUBLE_DIGITS + 1];

    static {
        Arrays.setAll(POWERS_OF_TEN, exponent -> Math.powExact(10L, exponent));
    }

    /**
     * Where a line has a value, less any suffix.
     *
     * @param unit what an integer or a time is multiplied by
     */
    record Place(LineColumn column, int start, int end, long unit) {
        static Place of(LineColumn column, byte[] bytes, int start, int end, long plainUnit) {
            long ownUnit = column.kind() == ValueKind.TIME ? LineValues.unitOf(bytes[end - 1]) : 0;
            boolean hasSuffix = ownUnit != 0 || column.kind() == ValueKind.INTEGER;
            return new Place(column, start, hasSuffix ? end - 1 : end, ownUnit == 0 ? plainUnit : ownUnit);
        }
    }

    private final TableLines table;
    private final Slot[] slots;
    private final Filler ending;

    /** The digits that have been read of the current number. */
    private long digits;

    /** The shape of a line that has been parsed, and has no string. */
    LineShape(TableLines table, byte[] bytes, int start, int end, List<Place> places) {
        this.table = table;
        slots = new Slot[places.size()];
        int at = start;
        for (int i = 0; i < slots.length; i++) {
            Place place = places.get(i);
            slots[i] = new Slot(new Filler(bytes, at, place.start), place, bytes[place.end] != 'u');
            at = place.end;
        }
        ending = new Filler(bytes, at, end);
    }

    /** Returns where the next line starts, or {@link #DECLINED}. The text must have a line feed to stop at. */
    int read(byte[] bytes, int from) {
        int at = from;
        for (Slot slot : slots) {
            if (!slot.before.isAt(bytes, at)) {
                return DECLINED;
            }
            at += slot.before.length;
            at = switch (slot.kind) {
                case TAG, BOOLEAN, STRING -> word(bytes, at, slot);
                case FLOAT -> decimal(bytes, at, slot);
                case INTEGER, TIME -> integer(bytes, at, slot);
            };
            if (at == DECLINED) {
                return DECLINED;
            }
        }
        return ending.isAt(bytes, at) ? at + ending.length : DECLINED;
    }

    /** Adds the line that was read last. */
    void addRow(long line) {
        int row = table.addRow(line);
        for (Slot slot : slots) {
            slot.column.set(row, slot.value);
        }
    }

    /** A word that has been seen before. One with an escape stops short, at a backslash that no filler starts with. */
    private static int word(byte[] bytes, int from, Slot slot) {
        int end = from;
        long stops;
        do {
            stops = LineScanner.stops(Words.read(bytes, end));
            end += Long.numberOfTrailingZeros(stops) >>> 3;
        } while (stops == 0);
        slot.value = end == from ? ByteCodes.ABSENT : slot.words.get(bytes, from, end);
        return slot.value == ByteCodes.ABSENT ? DECLINED : end;
    }

    private int integer(byte[] bytes, int from, Slot slot) {
        int first = slot.isSigned && bytes[from] == '-' ? from + 1 : from;
        digits = 0;
        int end = moreDigits(bytes, first);
        if (end == first || end - first > LONG_DIGITS || digits < 0 || digits > slot.most) {
            return DECLINED;
        }
        slot.value = (first == from ? digits : -digits) * slot.unit;
        return end;
    }

    private int decimal(byte[] bytes, int from, Slot slot) {
        int first = bytes[from] == '-' ? from + 1 : from;
        digits = 0;
        int point = moreDigits(bytes, first);
        int end = bytes[point] == '.' ? moreDigits(bytes, point + 1) : point;
        int decimals = Math.max(0, end - point - 1);
        if (point == first || point - first + decimals > DOUBLE_DIGITS) {
            return DECLINED;
        }
        double size = (double) digits / (double) POWERS_OF_TEN[decimals];
        slot.value = Double.doubleToRawLongBits(first == from ? size : -size);
        return end;
    }

    /** Adds digits to the number, eight at a time, and returns where they end. */
    private int moreDigits(byte[] bytes, int from) {
        long number = digits;
        int at = from;
        int count;
        do {
            long word = Words.read(bytes, at) ^ (Words.ONES * '0');
            count = Long.numberOfTrailingZeros(Words.aboveNine(word)) >>> 3;
            if (count > 0) {
                number = number * POWERS_OF_TEN[count] + Words.toNumber(word << (Long.SIZE - Byte.SIZE * count));
                at += count;
            }
        } while (count == Long.BYTES);
        digits = number;
        return at;
    }

    private static final class Slot {
        final Filler before;
        final LineColumn column;
        final ValueKind kind;
        final ByteCodes words;
        final long unit;
        final long most;
        final boolean isSigned;
        long value;

        Slot(Filler before, Place place, boolean isSigned) {
            this.before = before;
            this.isSigned = isSigned;
            column = place.column;
            kind = column.kind();
            words = kind == ValueKind.BOOLEAN
                    ? LineValues.BOOLEANS
                    : column.tags().spellings();
            unit = place.unit;
            most = Long.MAX_VALUE / unit;
        }
    }

    /** The text between two values, as words. */
    private static final class Filler {
        final int length;
        private final long[] whole;
        private final long last;
        private final long lastMask;

        Filler(byte[] bytes, int from, int to) {
            length = to - from;
            whole = new long[(length - 1) / Long.BYTES];
            Arrays.setAll(whole, i -> Words.read(bytes, from + i * Long.BYTES));
            lastMask = -1L >>> (Byte.SIZE * Math.floorMod(-length, Long.BYTES));
            last = Words.read(bytes, from + whole.length * Long.BYTES) & lastMask;
        }

        boolean isAt(byte[] bytes, int from) {
            int i = 0;
            while (i < whole.length) {
                if (Words.read(bytes, from + i * Long.BYTES) != whole[i++]) {
                    return false;
                }
            }
            return (Words.read(bytes, from + i * Long.BYTES) & lastMask) == last;
        }
    }
}
