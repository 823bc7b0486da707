package io.kdb.sql.file;

import io.kdb.sql.budget.Allowance;
import io.kdb.sql.file.cell.Words;
import java.util.Arrays;

/** Lists where a chunk has its line breaks and one other character, so that parsing can skip what lies between. */
final class Marks {
    private final byte wanted;
    private int[] positions = new int[1024];

    Marks(byte wanted) {
        this.wanted = wanted;
    }

    /** The positions of CR, LF and the wanted byte in ascending order, and then {@code length}. The array is reused. */
    int[] find(byte[] bytes, int length) {
        int count = 0;
        for (int block = 0; block < length; block += Long.SIZE) {
            if (count + Long.SIZE >= positions.length) {
                grow();
            }
            int[] into = positions;
            for (long bits = marksOf(bytes, block, length); bits != 0; bits &= bits - 1) {
                into[count++] = block + Long.numberOfTrailingZeros(bits);
            }
        }
        positions[count] = length;
        return positions;
    }

    /** Only a very long row has more marks than a chunk has bytes. Both its chunker and its tokenizer list them. */
    private void grow() {
        if (positions.length > Chunker.CHUNK_BYTES) {
            Allowance.current().hold(Marks.class, 2L * 2 * Integer.BYTES * positions.length);
        }
        positions = Arrays.copyOf(positions, 2 * positions.length);
    }

    /** One bit for each of 64 bytes. */
    private long marksOf(byte[] bytes, int block, int length) {
        if (length - block >= Long.SIZE) {
            return markBlock(bytes, block);
        }
        return markBlock(Arrays.copyOfRange(bytes, block, block + Long.SIZE), 0) & ((1L << (length - block)) - 1);
    }

    private long markBlock(byte[] bytes, int block) {
        long bits = 0;
        for (int offset = 0; offset < Long.SIZE; offset += Long.BYTES) {
            bits |= Words.matches(Words.readWhole(bytes, block + offset), wanted, (byte) '\n', (byte) '\r') << offset;
        }
        return bits;
    }
}
