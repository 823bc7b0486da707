package io.kdb.store.column;

import java.lang.foreign.MemorySegment;

/** The offsets of {@code width} bits, from the row {@code first} on, of the narrow block that starts at {@code position}. */
record PackedOffsets(MemorySegment file, long position, int width, int first) {
    int get(int index) {
        return (int) Packing.offsetAt(file, position, first + index, width);
    }

    /** The byte in which the first offset starts. */
    long firstByte() {
        return position + (first * width) / Byte.SIZE;
    }

    /** The bit of that byte at which it starts. */
    int firstBit() {
        return (first * width) % Byte.SIZE;
    }
}
