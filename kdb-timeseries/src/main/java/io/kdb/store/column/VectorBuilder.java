package io.kdb.store.column;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A column that grows. Rows never change once added, so what {@link #build} returned stays valid while it does. */
public abstract sealed class VectorBuilder {
    private static final int LEAST_CAPACITY = 16;

    int size;

    /** The rows that it is known to be given in all. */
    int expected;

    public static VectorBuilder of(DataType type) {
        return switch (type.form()) {
            case LONG -> new Longs();
            case DOUBLE -> new Doubles();
            case TEXT, OBJECT -> new References();
        };
    }

    public final int size() {
        return size;
    }

    public abstract void append(FlatVector source, int from, int to);

    /** Adds a boxed value {@code count} times. */
    public abstract void repeat(@Nullable Object value, int count);

    public final void appendValue(@Nullable Object value) {
        repeat(value, 1);
    }

    /** Lets go of the first rows, and moves the rest up. What {@link #build} returned before is then void. */
    public abstract void discardFirst(int count);

    /** The rows so far, without a copy. */
    public abstract FlatVector build();

    /** About how much of the heap the rows take. */
    public abstract long bytes();

    final int grown(int more) {
        return Math.max(Math.max(LEAST_CAPACITY, expected), Math.max(Math.addExact(size, more), size + (size >> 1)));
    }

    /** Numbers, whose marks for NULL exist only once there is one. */
    private abstract static sealed class Numbers extends VectorBuilder {
        boolean @Nullable [] nulls;

        abstract int capacity();

        abstract void resize(int capacity);

        final void reserve(int more) {
            if (more > capacity() - size) {
                resize(grown(more));
                nulls = nulls == null ? null : Arrays.copyOf(nulls, capacity());
            }
        }

        final boolean[] nullMarks() {
            if (nulls == null) {
                nulls = new boolean[capacity()];
            }
            return nulls;
        }

        final void copy(Object values, Object into, boolean @Nullable [] sourceNulls, int from, int to) {
            System.arraycopy(values, from, into, size, to - from);
            if (sourceNulls != null) {
                System.arraycopy(sourceNulls, from, nullMarks(), size, to - from);
            }
            size += to - from;
        }

        abstract Object array();

        @Override
        public final void discardFirst(int count) {
            size -= count;
            System.arraycopy(array(), count, array(), 0, size);
            if (nulls != null) {
                System.arraycopy(nulls, count, nulls, 0, size);
                Arrays.fill(nulls, size, size + count, false);
            }
        }

        abstract void fill(Object value, int from, int to);

        @Override
        public final void repeat(@Nullable Object value, int count) {
            reserve(count);
            if (value == null) {
                Arrays.fill(nullMarks(), size, size + count, true);
            } else {
                fill(value, size, size + count);
            }
            size += count;
        }

        @Override
        public final long bytes() {
            return capacity() * (nulls == null ? 8L : 9L);
        }
    }

    private static final class Longs extends Numbers {
        private long[] values = {};

        @Override
        Object array() {
            return values;
        }

        @Override
        int capacity() {
            return values.length;
        }

        @Override
        void resize(int capacity) {
            values = Arrays.copyOf(values, capacity);
        }

        @Override
        void fill(Object value, int from, int to) {
            Arrays.fill(values, from, to, (Long) value);
        }

        @Override
        public void append(FlatVector source, int from, int to) {
            LongVector longs = (LongVector) source;
            reserve(to - from);
            copy(longs.values(), values, longs.nulls(), from, to);
        }

        @Override
        public FlatVector build() {
            return new LongVector(values, nulls);
        }
    }

    private static final class Doubles extends Numbers {
        private double[] values = {};

        @Override
        Object array() {
            return values;
        }

        @Override
        int capacity() {
            return values.length;
        }

        @Override
        void resize(int capacity) {
            values = Arrays.copyOf(values, capacity);
        }

        @Override
        void fill(Object value, int from, int to) {
            Arrays.fill(values, from, to, (Double) value);
        }

        @Override
        public void append(FlatVector source, int from, int to) {
            DoubleVector doubles = (DoubleVector) source;
            reserve(to - from);
            copy(doubles.values(), values, doubles.nulls(), from, to);
        }

        @Override
        public FlatVector build() {
            return new DoubleVector(values, nulls);
        }
    }

    /** Text and other objects. Text stays in codes for as long as all of it comes from one dictionary. */
    private static final class References extends VectorBuilder {
        private @Nullable SymbolTable symbols;
        private int[] codes = {};
        private @Nullable Object[] values = {};
        private long objectBytes;

        @Override
        public void append(FlatVector source, int from, int to) {
            if (source instanceof SymbolVector coded && (size == 0 || coded.symbols() == symbols)) {
                symbols = coded.symbols();
                reserveCodes(to - from);
                System.arraycopy(coded.codes(), from, codes, size, to - from);
                size += to - from;
                return;
            }
            for (int row = from; row < to; row++) {
                repeat(source.get(row), 1);
            }
        }

        @Override
        public void repeat(@Nullable Object value, int count) {
            int code = symbols == null ? SymbolTable.ABSENT : symbols.find((String) value);
            if (code != SymbolTable.ABSENT) {
                reserveCodes(count);
                Arrays.fill(codes, size, size + count, code);
            } else {
                leaveDictionary();
                if (count > values.length - size) {
                    values = Arrays.copyOf(values, grown(count));
                }
                Arrays.fill(values, size, size + count, value);
                objectBytes += Values.heapBytes(value);
            }
            size += count;
        }

        @Override
        public void discardFirst(int count) {
            size -= count;
            if (symbols != null) {
                System.arraycopy(codes, count, codes, 0, size);
                return;
            }
            System.arraycopy(values, count, values, 0, size);
            Arrays.fill(values, size, size + count, null);
            objectBytes = 0;
            for (int row = 0; row < size; row++) {
                objectBytes += Values.heapBytes(values[row]);
            }
        }

        private void reserveCodes(int more) {
            if (more > codes.length - size) {
                codes = Arrays.copyOf(codes, grown(more));
            }
        }

        private void leaveDictionary() {
            if (symbols != null) {
                values = new Object[grown(1)];
                for (int row = 0; row < size; row++) {
                    values[row] = symbols.text(codes[row]);
                }
                symbols = null;
                codes = new int[0];
            }
        }

        @Override
        public FlatVector build() {
            return symbols == null ? new ObjectVector(values) : new SymbolVector(codes, symbols);
        }

        @Override
        public long bytes() {
            return 4L * codes.length + 4L * values.length + objectBytes;
        }
    }
}
