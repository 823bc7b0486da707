package io.kdb.sql.file.cell;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Text eight bytes at a time, in a long whose lowest byte is the first. It spares loops that branch on each byte. */
public final class Words {
    public static final long ONES = 0x0101010101010101L;
    static final long HIGH_BITS = 0x8080808080808080L;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Words() {}

    /** The eight bytes from {@code at} on, with zeros for those past the end of the array. */
    public static long read(byte[] bytes, int at) {
        return at <= bytes.length - Long.BYTES ? readWhole(bytes, at) : readLast(bytes, at);
    }

    private static long readLast(byte[] bytes, int at) {
        long word = 0;
        for (int i = bytes.length - 1; i >= at; i--) {
            word = word << Byte.SIZE | Byte.toUnsignedLong(bytes[i]);
        }
        return word;
    }

    /** The eight bytes from {@code at} on, which are all in the array. A loop of these has no branch to slow it. */
    public static long readWhole(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    /** Eight bits, set for the bytes of a word that equal one of three ASCII characters. */
    public static long matches(long word, byte first, byte second, byte third) {
        long low = word & ~HIGH_BITS;
        // Adding 127 to seven bits carries into the eighth unless they are all zero.
        long differs = ((low ^ (ONES * first)) + ~HIGH_BITS)
                & ((low ^ (ONES * second)) + ~HIGH_BITS)
                & ((low ^ (ONES * third)) + ~HIGH_BITS);
        return ((~(differs | word) & HIGH_BITS) * 0x0002040810204081L) >>> 56;
    }

    /** How many bytes of a word are an ASCII character. */
    public static int count(long word, char character) {
        long differs = ((word & ~HIGH_BITS) ^ (ONES * character)) + ~HIGH_BITS;
        return Long.bitCount(~(differs | word) & HIGH_BITS);
    }

    /** The high bit of the first byte that is less than an ASCII character. The bits above it mean nothing. */
    public static long firstBelow(long word, int character) {
        return (word - ONES * character) & ~word & HIGH_BITS;
    }

    /** The high bit of the first byte that is a character. The bits above it mean nothing. */
    public static long first(long word, char character) {
        return firstBelow(word ^ (ONES * character), 1);
    }

    /** The high bits of the bytes that are more than 9. */
    public static long aboveNine(long word) {
        return (((word & ~HIGH_BITS) + ONES * (0x7F - 9)) | word) & HIGH_BITS;
    }

    /** The number whose eight digits are the bytes of a word, each from 0 to 9. */
    public static long toNumber(long digits) {
        long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
    }
}
