package io.kdb.store.column;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Texts of one stored block, still as their UTF-8. A string is made only for a row that someone asks for; a search or a
 * test for equality needs none.
 *
 * <p>The bytes are held as the characters of one Latin-1 string, for the platform's fast searches in those.
 */
public final class TextVector implements Vector {
    private final String bytes;
    private final boolean isAscii;

    // The bytes of a row are from its start up to its end. No row starts before the one that it follows.
    private final int[] starts;
    private final int[] ends;

    private final boolean @Nullable [] nulls;
    private final int size;
    private final VectorBuffer buffer;
    private @Nullable ObjectVector decoded;

    private TextVector(String bytes, boolean isAscii, boolean @Nullable [] nulls, int size, VectorBuffer buffer) {
        this.bytes = bytes;
        this.isAscii = isAscii;
        this.nulls = nulls;
        this.size = size;
        this.buffer = buffer;
        starts = buffer.codes(size);
        ends = buffer.offsets(size);
    }

    /** The texts that lie back to back in {@code utf8}. Row {@code i} ends before its byte {@code ends[i] - origin}. */
    public static TextVector of(
            byte[] utf8, long origin, long[] ends, boolean @Nullable [] nulls, int size, VectorBuffer buffer) {
        int length = (int) (ends[size - 1] - origin);
        String whole = new String(utf8, 0, length, StandardCharsets.UTF_8);
        boolean isAscii = whole.length() == length;
        String bytes = isAscii ? whole : new String(utf8, 0, length, StandardCharsets.ISO_8859_1);
        TextVector texts = new TextVector(bytes, isAscii, nulls, size, buffer);
        for (int row = 0; row < size; row++) {
            texts.ends[row] = (int) (ends[row] - origin);
        }
        texts.starts[0] = 0;
        System.arraycopy(texts.ends, 0, texts.starts, 1, size - 1);
        return texts;
    }

    /** A text in the form of {@link #bytes}. */
    public static String bytesOf(String text) {
        return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    }

    /** The UTF-8 of all rows, a character for each byte. */
    public String bytes() {
        return bytes;
    }

    public int start(int row) {
        return starts[row];
    }

    public int end(int row) {
        return ends[row];
    }

    public boolean @Nullable [] nulls() {
        return nulls;
    }

    @Override
    public boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    @Override
    public @Nullable Object get(int row) {
        if (decoded != null) {
            return decoded.get(row);
        }
        if (isNull(row)) {
            return null;
        }
        String own = bytes.substring(starts[row], ends[row]);
        return isAscii ? own : new String(own.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
    }

    @Override
    public FlatVector flat(int rows) {
        if (decoded == null) {
            @Nullable Object[] values = buffer.objects(size);
            for (int row = 0; row < size; row++) {
                values[row] = get(row);
            }
            decoded = new ObjectVector(values);
        }
        return decoded;
    }

    @Override
    public Vector gather(int[] rows, int count, VectorBuffer into) {
        if (decoded != null || !isRising(rows, count)) {
            return flat(size).gather(rows, count, into);
        }
        TextVector chosen = new TextVector(bytes, isAscii, into.gatherNulls(nulls, rows, count), count, into);
        for (int i = 0; i < count; i++) {
            chosen.starts[i] = starts[rows[i]];
            chosen.ends[i] = ends[rows[i]];
        }
        return chosen;
    }

    private static boolean isRising(int[] rows, int count) {
        for (int i = 1; i < count; i++) {
            if (rows[i] <= rows[i - 1]) {
                return false;
            }
        }
        return true;
    }
}
