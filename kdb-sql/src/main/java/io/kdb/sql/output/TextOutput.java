package io.kdb.sql.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.sql.function.ValueText;
import io.kdb.sql.time.Timestamps;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** UTF-8 text that grows in memory until it is moved to a stream. Values look as {@link ValueText} has them. */
public final class TextOutput {
    private static final int WORTH_SENDING_BYTES = 1 << 16;
    private static final int LONGEST_LONG = 20;
    private static final int SHORT_DECIMALS = 6;
    private static final long SHORT_SCALE = 1_000_000;

    /** With six decimals this makes 15 digits, and no two numbers of 15 digits are the same double. */
    private static final double SHORT_BOUND = 1e9;

    private byte[] bytes = new byte[512];
    private int size;

    /** Adds an ASCII character. */
    public TextOutput put(char character) {
        reserve(1);
        bytes[size++] = (byte) character;
        return this;
    }

    public TextOutput put(String text) {
        return put(text.getBytes(UTF_8));
    }

    public TextOutput put(byte[] text) {
        reserve(text.length);
        System.arraycopy(text, 0, bytes, size, text.length);
        size += text.length;
        return this;
    }

    public TextOutput putLong(long value) {
        if (value == Long.MIN_VALUE) {
            return put(Long.toString(value));
        }
        if (value < 0) {
            put('-');
        }
        long magnitude = Math.abs(value);
        int digits = 1;
        for (long bound = 10; digits < LONGEST_LONG - 1 && magnitude >= bound; bound *= 10) {
            digits++;
        }
        putDigits(magnitude, digits);
        return this;
    }

    /** Prices have few decimals, so most doubles are written as two integers, with no search for their digits. */
    void putDouble(double value) {
        double magnitude = Math.abs(value);
        long scaled = (long) (magnitude * SHORT_SCALE + 0.5);
        if (scaled == 0 || magnitude >= SHORT_BOUND || (double) scaled / SHORT_SCALE != magnitude) {
            put(ValueText.format(value));
            return;
        }
        if (value < 0) {
            put('-');
        }
        putLong(scaled / SHORT_SCALE).put('.').putDigits(scaled % SHORT_SCALE, SHORT_DECIMALS);
        while (bytes[size - 1] == '0' && bytes[size - 2] != '.') {
            size--;
        }
    }

    void putTimestamp(long time) {
        reserve(Timestamps.LONGEST_TEXT);
        size = Timestamps.format(time, bytes, size);
    }

    public int size() {
        return size;
    }

    /** Writes the text to a stream, and starts again with none. */
    public void moveTo(OutputStream out) throws IOException {
        int count = size;
        size = 0;
        out.write(bytes, 0, count);
    }

    /** As {@link #moveTo}, once there is enough text to be worth a write. */
    public void spillTo(OutputStream out) throws IOException {
        if (size >= WORTH_SENDING_BYTES) {
            moveTo(out);
        }
    }

    private void putDigits(long number, int count) {
        reserve(count);
        long rest = number;
        for (int at = size + count - 1; at >= size; at--) {
            bytes[at] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
        size += count;
    }

    private void reserve(int count) {
        if (count > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, count), 2 * bytes.length));
        }
    }
}
