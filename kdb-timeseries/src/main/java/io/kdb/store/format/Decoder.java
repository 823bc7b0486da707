package io.kdb.store.format;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads what an {@link Encoder} built. It fails on any other bytes, and never allocates more than they could fill. */
public final class Decoder {
    private final ByteBuffer bytes;

    public Decoder(ByteBuffer bytes) {
        this.bytes = bytes.slice().order(ByteOrder.LITTLE_ENDIAN);
    }

    public boolean hasMore() {
        return bytes.hasRemaining();
    }

    /** The buffer being read. */
    ByteBuffer buffer() {
        return bytes;
    }

    public byte getByte() {
        return bytes.get();
    }

    public int getInt() {
        return bytes.getInt();
    }

    public long getLong() {
        return bytes.getLong();
    }

    public String getText() {
        return Objects.requireNonNull(getTextOrNull());
    }

    public @Nullable String getTextOrNull() {
        int length = bytes.getInt();
        if (length == Encoder.NULL_TEXT) {
            return null;
        }
        if (length < 0) {
            return take(Math.multiplyExact(Encoder.NULL_TEXT - length, Character.BYTES))
                    .asCharBuffer()
                    .toString();
        }
        byte[] utf8 = new byte[count(length)];
        bytes.get(utf8);
        return new String(utf8, StandardCharsets.UTF_8);
    }

    /** What {@link Encoder#putBytes} put. It is not copied. */
    public ByteBuffer getBytes() {
        return take(getInt());
    }

    public <T> List<T> getList(Supplier<T> reader) {
        List<T> items = new ArrayList<>();
        for (int left = getInt(); left > 0; left--) {
            items.add(reader.get());
        }
        return items;
    }

    public Map<String, String> getMap() {
        Map<String, String> map = new TreeMap<>();
        for (int left = getInt(); left > 0; left--) {
            map.put(getText(), getText());
        }
        return map;
    }

    /** Returns a number of items that are to follow, each of at least a byte. */
    int count(int items) {
        if (items < 0 || items > bytes.remaining()) {
            throw new IllegalArgumentException(items + " items do not fit in " + bytes.remaining() + " bytes");
        }
        return items;
    }

    /** The next bytes, as a buffer of their own. */
    ByteBuffer take(int size) {
        ByteBuffer taken = bytes.slice(bytes.position(), size).order(ByteOrder.LITTLE_ENDIAN);
        bytes.position(bytes.position() + size);
        return taken;
    }
}
