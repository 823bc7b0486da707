package io.kdb.store.sort;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RadixSortTest {
    @Property(tries = 300, seed = "1")
    void agreesWithAStableComparisonSort(@ForAll long seed) {
        Random random = new Random(seed);
        int size = 1 + random.nextInt(random.nextBoolean() ? 100 : 3000);
        long varying = (random.nextLong() >> random.nextInt(Long.SIZE)) << random.nextInt(Long.SIZE);
        long base = random.nextBoolean() ? 0 : random.nextLong();
        long[] keys = random.longs(size).map(bits -> base + (bits & varying)).toArray();
        int[] order = random.ints(size, 0, size).toArray();
        int count = random.nextInt(size + 1);
        IntStream sorted = Arrays.stream(order, 0, count)
                .boxed()
                .sorted(Comparator.comparingLong(row -> keys[row]))
                .mapToInt(Integer::intValue);
        int[] expected =
                IntStream.concat(sorted, Arrays.stream(order, count, size)).toArray();

        RadixSort.sort(keys, order, count);
        assertThat(order).isEqualTo(expected);
        RadixSort.sort(keys, order, count);
        assertThat(order).isEqualTo(expected);
    }
}
