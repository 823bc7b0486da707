package io.kdb.store.column;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Unpacks offsets into a vector. Eight offsets take {@code width} whole bytes, so the offsets of every vector lie alike in
 * what is loaded from their first byte.
 *
 * <p>A vector that crosses a call is allocated, so {@code config/jvm.options} has these methods inlined into each kernel.
 * The compiler then also lifts out of the loop all that depends on the starts alone.
 */
final class SimdOffsets {
    static final VectorSpecies<Integer> WIDE =
            IntVector.SPECIES_PREFERRED.length() >= 16 ? IntVector.SPECIES_512 : IntVector.SPECIES_256;
    static final int WIDE_LANES = WIDE.length();
    static final int[] LANE_NUMBERS = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

    private static final int INT_SHIFT = 5;

    private SimdOffsets() {}

    /**
     * Where a kernel begins to {@link #load}. The JVM turns a page that cannot be read into an error only in compiled code
     * that has a scalar load from such memory, even an unused one. Elsewhere it ends the process.
     */
    static long begin(PackedOffsets offsets) {
        long position = offsets.firstByte();
        byte _ = offsets.file().get(ValueLayout.JAVA_BYTE, position);
        return position;
    }

    /** The bit at which each lane's offset starts. */
    static IntVector starts(int width, int firstBit) {
        return IntVector.fromArray(WIDE, LANE_NUMBERS, 0).mul(width).add(firstBit);
    }

    /** The bytes from one vector's offsets to the next one's. */
    static int stride(int width) {
        return width * WIDE_LANES / Byte.SIZE;
    }

    /**
     * Each lane takes the int in which its offset starts and the next, and shifts the two together. Shifts count modulo 32,
     * so an offset that starts with an int takes that one twice.
     */
    static IntVector load(MemorySegment file, long position, IntVector starts, int width) {
        IntVector packed = IntVector.fromMemorySegment(WIDE, file, position, ByteOrder.LITTLE_ENDIAN);
        IntVector words = starts.lanewise(VectorOperators.LSHR, INT_SHIFT);
        IntVector nextWords = starts.add(Integer.SIZE - 1).lanewise(VectorOperators.LSHR, INT_SHIFT);
        IntVector low = words.selectFrom(packed).lanewise(VectorOperators.LSHR, starts);
        IntVector high = nextWords.selectFrom(packed).lanewise(VectorOperators.LSHL, starts.neg());
        return low.or(high).and((1 << width) - 1);
    }

    /** A bit for each lane that is outside {@code [low, high]}. */
    static long outside(IntVector offsets, int low, int high) {
        return offsets.sub(low).compare(VectorOperators.UGT, high - low).toLong();
    }
}
