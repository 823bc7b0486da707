package io.kdb.sql.file;

import io.kdb.sql.file.cell.Words;
import java.util.Arrays;

/** Lists where a chunk has its line breaks and one other character, so that parsing can skip what lies between. */
final class Marks {
    private final byte wanted;
    private byte[] flags = {};
    private int[] positions = new int[1024];

    Marks(byte wanted) {
        this.wanted = wanted;
    }

    /** The positions of CR, LF and the wanted byte in ascending order, and then {@code length}. The array is reused. */
    int[] find(byte[] bytes, int length) {
        flag(bytes, length);
        int count = 0;
        for (int block = 0; block < length; block += Long.SIZE) {
            if (count + Long.SIZE >= positions.length) {
                positions = Arrays.copyOf(positions, 2 * positions.length);
            }
            int[] into = positions;
            for (long bits = markBlock(block, length); bits != 0; bits &= bits - 1) {
                into[count++] = block + Long.numberOfTrailingZeros(bits);
            }
        }
        positions[count] = length;
        return positions;
    }

    /** Sets the high bit of each byte's flag if it is one of the three. The compiler vectorizes this loop by itself. */
    private void flag(byte[] bytes, int length) {
        if (flags.length < length) {
            flags = new byte[bytes.length];
        }
        byte[] into = flags;
        byte other = wanted;
        for (int i = 0; i < length; i++) {
            byte character = bytes[i];
            // Taking one from seven bits borrows from the eighth only if they are all zero.
            into[i] = (byte)
                    ((((character ^ other) - 1) | ((character ^ '\n') - 1) | ((character ^ '\r') - 1)) & ~character);
        }
    }

    /** One bit for each of 64 bytes. */
    private long markBlock(int block, int length) {
        long bits = 0;
        for (int offset = 0; offset < Long.SIZE; offset += Long.BYTES) {
            bits |= Words.highBits(Words.read(flags, block + offset)) << offset;
        }
        return length - block >= Long.SIZE ? bits : bits & ((1L << (length - block)) - 1);
    }
}
