package io.kdb.sql.aggregate;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Consumer;

/** A set of texts, held as bytes in one array, so that millions of them are no work for the garbage collector. */
@SuppressWarnings("ByteBufferBackingArray")
final class TextSet {
    private static final long MIX = 0x9E3779B97F4A7C15L;
    private static final long HASH_BITS = 0xFFFFFFFF00000000L;

    /** Each text's length and then its UTF-8, in the order in which they came. */
    private ByteBuffer texts = ByteBuffer.allocate(0);

    /** Open addressing, at most half full. A slot is 0, or has a hash in its high half and where its UTF-8 starts in the low. */
    private long[] slots = new long[2];

    private int size;

    int size() {
        return size;
    }

    void add(String text) {
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        long hash = (text.hashCode() * MIX) & HASH_BITS;
        int index = home(hash);
        for (; slots[index] != 0; index = (index + 1) & (slots.length - 1)) {
            if ((slots[index] & HASH_BITS) == hash && isAt((int) slots[index], utf8)) {
                return;
            }
        }
        slots[index] = hash | append(utf8);
        if (2 * ++size > slots.length) {
            grow();
        }
    }

    void forEach(Consumer<? super String> action) {
        int position = 0;
        while (position < texts.position()) {
            int length = texts.getInt(position);
            action.accept(new String(texts.array(), position + Integer.BYTES, length, StandardCharsets.UTF_8));
            position += Integer.BYTES + length;
        }
    }

    long bytes() {
        return texts.capacity() + (long) Long.BYTES * slots.length;
    }

    private int home(long hash) {
        return (int) (hash >>> Long.numberOfLeadingZeros(slots.length - 1L));
    }

    private boolean isAt(int start, byte[] utf8) {
        return Arrays.equals(texts.array(), start, start + texts.getInt(start - Integer.BYTES), utf8, 0, utf8.length);
    }

    private int append(byte[] utf8) {
        long needed = (long) texts.position() + Integer.BYTES + utf8.length;
        if (needed > texts.capacity()) {
            texts = ByteBuffer.allocate(Math.toIntExact(needed + needed / 2)).put(texts.flip());
        }
        return texts.putInt(utf8.length).put(utf8).position() - utf8.length;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        for (long slot : old) {
            if (slot != 0) {
                int index = home(slot);
                while (slots[index] != 0) {
                    index = (index + 1) & (slots.length - 1);
                }
                slots[index] = slot;
            }
        }
    }
}
