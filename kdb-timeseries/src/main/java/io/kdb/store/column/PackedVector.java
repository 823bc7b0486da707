package io.kdb.store.column;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import org.agrona.BitUtil;
import org.jspecify.annotations.Nullable;

/**
 * Rows of one stored block, still in their {@link Packing} in the mapped file. They are decoded when someone asks for
 * the flat form, and only once; sums, extremes and range tests need no decoding at all.
 *
 * <p>The packed integers stand for themselves, for doubles scaled by a power of ten, or for symbol codes. A block with
 * NULLs never comes in this form, except for symbols, whose NULL is a code.
 *
 * <p>Rows that were {@link #select selected} from all over a narrow block keep this form. They hold their offsets, and have
 * no file.
 */
public final class PackedVector implements Vector {
    /** Below one row in this many, reading rows one by one is cheaper than unpacking the block. */
    private static final int SPARSE = 8;

    /** The same where only the offsets are wanted. */
    private static final int SPARSE_SELECTION = 24;

    private static final Meaning WHOLE_NUMBERS = new Meaning.Scaled(1);
    private static final int[] ZEROS = new VectorBuffer().offsets(Batch.MAX_ROWS);

    private final MemorySegment file;
    private final boolean inFile;
    private final long position;
    private final Packing packing;
    private final Meaning meaning;
    private final int firstRow;
    private final int size;
    private final VectorBuffer buffer;
    private int @Nullable [] offsets;
    private @Nullable FlatVector decoded;

    /** What the packed integers stand for. */
    public sealed interface Meaning {
        Meaning INTEGERS = new Integers();

        /** Themselves. */
        record Integers() implements Meaning {}

        /** The doubles {@code integer / divisor}, where each integer is below 2^53 in magnitude. */
        record Scaled(double divisor) implements Meaning {}

        /** Codes of a dictionary. */
        record Codes(SymbolTable symbols) implements Meaning {}
    }

    /** The {@code size} rows from {@code firstRow} on, of the block whose offsets start at {@code position}. */
    public PackedVector(
            MemorySegment file,
            long position,
            Packing packing,
            Meaning meaning,
            int firstRow,
            int size,
            VectorBuffer buffer) {
        this.file = file;
        inFile = file.byteSize() > 0;
        this.position = position;
        this.packing = packing;
        this.meaning = meaning;
        this.firstRow = firstRow;
        this.size = size;
        this.buffer = buffer;
    }

    /** At most {@link Batch#MAX_ROWS} rows that all hold one integer. */
    public static PackedVector constant(long value, Meaning meaning, int count, VectorBuffer buffer) {
        Packing same = new Packing(count, 0, value, 1, 0, value, value, 0, true);
        PackedVector constant = new PackedVector(MemorySegment.NULL, 0, same, meaning, 0, count, buffer);
        constant.offsets = ZEROS;
        return constant;
    }

    public Packing packing() {
        return packing;
    }

    public Meaning meaning() {
        return meaning;
    }

    /** What an integer is divided by to give its value. */
    public double divisor() {
        return meaning instanceof Meaning.Scaled scaled ? scaled.divisor() : 1;
    }

    /** Whether the rows {@code [from, to)} are the whole block, so that its summaries describe just them. */
    public boolean isWholeBlock(int from, int to) {
        return to - from == packing.rows();
    }

    @Override
    public boolean outlivesCursor() {
        return inFile;
    }

    @Override
    public Vector decodingInto(VectorBuffer other) {
        return inFile ? new PackedVector(file, position, packing, meaning, firstRow, size, other) : this;
    }

    /**
     * Brings the file into the processor's cache from this block up to a later one, unless that is more than so many bytes.
     * A loop that does nothing else has many loads under way at once.
     *
     * @return a number for the caller to store, or the compiler would drop the loads
     */
    public int prefetchUpTo(PackedVector later, int mostBytes) {
        long bytes = later.position - position;
        if (!later.file.equals(file) || bytes < 0 || bytes > mostBytes) {
            return 0;
        }
        int sum = 0;
        for (int i = 0; i < (int) bytes; i += BitUtil.CACHE_LINE_LENGTH) {
            sum += file.get(ValueLayout.JAVA_BYTE, position + i);
        }
        return sum;
    }

    /** These integers as doubles, still packed, or {@code null} if a double cannot hold them all exactly. */
    public @Nullable PackedVector asDoubles() {
        boolean exact = packing.min() > -Values.EXACT_IN_DOUBLE && packing.max() < Values.EXACT_IN_DOUBLE;
        return exact ? withSameOffsets(packing, WHOLE_NUMBERS, buffer) : null;
    }

    /** These integers with a number added to each, still packed. No sum may overflow. */
    public PackedVector plus(long addend, VectorBuffer into) {
        return withSameOffsets(packing.plus(addend), meaning, into);
    }

