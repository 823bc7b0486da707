package io.kdb.store.segment;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class DeletedRowsTest {
    @Property(tries = 100, seed = "1")
    void everyVersionStaysEqualToABitSet(@ForAll long seed) {
        Random random = new Random(seed);
        int rows = 1 + random.nextInt(random.nextBoolean() ? 200 : 40_000);
        List<DeletedRows> versions = new ArrayList<>(List.of(DeletedRows.NONE));
        List<BitSet> models = new ArrayList<>(List.of(new BitSet()));
        for (int i = 0; i < 4; i++) {
            int[] more = random.ints(random.nextInt(6), 0, rows).toArray();
            BitSet model = (BitSet) models.getLast().clone();
            Arrays.stream(more).forEach(model::set);
            models.add(model);
            versions.add(versions.getLast().with(more));
        }

        for (int i = 0; i < versions.size(); i++) {
            ByteBuffer bytes = ByteBuffer.allocate(versions.get(i).encodedBytes());
            versions.get(i).write(bytes);
            assertThat(bytes.hasRemaining()).isFalse();
            assertSame(versions.get(i), models.get(i), random, rows);
            assertSame(DeletedRows.read(bytes.flip(), rows), models.get(i), random, rows);
        }
    }

    private static void assertSame(DeletedRows deleted, BitSet model, Random random, int rows) {
        assertThat(deleted.count()).isEqualTo(model.cardinality());
        assertThat(deleted.toArray()).isEqualTo(model.stream().toArray());
        for (int i = 0; i < 30; i++) {
            int from = random.nextInt(rows);
            int to = random.nextInt(from, rows) + 1;
            assertThat(deleted.contains(from)).isEqualTo(model.get(from));
            assertThat(deleted.containsAny(from, to))
                    .isEqualTo(!model.get(from, to).isEmpty());
        }
    }
}
