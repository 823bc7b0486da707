package io.kdb.store.column;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Holds each SIMD kernel to its plain twin. */
class KernelsTest {
    private final Kernels plain = new Kernels();
    private final Kernels simd = loadedSimdKernels();

    @Property(tries = 200, seed = "1")
    void runsAreReducedAlike(@ForAll long seed) {
        Random random = new Random(seed);
        int size = 1 + random.nextInt(Batch.MAX_ROWS);
        int[] offsets = random.ints(size + 16, 0, 1 << 18).toArray();
        int usualLength = 1 + random.nextInt(40);
        int[] ends = IntStream.rangeClosed(1, size)
                .filter(end -> end == size || random.nextInt(usualLength) == 0)
                .toArray();
        long[] expected = new long[ends.length];
        long[] actual = new long[ends.length];

        plain.sums(offsets, ends, ends.length, expected);
        simd.sums(offsets, ends, ends.length, actual);
        assertThat(actual).isEqualTo(expected);
        for (int inversion : new int[] {0, -1}) {
            plain.maxima(offsets, ends, ends.length, inversion, expected);
            simd.maxima(offsets, ends, ends.length, inversion, actual);
            assertThat(actual).isEqualTo(expected);
        }
    }

    @Property(tries = 300, seed = "1")
    void unpackingAgrees(@ForAll long seed) {
        Random random = new Random(seed);
        int width = random.nextInt(Packing.MAX_NARROW_WIDTH + 1);
        int first = random.nextInt(20);
        int count = 1 + random.nextInt(100);
        int position = random.nextInt(9);
        byte[] bytes = new byte[position + Math.ceilDiv((first + count) * width, Byte.SIZE) + Packing.PADDING_BYTES];
        random.nextBytes(bytes);
        int[] expected = new int[count];
        int[] actual = new VectorBuffer().offsets(count);

        plain.unpack(MemorySegment.ofArray(bytes), position, width, first, count, expected);
        simd.unpack(MemorySegment.ofArray(bytes), position, width, first, count, actual);

        assertThat(Arrays.copyOf(actual, count)).isEqualTo(expected);
    }

    @Property(tries = 300, seed = "1")
    void reductionsAgree(@ForAll long seed) {
        Random random = new Random(seed);
        int width = 1 + random.nextInt(Packing.MAX_NARROW_WIDTH);
        int[] left = offsets(random, width);
        int[] right = offsets(random, Integer.SIZE - width);
        int to = random.nextBoolean() ? Batch.MAX_ROWS : 1 + random.nextInt(50);
        int from = random.nextBoolean() ? 0 : random.nextInt(to);

        assertThat(simd.sum(left, from, to)).isEqualTo(plain.sum(left, from, to));
        assertThat(simd.dot(left, right, from, to)).isEqualTo(plain.dot(left, right, from, to));
    }

    @Property(tries = 300, seed = "1")
    void rangeTestsKeepJustTheRowsWithinAnyBounds(@ForAll long seed) {
        Random random = new Random(seed);
        int[] offsets = offsets(random, 1 + random.nextInt(Packing.MAX_NARROW_WIDTH));
        int[] bounds = {Integer.MIN_VALUE, -1, 0, offsets[0], offsets[1], offsets[2], Integer.MAX_VALUE};
        int low = bounds[random.nextInt(bounds.length)];
        int high = bounds[random.nextInt(bounds.length)];
        int to = 1 + random.nextInt(300);
        int from = random.nextBoolean() ? 0 : random.nextInt(to);
        long[] before = random.longs(5).toArray();
        BitSet expected = BitSet.valueOf(before);
        IntStream.range(from, to)
                .filter(row -> offsets[row] < low || offsets[row] > high)
                .forEach(expected::clear);

        for (Kernels kernels : List.of(plain, simd)) {
            long[] mask = before.clone();
            kernels.keepBetween(offsets, from, to, low, high, mask);
            assertThat(BitSet.valueOf(mask)).isEqualTo(expected);
        }
    }

    @Property(tries = 300, seed = "1")
    void decodingAgrees(@ForAll long seed) {
        Random random = new Random(seed);
        int[] offsets = offsets(random, 1 + random.nextInt(Packing.MAX_NARROW_WIDTH));
        int to = 1 + random.nextInt(100);
        int from = random.nextInt(to);
        long[] line = random.longs(3).toArray();
        long[] expected = new long[to];
        long[] actual = new long[to];

        plain.toLongs(offsets, from, to, line[0], line[1], line[2], expected);
        simd.toLongs(offsets, from, to, line[0], line[1], line[2], actual);

        assertThat(actual).isEqualTo(expected);
    }

    @Property(tries = 300, seed = "1")
    void aMergeFindsTheLastTimeAtOrBeforeEachPoint(@ForAll long seed) {
        Random random = new Random(seed);
        long reach = random.nextBoolean() ? 20 : Long.MAX_VALUE;
        long[] points =
                random.longs(1 + random.nextInt(70), -reach, reach).sorted().toArray();
        long[] times =
                random.longs(1 + random.nextInt(70), -reach, reach).sorted().toArray();
        int from = random.nextInt(points.length);
        int count = 1 + random.nextInt(times.length);
        int[] expected = Arrays.stream(points, from, points.length)
                .mapToInt(point -> (int) Arrays.stream(times, 0, count)
                                .filter(time -> time <= point)
                                .count()
                        - 1)
                .toArray();

        for (Kernels kernels : List.of(plain, simd)) {
            int[] rows = new int[expected.length];
            kernels.lastAtOrBefore(points, from, points.length, times, count, rows);
            assertThat(rows).isEqualTo(expected);
        }
    }

    /** Random offsets, or else the greatest that the width allows in every row. */
    private static int[] offsets(Random random, int width) {
        int ones = random.nextInt(4) == 0 ? -1 : 0;
        return random.ints(Batch.MAX_ROWS)
                .map(bits -> (bits | ones) >>> (Integer.SIZE - width))
                .toArray();
    }

    private static Kernels loadedSimdKernels() {
        assertThat(VectorModule.load())
                .as("the Vector API loads under config/jvm.options")
                .isTrue();
        return new SimdKernels();
    }
}