    private PackedVector withSameOffsets(Packing other, Meaning otherMeaning, VectorBuffer into) {
        PackedVector result = new PackedVector(file, position, other, otherMeaning, firstRow, size, into);
        result.offsets = offsets;
        return result;
    }

    @Override
    public boolean isConstant() {
        return packing.min() == packing.max();
    }

    @Override
    public boolean isNull(int row) {
        return meaning instanceof Meaning.Codes && getLong(row) == SymbolTable.NULL_CODE;
    }

    @Override
    public @Nullable Object get(int row) {
        return switch (meaning) {
            case Meaning.Integers _ -> Long.valueOf(getLong(row));
            case Meaning.Scaled _ -> Double.valueOf(getDouble(row));
            case Meaning.Codes codes -> codes.symbols().text((int) getLong(row));
        };
    }

    /** The packed integer of a row, whatever it stands for. */
    @Override
    public long getLong(int row) {
        return inFile
                ? packing.valueAt(file, position, firstRow + row)
                : packing.base() + packing.step() * offsets()[row];
    }

    @Override
    public double getDouble(int row) {
        return (double) getLong(row) / divisor();
    }

    /** The offsets of the rows of a {@link Packing#isNarrow narrow} block. */
    public int[] offsets() {
        int[] out = offsets;
        if (out == null) {
            out = buffer.offsets(size);
            Kernels.best().unpack(packedOffsets(), size, out);
            offsets = out;
        }
        return out;
    }

    /** Clears a mask's bits for the rows of a narrow block whose offsets are outside {@code [low, high]}, which is not empty. */
    public void keepBetween(int low, int high, long[] mask) {
        if (offsets == null) {
            Kernels.best().keepBetween(packedOffsets(), size, low, high, mask);
        } else {
            Kernels.best().keepBetween(offsets, size, low, high, mask);
        }
    }

    /** The sum of the products of the offsets of the rows {@code [from, to)} of two narrow blocks, of 32 bits together. */
    public long offsetDot(PackedVector other, int from, int to) {
        return offsets == null && other.offsets == null && isWholeBlock(from, to)
                ? Kernels.best().dot(packedOffsets(), other.packedOffsets(), size)
                : Kernels.best().dot(offsets(), other.offsets(), from, to);
    }

    /** Puts into an array the row after each run of equal values of a narrow block, and returns how many runs there are. */
    public int runEnds(int[] ends) {
        int[] all = offsets();
        int runs = 0;
        for (int from = 0; from < size; from = ends[runs++]) {
            int equalToNext = Arrays.mismatch(all, from, size - 1, all, from + 1, size);
            ends[runs] = equalToNext < 0 ? size : from + equalToNext + 1;
        }
        return runs;
    }

    /** The sum of the offsets of the rows {@code [from, to)} of a narrow block. */
    public long offsetSum(int from, int to) {
        return isWholeBlock(from, to) ? packing.offsetSum() : Kernels.best().sum(offsets(), from, to);
    }

    /** The sum of their packed integers, in wrapping arithmetic. */
    public long sum(int from, int to) {
        return packing.base() * (to - from) + packing.step() * offsetSum(from, to);
    }

    /**
     * Writes the {@link #sum} of each of consecutive runs, from {@code out[at]} on. Run {@code r} is not empty, and ends before
     * row {@code ends[r]}.
     */
    public void sums(int[] ends, int runs, long[] out, int at) {
        if (runs > 1 && packing.offsetSum() <= Integer.MAX_VALUE) {
            Kernels.best().sums(offsets(), ends, runs, packing.base(), packing.step(), out, at);
            return;
        }
        for (int run = 0, from = 0; run < runs; from = ends[run++]) {
            out[at + run] = sum(from, ends[run]);
        }
    }

    /** The same with the greatest {@code integer ^ inversion} of each run. An inversion of -1 gives the least, inverted. */
    public void maxima(int inversion, int[] ends, int runs, long[] out, int at) {
        if (isWholeBlock(0, ends[0])) {
            out[at] = inversion == 0 ? packing.max() : ~packing.min();
            return;
        }
        // ~(base + step * offset) is ~base + step + step * ~offset.
        long base = inversion == 0 ? packing.base() : ~packing.base() + packing.step();
        Kernels.best().maxima(offsets(), ends, runs, inversion, base, packing.step(), out, at);
    }

    @Override
    public FlatVector flat(int rows) {
        if (decoded == null) {
            decoded = switch (meaning) {
                case Meaning.Integers _ -> new LongVector(integers());
                case Meaning.Scaled scaled -> new DoubleVector(decodeDoubles(scaled.divisor()));
                case Meaning.Codes codes -> new SymbolVector(decodeCodes(), codes.symbols());
            };
        }
        return decoded;
    }

