package io.kdb.store.column;

import java.util.Arrays;
import org.agrona.BitUtil;
import org.jspecify.annotations.Nullable;

/**
 * The arrays behind one output column, used again for each batch so that they stay in the processor's cache. Each
 * method returns an array of at least the given size, with arbitrary content.
 */
public final class VectorBuffer {
    /** Room past the end of {@link #offsets}, so that a kernel may write whole SIMD vectors. */
    private static final int OVERRUN = 16;

    private static final long[] NO_LONGS = {};
    private static final double[] NO_DOUBLES = {};
    private static final int[] NO_INTS = {};
    private static final boolean[] NO_MARKS = {};
    private static final @Nullable Object[] NO_OBJECTS = {};

    private long[] longs = NO_LONGS;
    private double[] doubles = NO_DOUBLES;
    private int[] codes = NO_INTS;
    private int[] offsets = NO_INTS;
    private boolean[] nulls = NO_MARKS;
    private @Nullable Object[] objects = NO_OBJECTS;

    /** One buffer for each of several columns. */
    public static VectorBuffer[] forColumns(int count) {
        VectorBuffer[] buffers = new VectorBuffer[count];
        Arrays.setAll(buffers, _ -> new VectorBuffer());
        return buffers;
    }

    public long[] longs(int size) {
        if (longs.length < size) {
            longs = new long[capacityFor(size)];
        }
        return longs;
    }

    public double[] doubles(int size) {
        if (doubles.length < size) {
            doubles = new double[capacityFor(size)];
        }
        return doubles;
    }

    public int[] codes(int size) {
        if (codes.length < size) {
            codes = new int[capacityFor(size)];
        }
        return codes;
    }

    public boolean[] nulls(int size) {
        if (nulls.length < size) {
            nulls = new boolean[capacityFor(size)];
        }
        return nulls;
    }

    public @Nullable Object[] objects(int size) {
        if (objects.length < size) {
            objects = new Object[capacityFor(size)];
        }
        return objects;
    }

    int[] offsets(int size) {
        if (offsets.length < size + OVERRUN) {
            offsets = new int[capacityFor(size) + OVERRUN];
        }
        return offsets;
    }

    boolean @Nullable [] gatherNulls(boolean @Nullable [] source, int[] rows, int count) {
        if (source == null) {
            return null;
        }
        boolean[] out = nulls(count);
        for (int i = 0; i < count; i++) {
            out[i] = source[rows[i]];
        }
        return out;
    }

    boolean @Nullable [] sliceNulls(boolean @Nullable [] source, int from, int count) {
        if (source == null) {
            return null;
        }
        boolean[] out = nulls(count);
        System.arraycopy(source, from, out, 0, count);
        return out;
    }

    private static int capacityFor(int size) {
        return size > Batch.MAX_ROWS ? size : BitUtil.findNextPositivePowerOfTwo(size);
    }
}
