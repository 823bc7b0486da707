package io.kdb.store.format;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Builds the bytes of a record or a small file, little-endian. {@link Decoder} reads them. */
public final class Encoder {
    static final int NULL_TEXT = -1;

    private ByteBuffer bytes = ByteBuffer.allocate(512).order(ByteOrder.LITTLE_ENDIAN);

    /** The buffer to write to, with at least the given room. */
    public ByteBuffer room(long size) {
        if (bytes.remaining() < size) {
            int capacity = Math.toIntExact(bytes.position() + size + bytes.capacity());
            bytes = ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN).put(bytes.flip());
        }
        return bytes;
    }

    public Encoder putByte(int value) {
        room(Byte.BYTES).put((byte) value);
        return this;
    }

    public Encoder putInt(int value) {
        room(Integer.BYTES).putInt(value);
        return this;
    }

    public Encoder putLong(long value) {
        room(Long.BYTES).putLong(value);
        return this;
    }

    /**
     * A length and UTF-8. Text with surrogates goes as UTF-16 after a length below -1, because UTF-8 would make two
     * symbols with unpaired ones equal, and so shift every later code.
     */
    public Encoder putText(@Nullable String text) {
        if (text == null) {
            return putInt(NULL_TEXT);
        }
        if (hasSurrogate(text)) {
            putInt(NULL_TEXT - text.length());
            text.chars().forEach(unit -> room(Character.BYTES).putChar((char) unit));
        } else {
            byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
            putInt(utf8.length).room(utf8.length).put(utf8);
        }
        return this;
    }

    /** A length and the remaining bytes of a buffer, which are not consumed. */
    public Encoder putBytes(ByteBuffer content) {
        putInt(content.remaining()).room(content.remaining()).put(content.duplicate());
        return this;
    }

    /** A count, then whatever the writer puts for each item. */
    public <T> Encoder putList(Collection<T> items, Consumer<T> writer) {
        putInt(items.size());
        items.forEach(writer);
        return this;
    }

    public Encoder putMap(Map<String, String> map) {
        return putList(
                new TreeMap<>(map).entrySet(), entry -> putText(entry.getKey()).putText(entry.getValue()));
    }

    /** What has been put so far. */
    public ByteBuffer bytes() {
        return bytes.slice(0, bytes.position());
    }

    private static boolean hasSurrogate(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return true;
            }
        }
        return false;
    }
}
