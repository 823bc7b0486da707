package io.kdb.store.column;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/**
 * How a block of integers is packed, and what is known of it without reading it. Row {@code i} holds
 *
 * <pre>base + step * (slope * i + offset[i])</pre>
 *
 * in wrapping arithmetic, where the offsets are unsigned, {@code width} bits each, little-endian and back to back. The
 * step is a common divisor, such as a lot size. The slope follows a rising column, such as time, so that only the
 * scatter around a line takes bits, while any row can still be read on its own.
 *
 * @param width from 0 to 57, or 64
 * @param min the least value of the block
 * @param max the greatest value of the block
 * @param offsetSum the sum of all offsets; it is used only where the block {@link #isNarrow}
 * @param ascending whether no value is less than the one before it
 */
public record Packing(
        int rows, int width, long base, long step, long slope, long min, long max, long offsetSum, boolean ascending) {
    /** Readers load whole words and SIMD vectors, so this many bytes past the last offset must be readable. */
    public static final int PADDING_BYTES = 64;

    /** The widest offset that still fits a signed int. */
    public static final int MAX_NARROW_WIDTH = 31;

    private static final ValueLayout.OfLong WORD = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    /** The integer of one row of the block whose offsets start at {@code position}. */
    public long valueAt(MemorySegment file, long position, int row) {
        return base + step * (slope * row + (width == 0 ? 0 : offsetAt(file, position, row, width)));
    }

    Packing plus(long addend) {
        return new Packing(rows, width, base + addend, step, slope, min + addend, max + addend, offsetSum, ascending);
    }

    static long offsetAt(MemorySegment file, long position, int row, int width) {
        int bit = row * width;
        long mask = width == Long.SIZE ? -1 : (1L << width) - 1;
        return (file.get(WORD, position + (bit >>> 3)) >>> (bit & 7)) & mask;
    }

    /** Whether kernels can compute on the offsets alone: they fit an int, and order as the values do. */
    public boolean isNarrow() {
        return slope == 0 && width <= MAX_NARROW_WIDTH && step > 0 && max - base >= 0;
    }
}
