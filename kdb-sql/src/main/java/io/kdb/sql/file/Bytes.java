package io.kdb.sql.file;

/** The bytes that give delimited text its structure. */
final class Bytes {
    static final byte QUOTE = '"';

    private Bytes() {}

    static boolean isLineBreak(byte character) {
        return character == '\n' || character == '\r';
    }

    /** Whether the byte at {@code at} is the last of a line: an LF, or a CR that no LF follows. */
    static boolean endsLine(byte[] bytes, int at, int length) {
        return bytes[at] == '\n' || (bytes[at] == '\r' && (at + 1 == length || bytes[at + 1] != '\n'));
    }

    /** Whether a byte is padding around a cell. */
    static boolean isBlank(byte character, byte delimiter) {
        return (character == ' ' || character == '\t') && character != delimiter;
    }
}
