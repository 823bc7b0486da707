package io.kdb.store.segment;

import io.kdb.store.io.Disk;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;

/** Buffers the little-endian bytes of a new file, and sums them section by section. */
final class SegmentOutput {
    private static final int BUFFER_BYTES = 64 * 1024;

    private final Disk.Output file;
    private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final CRC32C checksum = new CRC32C();
    /** How much of the buffer is in a checksum already. */
    private int summed;

    SegmentOutput(Disk.Output file) {
        this.file = file;
    }

    long position() {
        return file.position() + buffer.position();
    }

    void putInt(int value) {
        room(Integer.BYTES).putInt(value);
    }

    void putLong(long value) {
        room(Long.BYTES).putLong(value);
    }

    /** Writes only the lowest bytes of a value. */
    void putLow(long value, int bytes) {
        int start = room(Long.BYTES).position();
        buffer.putLong(value).position(start + bytes);
    }

    void putBytes(byte[] bytes) {
        for (int done = 0; done < bytes.length; done += BUFFER_BYTES) {
            int count = Math.min(BUFFER_BYTES, bytes.length - done);
            room(count).put(bytes, done, count);
        }
    }

    /** Writes at most a block of values back to back, {@code width} bits each, and fills up the last byte. */
    void putBits(long[] values, int count, int width) {
        if (width == 0) {
            return;
        }
        room((count + 1) * Long.BYTES);
        long word = 0;
        int used = 0;
        for (int i = 0; i < count; i++) {
            word |= values[i] << used;
            used += width;
            if (used >= Long.SIZE) {
                buffer.putLong(word);
                used -= Long.SIZE;
                word = used == 0 ? 0 : values[i] >>> (width - used);
            }
        }
        putLow(word, Math.ceilDiv(used, Byte.SIZE));
    }

    /** The checksum of all that was written since the last call. */
    int endSection() {
        sum();
        int value = (int) checksum.getValue();
        checksum.reset();
        return value;
    }

    void flush() {
        sum();
        file.write(buffer.flip());
        buffer.clear();
        summed = 0;
    }

    private ByteBuffer room(int bytes) {
        if (buffer.remaining() < bytes) {
            flush();
        }
        return buffer;
    }

    private void sum() {
        checksum.update(buffer.array(), summed, buffer.position() - summed);
        summed = buffer.position();
    }
}
