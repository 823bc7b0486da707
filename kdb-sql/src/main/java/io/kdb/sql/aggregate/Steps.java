package io.kdb.sql.aggregate;

import io.kdb.store.format.Decoder;
import io.kdb.store.format.Encoder;
import java.util.function.LongConsumer;

/** Sorted numbers in few bytes: each is its distance from the one before, seven bits to a byte, the lowest first. */
final class Steps {
    private static final int BITS = 7;
    private static final int MORE = 1 << BITS;

    private Steps() {}

    static void write(long[] sorted, Encoder out) {
        long last = 0;
        for (long number : sorted) {
            put(number - last, out);
            last = number;
        }
    }

    /** Reads to the end. */
    static void read(Decoder in, LongConsumer numbers) {
        long number = 0;
        while (in.hasMore()) {
            number += get(in);
            numbers.accept(number);
        }
    }

    static void put(long unsigned, Encoder out) {
        long rest = unsigned;
        for (; rest >>> BITS != 0; rest >>>= BITS) {
            out.putByte((int) rest | MORE);
        }
        out.putByte((int) rest);
    }

    static long get(Decoder in) {
        long unsigned = 0;
        for (int shift = 0; ; shift += BITS) {
            byte part = in.getByte();
            unsigned |= (long) (part & (MORE - 1)) << shift;
            if (part >= 0) {
                return unsigned;
            }
        }
    }
}
