package io.kdb.sql.file.cell;

import io.kdb.sql.time.Nanos;

/**
 * The minute of the last time that was read in full. The next rows mostly differ from it only in their seconds, and
 * then nothing else of them needs reading:
 *
 * <pre>
 * 2026-09-10T09:30 :15 .123456 +05:45
 * head             seconds     suffix
 * </pre>
 */
final class KnownMinute {
    static final long OTHER = Long.MIN_VALUE;

    private static final int HEAD_BYTES = 2 * Long.BYTES;
    private static final int SECONDS_BYTES = ":15".length();
    private static final long ZEROS = Words.ONES * '0';
    private static final long NANOS_PER_MINUTE = 60 * Nanos.SECOND;

    private long firstWord;
    private long secondWord;
    private long suffix;
    private long minuteStart = OTHER;
    /** Of the cell that {@link #readSeconds} last took: its bytes after the seconds, and how many they are. */
    private long suffixRead;

    /** Learns from a cell that is a valid time, unless it has another shape. */
    void remember(byte[] bytes, int start, int end, long nanos) {
        long intoMinute = readSeconds(bytes, start, end);
        boolean nearLimit = nanos < Long.MIN_VALUE + 2 * NANOS_PER_MINUTE || nanos > Long.MAX_VALUE - NANOS_PER_MINUTE;
        if (intoMinute != OTHER && bytes[start + HEAD_BYTES - SECONDS_BYTES] == ':' && !nearLimit) {
            firstWord = Words.read(bytes, start);
            secondWord = Words.read(bytes, start + Long.BYTES);
            suffix = suffixRead;
            minuteStart = nanos - intoMinute;
        }
    }

    /** The time of a cell in this minute, or {@link #OTHER}. */
    long read(byte[] bytes, int start, int end) {
        if (minuteStart == OTHER
                || Words.read(bytes, start) != firstWord
                || Words.read(bytes, start + Long.BYTES) != secondWord) {
            return OTHER;
        }
        long intoMinute = readSeconds(bytes, start, end);
        return intoMinute != OTHER && suffixRead == suffix ? minuteStart + intoMinute : OTHER;
    }

    /** The nanoseconds that follow the head, or {@link #OTHER}. */
    private long readSeconds(byte[] bytes, int start, int end) {
        int colon = start + HEAD_BYTES;
        int at = colon + SECONDS_BYTES;
        if (at > end || bytes[colon] != ':') {
            return OTHER;
        }
        int tens = bytes[colon + 1] - '0';
        int ones = bytes[colon + 2] - '0';
        if ((tens | ones | (5 - tens) | (9 - ones)) < 0) {
            return OTHER;
        }
        long nanos = (tens * 10 + ones) * Nanos.SECOND;
        if (at + 1 < end && bytes[at] == '.' && NumberScanner.isDigit(bytes[at + 1])) {
            long word = Words.read(bytes, ++at) ^ ZEROS;
            int digits = Math.min(end - at, Long.numberOfTrailingZeros(Words.aboveNine(word)) / Byte.SIZE);
            nanos += 10 * Words.toNumber(word & (-1L >>> (Long.SIZE - Byte.SIZE * digits)));
            at += digits;
            if (at < end && NumberScanner.isDigit(bytes[at])) {
                nanos += bytes[at++] - '0';
            }
        }
        int length = end - at;
        // After a comma comes a fraction, and no suffix.
        if (length >= Long.BYTES || (length > 0 && bytes[at] == ',')) {
            return OTHER;
        }
        suffixRead = (Words.read(bytes, at) & ((1L << (Byte.SIZE * length)) - 1)) << Byte.SIZE | length;
        return nanos;
    }
}
