package io.kdb.sql.aggregate;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.store.format.Decoder;
import io.kdb.store.format.Encoder;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** A {@link Sketch} as a STRING: a tag, the version, a colon, and the Base64 of its bytes followed by their CRC-32. */
enum SketchText {
    DISTINCT("hll", "approx_count_distinct_state"),
    PERCENTILE("hdr", "approx_percentile_state");

    private static final int VERSION = 1;
    private static final int MOST_SHOWN = 24;

    private final String tag;
    private final String maker;
    private final String prefix;

    SketchText(String tag, String maker) {
        this.tag = tag;
        this.maker = maker;
        prefix = tag + VERSION + ":";
    }

    /** The sketch of no values is NULL. */
    static @Nullable String write(Sketch<?> sketch) {
        if (sketch.isEmpty()) {
            return null;
        }
        Encoder out = new Encoder();
        sketch.store(out);
        out.putInt(checksum(out.bytes()));
        return sketch.format().prefix
                + StandardCharsets.US_ASCII.decode(Base64.getEncoder().encode(out.bytes()));
    }

    /** Adds the values of a text to a sketch of this format. */
    void read(String text, Sketch<?> into) {
        if (!text.startsWith(prefix)) {
            throw refusal(text, whatIs(text));
        }
        try {
            ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(text.substring(prefix.length())))
                    .order(ByteOrder.LITTLE_ENDIAN);
            int size = bytes.limit() - Integer.BYTES;
            if (bytes.getInt(size) != checksum(bytes.slice(0, size))) {
                throw new IllegalArgumentException("wrong checksum");
            }
            into.addStored(new Decoder(bytes.slice(0, size)));
        } catch (IllegalArgumentException | IndexOutOfBoundsException | BufferUnderflowException e) {
            throw refusal(text, "is damaged or cut short").causedBy(e);
        }
    }

    private String whatIs(String text) {
        if (text.matches("(?s)" + tag + "\\d+:.*")) {
            return "has a version that this release cannot read";
        }
        return Arrays.stream(values())
                .filter(other -> text.startsWith(other.prefix))
                .map(other -> "is from " + other.maker + "()")
                .findFirst()
                .orElse("is not one");
    }

    private SqlException refusal(String text, String fault) {
        String shown = text.length() > MOST_SHOWN ? text.substring(0, MOST_SHOWN) + "..." : text;
        return new SqlException(
                SqlState.INVALID_PARAMETER_VALUE,
                "expected a sketch from " + maker + "(), but '" + shown + "' " + fault);
    }

    private static int checksum(ByteBuffer bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return (int) crc.getValue();
    }
}
