package io.kdb.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.Ticks.Row;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Partitions that time has moved past end up as one segment, unless that would rewrite much for little. */
class SettlingTest {
    private final List<Row> written = new ArrayList<>();
    private Instant now = Instant.EPOCH;
    private int table;

    @TempDir
    Path directory;

    @Test
    void aCheckpointThatIsAskedForSettles() {
        try (Store store = loaded()) {
            store.checkpoint();

            assertSettled(store);
        }
    }

    @Test
    void theBackgroundSettlesOnceAMinuteHasPassed() {
        try (Store store = loaded()) {
            workUntilIdle(store);
            assertThat(partsOfEachDay(store)).containsExactly(2, 2, 2);

            now = now.plusSeconds(61);
            workUntilIdle(store);

            assertSettled(store);
        }
    }

    @Test
    void largeSegmentsAreMergedOnlyOnceTheirPartitionIsPast() {
        StoreOptions options = StoreOptions.defaults()
                .withBackground(false)
                .withTailRows(1_000)
                .withStagingBytes(900_000);
        try (Store store = Store.open(directory, options)) {
            try (Transaction transaction = store.begin()) {
                table = transaction.createTable(Ticks.schema("ticks"));
                transaction.commit();
            }
            for (int tail = 0; tail < 4; tail++) {
                append(store, 1_000);
                workUntilIdle(store);
            }
            assertThat(partsOfEachDay(store)).containsExactly(4);
            append(store, 0, 10);
            store.checkpoint();
            assertThat(partsOfEachDay(store)).containsExactly(1, 1);
        }
    }

    private Store loaded() {
        Store store = Store.open(
                directory, StoreOptions.defaults().withBackground(false).withClock(() -> now));
        try (Transaction transaction = store.begin()) {
            table = transaction.createTable(Ticks.schema("ticks"));
            transaction.commit();
        }
        append(store, 40_000, 40_000, 40_000);
        store.checkpoint();
        append(store, 10_000, 1_000, 10_000);
        return store;
    }

    private void append(Store store, int... rowsOfDay) {
        try (Transaction transaction = store.begin()) {
            for (int day = 0; day < rowsOfDay.length; day++) {
                int from = written.size();
                for (long row = from; row < from + rowsOfDay[day]; row++) {
                    written.add(new Row(day * Ticks.DAY + row, "S" + row % 7, row / 4.0, row, null, null, row));
                }
                transaction.append(table, Ticks.batch(written.subList(from, written.size())));
            }
            transaction.commit();
        }
    }

    private static void workUntilIdle(Store store) {
        int steps = 0;
        while (store.doWork() > 0) {
            assertThat(++steps).isLessThan(100);
        }
    }

    private void assertSettled(Store store) {
        assertThat(partsOfEachDay(store)).containsExactly(1, 2, 2);
        try (var snapshot = store.snapshot()) {
            assertThat(new HashSet<>(Ticks.read(snapshot.table(table))).equals(new HashSet<>(written)))
                    .isTrue();
        }
    }

    private List<Integer> partsOfEachDay(Store store) {
        try (var snapshot = store.snapshot()) {
            return snapshot.table(table).contents().all().stream()
                    .map(partition -> partition.parts().size())
                    .toList();
        }
    }
}
