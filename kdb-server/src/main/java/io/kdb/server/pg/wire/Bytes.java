package io.kdb.server.pg.wire;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing array of bytes, to which numbers are added in network order or as decimal digits. */
public final class Bytes {
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final int FIRST_BYTES = 1 << 12;
    private static final int KEPT_BYTES = 1 << 18;
    private static final int LONG_DIGITS = 19;

    private byte[] array = new byte[FIRST_BYTES];
    private int size;

    public int size() {
        return size;
    }

    /** The bytes, valid until more are added. */
    public byte[] array() {
        return array;
    }

    public void truncate(int newSize) {
        size = newSize;
    }

    /** Forgets the bytes, and the room that an unusually large value took. */
    public void clear() {
        size = 0;
        if (array.length > KEPT_BYTES) {
            array = new byte[FIRST_BYTES];
        }
    }

    public Bytes int8(int value) {
        reserve(Byte.BYTES);
        array[size++] = (byte) value;
        return this;
    }

    public Bytes int16(int value) {
        return int8(value >> Byte.SIZE).int8(value);
    }

    public Bytes int32(int value) {
        reserve(Integer.BYTES);
        INT.set(array, size, value);
        size += Integer.BYTES;
        return this;
    }

    public Bytes int64(long value) {
        reserve(Long.BYTES);
        LONG.set(array, size, value);
        size += Long.BYTES;
        return this;
    }

    /** Leaves room for a length, and returns the mark at which what it measures begins. */
    public int openLength() {
        return int32(0).size;
    }

    /** Fills in the number of bytes since a mark, plus {@code extra}. */
    public void closeLength(int mark, int extra) {
        INT.set(array, mark - Integer.BYTES, size - mark + extra);
    }

    public Bytes add(byte[] bytes) {
        return add(bytes, 0, bytes.length);
    }

    public Bytes add(byte[] bytes, int from, int to) {
        reserve(to - from);
        System.arraycopy(bytes, from, array, size, to - from);
        size += to - from;
        return this;
    }

    /** A text in UTF-8. */
    public Bytes text(String text) {
        int length = text.length();
        reserve(length);
        for (int i = 0; i < length; i++) {
            char c = text.charAt(i);
            if (c >= 0x80) {
                return add(text.getBytes(StandardCharsets.UTF_8));
            }
            array[size + i] = (byte) c;
        }
        size += length;
        return this;
    }

    /** A text that ends with a zero byte, and so cannot hold one. */
    public Bytes string(String text) {
        return text(text.replace('\0', ' ')).int8(0);
    }

    public Bytes decimal(long value) {
        if (value < 0) {
            return value == Long.MIN_VALUE
                    ? text(Long.toString(value))
                    : int8('-').decimal(-value);
        }
        int count = 1;
        for (long power = 10; count < LONG_DIGITS && power <= value; power *= 10) {
            count++;
        }
        return digits(value, count);
    }

    /** The last {@code count} digits of a number that is not negative, with zeros in front if it has fewer. */
    public Bytes digits(long value, int count) {
        reserve(count);
        long rest = value;
        for (int at = size + count - 1; at >= size; at--) {
            array[at] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
        size += count;
        return this;
    }

    /** A point and {@code count} decimals, less the zeros at their end. Nothing for 0. */
    public Bytes fraction(long value, int count) {
        if (value != 0) {
            int8('.').digits(value, count);
            while (array[size - 1] == '0') {
                size--;
            }
        }
        return this;
    }

    private void reserve(int length) {
        if (length > array.length - size) {
            array = Arrays.copyOf(array, Math.max(Math.addExact(size, length), 2 * array.length));
        }
    }
}
