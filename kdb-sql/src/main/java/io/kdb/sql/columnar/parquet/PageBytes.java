package io.kdb.sql.columnar.parquet;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** The bytes of one page before they are compressed, and the encodings that Parquet defines for them. */
final class PageBytes {
    /** Values are bit-packed in groups of this many. */
    private static final int GROUP = 8;

    private static final int LEAST_RUN = 16;
    private static final int DELTA_BLOCK = 128;
    private static final int MINIBLOCK = 32;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private ByteBuffer bytes = ByteBuffer.allocate(1 << 10).order(ByteOrder.LITTLE_ENDIAN);
    private final long[] block = new long[DELTA_BLOCK];

    /** The bits that an unsigned number needs. */
    static int widthOf(long value) {
        return Long.SIZE - Long.numberOfLeadingZeros(value);
    }

    byte[] toArray() {
        return Arrays.copyOf(bytes.array(), size());
    }

    int size() {
        return bytes.position();
    }

    void clear() {
        bytes.clear();
    }

    /** The lowest bytes of a number. */
    void putNumber(long value, int length) {
        room(Long.BYTES).putLong(size(), value).position(size() + length);
    }

    void put(byte[] value) {
        room(value.length).put(value);
    }

    /** Bit-packs unsigned values, lowest bit first, and fills the last byte up. */
    void putPacked(long[] values, int from, int to, int width) {
        byte[] out = room((int) ((long) (to - from) * width / Byte.SIZE) + Long.BYTES)
                .array();
        int at = size();
        long word = 0;
        int used = 0;
        for (int i = from; i < to; i++) {
            word |= values[i] << used;
            used += width;
            if (used >= Long.SIZE) {
                WORDS.set(out, at, word);
                at += Long.BYTES;
                used -= Long.SIZE;
                word = used == 0 ? 0 : values[i] >>> (width - used);
            }
        }
        WORDS.set(out, at, word);
        bytes.position(at + Math.ceilDiv(used, Byte.SIZE));
    }

    /** Repetition or definition levels: their length, and then runs. */
    void putLevels(int[] levels, int from, int to, int greatest) {
        int start = size();
        putNumber(0, Integer.BYTES);
        putRuns(levels, from, to, widthOf(greatest));
        bytes.putInt(start, size() - start - Integer.BYTES);
    }

    /** The RLE/bit-packing hybrid: long runs of one value, with packed groups between them. */
    void putRuns(int[] values, int from, int to, int width) {
        int written = from;
        for (int at = from; at < to; ) {
            int end = at + 1;
            while (end < to && values[end] == values[at]) {
                end++;
            }
            if (end - at < LEAST_RUN) {
                at += GROUP;
            } else {
                putGroups(values, written, at, width);
                putVarint((long) (end - at) << 1);
                putNumber(values[at], Math.ceilDiv(width, Byte.SIZE));
                at = end;
                written = end;
            }
        }
        putGroups(values, written, to, width);
    }

    /**
     * DELTA_BINARY_PACKED.
     *
     * @param bits 32 or 64: differences wrap around at the width of the column's type
     */
    void putDeltas(long[] values, int from, int to, int bits) {
        putVarint(DELTA_BLOCK);
        putVarint(DELTA_BLOCK / MINIBLOCK);
        putVarint(to - from);
        putSigned(from < to ? values[from] : 0);
        int unused = Long.SIZE - bits;
        for (int start = from + 1; start < to; start += DELTA_BLOCK) {
            int count = Math.min(DELTA_BLOCK, to - start);
            long least = Long.MAX_VALUE;
            for (int i = 0; i < count; i++) {
                block[i] = (values[start + i] - values[start + i - 1]) << unused >> unused;
                least = Math.min(least, block[i]);
            }
            Arrays.fill(block, count, DELTA_BLOCK, least);
            putDeltaBlock(count, least);
        }
    }

    private void putDeltaBlock(int count, long least) {
        putSigned(least);
        int widthsAt = size();
        putNumber(0, DELTA_BLOCK / MINIBLOCK);
        for (int start = 0; start < count; start += MINIBLOCK) {
            long allBits = 0;
            for (int i = start; i < start + MINIBLOCK; i++) {
                block[i] -= least;
                allBits |= block[i];
            }
            bytes.put(widthsAt + start / MINIBLOCK, (byte) widthOf(allBits));
            putPacked(block, start, start + MINIBLOCK, widthOf(allBits));
        }
    }

    private void putGroups(int[] values, int from, int to, int width) {
        if (from < to) {
            putVarint((long) Math.ceilDiv(to - from, GROUP) << 1 | 1);
        }
        for (int start = from; start < to; start += block.length) {
            int count = Math.min(block.length, to - start);
            for (int i = 0; i < count; i++) {
                block[i] = values[start + i];
            }
            Arrays.fill(block, count, block.length, 0);
            putPacked(block, 0, Math.ceilDiv(count, GROUP) * GROUP, width);
        }
    }

    private void putSigned(long value) {
        putVarint(value << 1 ^ value >> (Long.SIZE - 1));
    }

    private void putVarint(long value) {
        long rest = value;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            putNumber(rest | 0x80, 1);
        }
        putNumber(rest, 1);
    }

    private ByteBuffer room(int more) {
        if (more > bytes.remaining()) {
            int capacity = Math.max(Math.addExact(size(), more), 2 * bytes.capacity());
            bytes = ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN).put(bytes.flip());
        }
        return bytes;
    }
}
