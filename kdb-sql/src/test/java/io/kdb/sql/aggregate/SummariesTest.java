package io.kdb.sql.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.column.DataType;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.VectorBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The states of distinct counts and percentiles, in each of their forms, against plain collections. */
class SummariesTest {
    @Property(tries = 60, seed = "1")
    void aSampleSelectsWhatSortingWould(@ForAll long seed) {
        Random random = new Random(seed);
        Sample all = new Sample();
        LongStream.Builder model = LongStream.builder();
        for (int part = 0; part < 4; part++) {
            Sample sample = new Sample();
            for (int stretch = 0; stretch < 2; stretch++) {
                long[] words = words(random, 12_000);
                sample.add(new FlatVector[] {new LongVector(words)}, 0, words.length);
                Arrays.stream(words).forEach(model);
            }
            all.merge(sample);
        }
        long[] sorted = model.build().sorted().toArray();
        assertThat(all.size()).isEqualTo(sorted.length);
        for (int index : new int[] {0, sorted.length - 1, sorted.length / 2, random.nextInt(sorted.length)}) {
            assertThat(all.select(index)).isEqualTo(sorted[index]);
        }
        LongStream.Builder kept = LongStream.builder();
        all.forEach(kept);
        assertThat(Arrays.equals(kept.build().sorted().toArray(), sorted)).isTrue();
    }

    @Test
    void aSampleOfFewValuesDoesNotGrowWithItsRows() {
        Sample sample = new Sample();
        LongStream.range(0, 1_000_000).forEach(row -> sample.add(row % 100));
        assertThat(sample.heapBytes()).isLessThan(10_000);
        assertThat(sample.select(500_000)).isEqualTo(50);
    }

    @Property(tries = 300, seed = "1")
    void aSetHoldsEachWordOnce(@ForAll long seed) {
        Random random = new Random(seed);
        WordSet all = new WordSet();
        Set<Long> model = new HashSet<>();
        for (int part = random.nextInt(3); part >= 0; part--) {
            WordSet set = new WordSet();
            for (long word : words(random, 2000)) {
                set.add(word);
                model.add(word);
            }
            all.addAll(set);
        }
        Set<Long> kept = new HashSet<>();
        all.forEach(word -> assertThat(kept.add(word)).isTrue());
        assertThat(kept).isEqualTo(model);
        assertThat(all.size()).isEqualTo(model.size());
    }

    @Property(tries = 300, seed = "1")
    void aTextCountsOnceInWhateverFormItComes(@ForAll long seed) {
        Random random = new Random(seed);
        List<SymbolTable> dictionaries = List.of(new SymbolTable(), new SymbolTable());
        DistinctValues all = new DistinctValues(DataType.STRING);
        Set<Object> model = new HashSet<>();
        for (int part = 0; part < 3; part++) {
            DistinctValues values = new DistinctValues(DataType.STRING);
            for (int batch = random.nextInt(3); batch > 0; batch--) {
                Object[] texts = random.ints(5, 0, 12)
                        .mapToObj(n -> n == 0 ? null : "t" + n)
                        .toArray();
                int form = random.nextInt(3);
                FlatVector plain = new ObjectVector(texts);
                FlatVector given = form == 2 ? plain : dictionaries.get(form).encode(plain, 5, new VectorBuffer());
                values.add(new FlatVector[] {given}, 0, 5);
                model.addAll(Arrays.asList(texts));
            }
            all.merge(values);
        }
        model.remove(null);
        List<Object> kept = new ArrayList<>();
        all.forEach(kept::add, kept::add);
        assertThat(kept).containsExactlyInAnyOrderElementsOf(model);
        assertThat(all.count()).isEqualTo(model.size());
    }

    private static long[] words(Random random, int most) {
        long base = new long[] {0, -40, Long.MIN_VALUE, Long.MAX_VALUE - 40}[random.nextInt(4)];
        int distinct = 1 << random.nextInt(18);
        long step = random.nextBoolean() ? 1 : random.nextLong();
        return random.longs(1 + random.nextInt(most), 0, distinct)
                .map(n -> base + n * step)
                .toArray();
    }
}
