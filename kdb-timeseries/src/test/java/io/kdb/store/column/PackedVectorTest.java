package io.kdb.store.column;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Holds what is computed on a packed block to its values, which are packed here one bit at a time. */
class PackedVectorTest {
    private static final int POSITION = 3;

    private Random random;
    private long[] values;
    private MemorySegment file;
    private Packing packing;
    private int first;
    private int size;

    @Property(tries = 300, seed = "1")
    void sumsAndExtremesAreThoseOfTheValues(@ForAll long seed) {
        random = new Random(seed);
        pack(random.nextInt(Packing.MAX_NARROW_WIDTH + 1), random.nextInt(), 1 + random.nextInt(1000), 0);
        PackedVector vector = vector(PackedVector.Meaning.INTEGERS);
        int usualLength = 1 << random.nextInt(14);
        int[] ends = IntStream.rangeClosed(1, size)
                .filter(end -> end == size || random.nextInt(usualLength) == 0)
                .toArray();
        long[] sums = new long[ends.length];
        long[] least = new long[ends.length];
        long[] greatest = new long[ends.length];
        vector.sums(ends, ends.length, sums, 0);
        vector.maxima(-1, ends, ends.length, least, 0);
        vector.maxima(0, ends, ends.length, greatest, 0);

        for (int run = 0, from = 0; run < ends.length; from = ends[run++]) {
            var expected =
                    Arrays.stream(values, first + from, first + ends[run]).summaryStatistics();
            assertThat(sums[run]).isEqualTo(expected.getSum());
            assertThat(~least[run]).isEqualTo(expected.getMin());
            assertThat(greatest[run]).isEqualTo(expected.getMax());
        }
    }

    @Property(tries = 300, seed = "1")
    void integersOfAnyPackingAreReadRightly(@ForAll long seed) {
        random = new Random(seed);
        int width = random.nextInt(10) == 0 ? Long.SIZE : random.nextInt(58);
        pack(
                width,
                random.nextInt(),
                width > 50 ? 1 : 1 + random.nextInt(1000),
                random.nextBoolean() ? 0 : random.nextInt());

        assertReads(() -> vector(PackedVector.Meaning.INTEGERS), value -> value);
        if (Arrays.stream(values).allMatch(value -> value > -(1L << 53) && value < 1L << 53)) {
            assertReads(() -> vector(PackedVector.Meaning.INTEGERS).asDoubles(), value -> (double) value);
        } else {
            assertThat(vector(PackedVector.Meaning.INTEGERS).asDoubles()).isNull();
        }
    }

    @Property(tries = 100, seed = "1")
    void runsEndWhereTheValueChanges(@ForAll long seed) {
        random = new Random(seed);
        pack(random.nextInt(3), random.nextInt(), 10, 0);
        int[] ends = new int[size];

        int runs = vector(PackedVector.Meaning.INTEGERS).runEnds(ends);

        assertThat(Arrays.copyOf(ends, runs))
                .isEqualTo(IntStream.rangeClosed(1, size)
                        .filter(end -> end == size || values[first + end] != values[first + end - 1])
                        .toArray());
    }

    @Property(tries = 200, seed = "1")
    void scaledDoublesAreReadRightly(@ForAll long seed) {
        random = new Random(seed);
        pack(random.nextInt(41), random.nextLong() >> 12, 1 + random.nextInt(1000), 0);

        assertReads(() -> vector(new PackedVector.Meaning.Scaled(100)), value -> (double) value / 100);
    }

    @Property(tries = 100, seed = "1")
    void codesAreReadRightly(@ForAll long seed) {
        random = new Random(seed);
        SymbolTable symbols = new SymbolTable();
        IntStream.range(0, 600).forEach(i -> symbols.intern("S" + i));
        pack(random.nextInt(9), random.nextInt(3), 1 + random.nextInt(2), 0);

        assertReads(() -> vector(new PackedVector.Meaning.Codes(symbols)), code -> symbols.text((int) code));
    }

    private void assertReads(Supplier<Vector> fresh, LongFunction<Object> meaning) {
        List<Object> expected =
                Arrays.stream(values, first, first + size).mapToObj(meaning).toList();
        assertThat(boxed(fresh.get(), size)).isEqualTo(expected);
        assertThat(boxed(fresh.get().flat(size), size)).isEqualTo(expected);
        assertSelects(fresh.get(), expected, 2);
        for (int count : new int[] {1, size, 2 * size}) {
            int[] rows = random.ints(count, 0, size).toArray();
            Vector gathered = fresh.get().gather(rows, count, new VectorBuffer());
            assertThat(boxed(gathered.flat(count), count))
                    .isEqualTo(Arrays.stream(rows).mapToObj(expected::get).toList());
        }
    }

    /** Selects a range or scattered rows, and then some of those. */
    private void assertSelects(Vector vector, List<Object> all, int depth) {
        int from = random.nextInt(all.size());
        int oneIn = 1 << random.nextInt(5);
        int[] rows = IntStream.range(from, random.nextInt(from, all.size()) + 1)
                .filter(row -> row == from || random.nextInt(oneIn) == 0)
                .toArray();
        List<Object> expected = Arrays.stream(rows).mapToObj(all::get).toList();
        VectorBuffer buffer = new VectorBuffer();
        Vector selected = vector.select(rows, rows.length, buffer);
        assertThat(boxed(selected, rows.length)).isEqualTo(expected);
        if (depth > 1) {
            assertSelects(selected, expected, depth - 1);
        }
        assertThat(boxed(selected.flat(rows.length), rows.length)).isEqualTo(expected);
    }

    private static List<Object> boxed(Vector vector, int count) {
        return IntStream.range(0, count).mapToObj(vector::get).toList();
    }

    private PackedVector vector(PackedVector.Meaning meaning) {
        return new PackedVector(file, POSITION, packing, meaning, first, size, new VectorBuffer());
    }

    /** Makes a random block, and picks all of its rows or a slice. */
    private void pack(int width, long base, long step, long slope) {
        int rows = 1 + random.nextInt(150);
        long[] offsets = random.longs(rows)
                .map(bits -> width == 0 ? 0 : bits >>> (Long.SIZE - width))
                .toArray();
        BitSet bits = new BitSet();
        for (int bit = 0; bit < rows * width; bit++) {
            bits.set(POSITION * Byte.SIZE + bit, ((offsets[bit / width] >>> (bit % width)) & 1) != 0);
        }
        int length = POSITION + Math.ceilDiv(rows * width, Byte.SIZE) + Packing.PADDING_BYTES;
        file = MemorySegment.ofArray(Arrays.copyOf(bits.toByteArray(), length));
        values = IntStream.range(0, rows)
                .mapToLong(row -> base + step * (slope * row + offsets[row]))
                .toArray();
        var summary = Arrays.stream(values).summaryStatistics();
        packing = new Packing(
                rows,
                width,
                base,
                step,
                slope,
                summary.getMin(),
                summary.getMax(),
                Arrays.stream(offsets).sum(),
                false);
        first = random.nextBoolean() ? 0 : random.nextInt(rows);
        size = random.nextBoolean() ? rows - first : 1 + random.nextInt(rows - first);
    }
}
