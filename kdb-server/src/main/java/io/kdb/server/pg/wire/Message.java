package io.kdb.server.pg.wire;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** The body of a client's message, or a part of one, read from front to back. It is void once the next is read. */
public final class Message {
    private static final char REPLACEMENT = '\uFFFD';

    private final ByteBuffer body;

    public Message(byte[] bytes, int offset, int length) {
        body = ByteBuffer.wrap(bytes, offset, length);
    }

    /** The text of some bytes, which must be UTF-8. */
    public static String decode(byte[] bytes, int offset, int length) {
        String text = new String(bytes, offset, length, StandardCharsets.UTF_8);
        try {
            if (text.indexOf(REPLACEMENT) >= 0) {
                return StandardCharsets.UTF_8
                        .newDecoder()
                        .decode(ByteBuffer.wrap(bytes, offset, length))
                        .toString();
            }
            return text;
        } catch (CharacterCodingException e) {
            throw new SqlException(SqlState.CHARACTER_NOT_IN_REPERTOIRE, "the text is not valid UTF-8").causedBy(e);
        }
    }

    public int remaining() {
        return body.remaining();
    }

    public int int8() {
        return require(Byte.BYTES).get();
    }

    public short int16() {
        return require(Short.BYTES).getShort();
    }

    /** A number of items, from 0 to 65,535. */
    public int count() {
        return Short.toUnsignedInt(int16());
    }

    public int int32() {
        return require(Integer.BYTES).getInt();
    }

    public long int64() {
        return require(Long.BYTES).getLong();
    }

    /** A text that ends with a zero byte. */
    public String string() {
        byte[] bytes = body.array();
        int start = body.position();
        int end = start;
        for (int limit = body.limit(); end < limit && bytes[end] != 0; ) {
            end++;
        }
        require(end - start + 1).position(end + 1);
        return decode(bytes, start, end - start);
    }

    /** All that is left, as text. */
    public String rest() {
        int start = body.position();
        return decode(body.array(), start, body.position(body.limit()).position() - start);
    }

    /** A value that follows its length, or {@code null} for the length -1. */
    public @Nullable Message field() {
        int length = int32();
        if (length == -1) {
            return null;
        }
        int start = require(length).position();
        body.position(start + length);
        return new Message(body.array(), start, length);
    }

    public void end() {
        if (body.hasRemaining()) {
            throw malformed("it has " + body.remaining() + " byte(s) too many");
        }
    }

    public static SqlException malformed(String cause) {
        return new SqlException(SqlState.PROTOCOL_VIOLATION, "malformed message: " + cause);
    }

    private ByteBuffer require(int length) {
        if (length < 0 || length > body.remaining()) {
            throw malformed("it ends in the middle of a field");
        }
        return body;
    }
}
