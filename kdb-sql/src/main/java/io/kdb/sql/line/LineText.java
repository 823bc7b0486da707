package io.kdb.sql.line;

import static io.kdb.sql.line.LineErrors.malformed;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;

/** The texts in a line, less their escapes. A backslash that escapes nothing stands for itself. */
final class LineText {
    private static final String ESCAPED_IN_WORDS = ", =\\\r\n";
    private static final String ESCAPED_IN_STRINGS = "\"\\\r\n";
    private static final int MAX_NAME_LENGTH = 255;
    private static final int EXCERPT_BYTES = 40;
    private static final char REPLACEMENT = 0xFFFD;

    private LineText() {}

    /** The name of a table or a column. */
    static String name(byte[] bytes, int from, int to) {
        String name = tag(bytes, from, to);
        if (name.length() > MAX_NAME_LENGTH) {
            throw malformed(
                    "the name " + excerpt(bytes, from, to) + " is longer than " + MAX_NAME_LENGTH + " characters");
        }
        for (int i = 0; i < name.length(); i++) {
            if (Character.isISOControl(name.charAt(i)) || Character.getType(name.charAt(i)) == Character.FORMAT) {
                throw malformed("the name %s has the invisible character U+%04X"
                        .formatted(excerpt(bytes, from, to), (int) name.charAt(i)));
            }
        }
        return name;
    }

    static String tag(byte[] bytes, int from, int to) {
        return unescape(bytes, from, to, ESCAPED_IN_WORDS);
    }

    /** What is between a string's quotes. */
    static String string(byte[] bytes, int from, int to) {
        return unescape(bytes, from, to, ESCAPED_IN_STRINGS);
    }

    /** The start of some bytes, in quotes, for a message. */
    static String excerpt(byte[] bytes, int from, int to) {
        String text = new String(bytes, from, Math.min(to - from, EXCERPT_BYTES), UTF_8);
        return "'" + text + (to - from > EXCERPT_BYTES ? "...'" : "'");
    }

    private static String unescape(byte[] bytes, int from, int to, String escaped) {
        String text = decode(bytes, from, to);
        if (text.indexOf('\\') < 0) {
            return text;
        }
        byte[] plain = Arrays.copyOfRange(bytes, from, to);
        int length = 0;
        for (int at = from; at < to; at++) {
            if (bytes[at] == '\\' && at + 1 < to && escaped.indexOf(bytes[at + 1]) >= 0) {
                at++;
            }
            plain[length++] = bytes[at];
        }
        return new String(plain, 0, length, UTF_8);
    }

    private static String decode(byte[] bytes, int from, int to) {
        String text = new String(bytes, from, to - from, UTF_8);
        if (text.indexOf(REPLACEMENT) >= 0) {
            try {
                UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, from, to - from));
            } catch (CharacterCodingException e) {
                throw malformed(excerpt(bytes, from, to) + " is not valid UTF-8")
                        .causedBy(e);
            }
        }
        return text;
    }
}