    @Override
    public Vector select(int[] rows, int count, VectorBuffer into) {
        if (inFile && rows[count - 1] - rows[0] == count - 1) {
            return new PackedVector(file, position, packing, meaning, firstRow + rows[0], count, into);
        }
        if (isConstant() || !packing.isNarrow()) {
            return gather(rows, count, into);
        }
        int[] out = into.offsets(count);
        if (offsets != null || count > size / SPARSE_SELECTION) {
            int[] all = offsets();
            for (int i = 0; i < count; i++) {
                out[i] = all[rows[i]];
            }
        } else {
            for (int i = 0; i < count; i++) {
                out[i] = (int) Packing.offsetAt(file, position, firstRow + rows[i], packing.width());
            }
        }
        PackedVector selected = new PackedVector(MemorySegment.NULL, 0, packing, meaning, 0, count, into);
        selected.offsets = out;
        return selected;
    }

    @Override
    public Vector gather(int[] rows, int count, VectorBuffer into) {
        if (isConstant() && count <= size) {
            return constant(packing.min(), meaning, count, into);
        }
        if (decoded != null || count > size / 2) {
            return flat(size).gather(rows, count, into);
        }
        long[] integers = into.longs(count);
        readScattered(rows, count, integers);
        return switch (meaning) {
            case Meaning.Integers _ -> new LongVector(integers);
            case Meaning.Scaled(double divisor) -> {
                double[] out = into.doubles(count);
                for (int i = 0; i < count; i++) {
                    out[i] = (double) integers[i] / divisor;
                }
                yield new DoubleVector(out);
            }
            case Meaning.Codes codes -> {
                int[] out = into.codes(count);
                for (int i = 0; i < count; i++) {
                    out[i] = (int) integers[i];
                }
                yield new SymbolVector(out, codes.symbols());
            }
        };
    }

    /** Writes the doubles of some rows, from {@code out[at]} on. */
    public void gatherDoubles(int[] rows, int count, double[] out, int at) {
        if (!inFile || !packing.isNarrow()) {
            for (int i = 0; i < count; i++) {
                out[at + i] = getDouble(rows[i]);
            }
            return;
        }
        long base = packing.base();
        long step = packing.step();
        int width = packing.width();
        double divisor = divisor();
        for (int i = 0; i < count; i++) {
            long offset = Packing.offsetAt(file, position, firstRow + rows[i], width);
            out[at + i] = (double) (base + step * offset) / divisor;
        }
    }

    private void readScattered(int[] rows, int count, long[] out) {
        long rise = packing.step() * packing.slope();
        long line = packing.base() + rise * firstRow;
        long step = packing.step();
        int width = packing.width();
        if (width == 0) {
            for (int i = 0; i < count; i++) {
                out[i] = line + rise * rows[i];
            }
        } else if (offsets != null || (count > size / SPARSE && width <= Packing.MAX_NARROW_WIDTH)) {
            int[] unpacked = offsets();
            for (int i = 0; i < count; i++) {
                out[i] = line + rise * rows[i] + step * unpacked[rows[i]];
            }
        } else {
            for (int i = 0; i < count; i++) {
                out[i] = line + rise * rows[i] + step * Packing.offsetAt(file, position, firstRow + rows[i], width);
            }
        }
    }

    private PackedOffsets packedOffsets() {
        return new PackedOffsets(file, position, packing.width(), firstRow);
    }

    /** The packed integers of the rows, whatever they stand for. */
    public long[] integers() {
        long[] out = buffer.longs(size);
        long step = packing.step();
        long rise = step * packing.slope();
        long line = packing.base() + rise * firstRow;
        int width = packing.width();
        if (width <= Packing.MAX_NARROW_WIDTH) {
            Kernels.best().toLongs(offsets(), 0, size, line, rise, step, out);
        } else {
            for (int row = 0; row < size; row++, line += rise) {
                out[row] = line + step * Packing.offsetAt(file, position, firstRow + row, width);
            }
        }
        return out;
    }

    private double[] decodeDoubles(double divisor) {
        double[] out = buffer.doubles(size);
        if (packing.isNarrow() && packing.max() - packing.base() < Values.EXACT_IN_DOUBLE) {
            Kernels.best().toDoubles(offsets(), size, (double) packing.base(), (double) packing.step(), divisor, out);
            return out;
        }
        long[] integers = integers();
        for (int row = 0; row < size; row++) {
            out[row] = (double) integers[row] / divisor;
        }
        return out;
    }

    private int[] decodeCodes() {
        int[] out = buffer.codes(size);
        if (packing.isNarrow()) {
            int[] narrow = offsets();
            int base = (int) packing.base();
            int step = (int) packing.step();
            for (int row = 0; row < size; row++) {
                out[row] = base + step * narrow[row];
            }
        } else {
            for (int row = 0; row < size; row++) {
                out[row] = (int) getLong(row);
            }
        }
        return out;
    }
}
