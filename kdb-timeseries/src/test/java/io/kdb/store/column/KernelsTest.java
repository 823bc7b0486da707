package io.kdb.store.column;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.store.io.Disk;
import io.kdb.store.io.WatchedDisk;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
        long[] expected = new long[3 + ends.length];
        long[] actual = new long[expected.length];

        plain.sums(offsets, ends, ends.length, -500, 7, expected, 3);
        simd.sums(offsets, ends, ends.length, -500, 7, actual, 3);
        assertThat(actual).isEqualTo(expected);
        for (int inversion : new int[] {0, -1}) {
            plain.maxima(offsets, ends, ends.length, inversion, -500, 7, expected, 3);
            simd.maxima(offsets, ends, ends.length, inversion, -500, 7, actual, 3);
            assertThat(actual).isEqualTo(expected);
        }
    }

    @Property(tries = 300, seed = "1")
    void unpackingAgrees(@ForAll long seed) {
        Random random = new Random(seed);
        int count = 1 + random.nextInt(100);
        PackedOffsets packed = packed(random, random.nextInt(Packing.MAX_NARROW_WIDTH + 1), count);

        assertThat(Arrays.copyOf(unpacked(simd, packed, count), count))
                .isEqualTo(Arrays.copyOf(unpacked(plain, packed, count), count));
    }

    @Property(tries = 200, seed = "1")
    void productsOfPackedOffsetsAreThoseOfUnpackedOnes(@ForAll long seed) {
        Random random = new Random(seed);
        int count = random.nextInt(5) == 0 ? Batch.MAX_ROWS : 1 + random.nextInt(100);
        int width = 1 + random.nextInt(Packing.MAX_NARROW_WIDTH);
        PackedOffsets left = packed(random, width, count);
        PackedOffsets right = packed(random, random.nextBoolean() ? Integer.SIZE - width : random.nextInt(2), count);
        long expected = plain.dot(unpacked(plain, left, count), unpacked(plain, right, count), 0, count);

        assertThat(plain.dot(left, right, count)).isEqualTo(expected);
        assertThat(simd.dot(left, right, count)).isEqualTo(expected);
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
        int count = 1 + random.nextInt(300);
        PackedOffsets packed = packed(random, 1 + random.nextInt(Packing.MAX_NARROW_WIDTH), count);
        int[] offsets = unpacked(plain, packed, count);
        int[] bounds = {Integer.MIN_VALUE, -1, 0, offsets[0], offsets[1], offsets[2], Integer.MAX_VALUE};
        int[] chosen =
                random.ints(2, 0, bounds.length).map(i -> bounds[i]).sorted().toArray();
        int low = chosen[0];
        int high = chosen[1];
        long[] before = random.longs(5).toArray();
        BitSet expected = BitSet.valueOf(before).get(0, count);
        IntStream.range(0, count)
                .filter(row -> offsets[row] < low || offsets[row] > high)
                .forEach(expected::clear);

        for (Kernels kernels : List.of(plain, simd)) {
            long[] ofUnpacked = before.clone();
            long[] ofPacked = before.clone();
            kernels.keepBetween(offsets, count, low, high, ofUnpacked);
            kernels.keepBetween(packed, count, low, high, ofPacked);
            assertThat(BitSet.valueOf(ofUnpacked).get(0, count)).isEqualTo(expected);
            assertThat(BitSet.valueOf(ofPacked).get(0, count)).isEqualTo(expected);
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

    /** Random bits or all ones, with no more bytes after them than a block must have. */
    private static PackedOffsets packed(Random random, int width, int count) {
        int first = random.nextInt(20);
        int position = random.nextInt(9);
        byte[] bytes = new byte[position + Math.ceilDiv((first + count) * width, Byte.SIZE) + Packing.PADDING_BYTES];
        random.nextBytes(bytes);
        if (random.nextInt(4) == 0) {
            Arrays.fill(bytes, (byte) -1);
        }
        return new PackedOffsets(MemorySegment.ofArray(bytes), position, width, first);
    }

    private static int[] unpacked(Kernels kernels, PackedOffsets packed, int count) {
        int[] offsets = new VectorBuffer().offsets(count);
        kernels.unpack(packed, count, offsets);
        return offsets;
    }

    /** Random offsets, or else the greatest that the width allows in every row. */
    private static int[] offsets(Random random, int width) {
        int ones = random.nextInt(4) == 0 ? -1 : 0;
        return random.ints(Batch.MAX_ROWS)
                .map(bits -> (bits | ones) >>> (Integer.SIZE - width))
                .toArray();
    }

    /** The kernels run often enough to be compiled, since only then could the fault end the process. */
    @Test
    void aPageThatCannotBeReadIsAnError(@TempDir Path directory) throws IOException {
        Path path = Files.write(directory.resolve("offsets"), new byte[8192]);
        try (Arena arena = Arena.ofConfined()) {
            PackedOffsets offsets = new PackedOffsets(Disk.local().map(path, arena), 0, 9, 0);
            List<Runnable> kernels = List.of(
                    () -> simd.unpack(offsets, 256, new int[256]),
                    () -> simd.dot(offsets, offsets, 256),
                    () -> simd.keepBetween(offsets, 256, 1, 2, new long[4]));
            kernels.forEach(KernelsTest::repeat);
            WatchedDisk.truncate(path, 0);

            kernels.forEach(kernel -> assertThatThrownBy(() -> repeat(kernel)).isInstanceOf(InternalError.class));
        }
    }

    private static void repeat(Runnable kernel) {
        for (int i = 0; i < 10_000; i++) {
            kernel.run();
        }
    }

    private static Kernels loadedSimdKernels() {
        assertThat(VectorModule.load())
                .as("the Vector API loads under config/jvm.options")
                .isTrue();
        return new SimdKernels();
    }
}
