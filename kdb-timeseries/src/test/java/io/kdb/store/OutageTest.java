package io.kdb.store;

import static io.kdb.store.io.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.io.StoreException;
import io.kdb.store.io.StoreException.Kind;
import io.kdb.store.io.Warnings;
import io.kdb.store.io.WatchedDisk;
import io.kdb.store.io.WatchedDisk.Call;
import io.kdb.store.table.Mark;
import io.kdb.store.table.Snapshot;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Real files on a disk that fills up or fails. Each row's size is the number of the write that made it. */
@Timeout(120)
class OutageTest {
    private static final int BULK_ROWS = 1000;

    private final WatchedDisk disk = new WatchedDisk();
    private final StoreOptions options = StoreOptions.defaults()
            .withClock(InstantSource.fixed(Instant.EPOCH))
            .withDisk(disk)
            .withBackground(false)
            .withCommitBytes(10_000);

    @TempDir
    Path root;

    private Path directory;
    private Store store;
    private int ticks;

    @BeforeEach
    void create() {
        directory = root.resolve("db");
        store = Store.open(directory, options);
        commit(transaction -> ticks = transaction.createTable(Ticks.schema("ticks")));
        append(1, 1);
    }

    @AfterEach
    void close() {
        disk.mend();
        store.close();
    }

    @Test
    void aCommitWhoseSyncFailedNeverShowsAndWritesResume() {
        disk.fail(Call.SYNC, ".cq4", Kind.IO);
        assertFails(Kind.IO, "nothing was changed", () -> append(2, BULK_ROWS));
        assertFails(Kind.IO, "nothing was changed", () -> append(3, 1));
        assertThat(store.outage()).hasMessageContaining(".cq4");
        assertThat(writes(store)).containsExactly(1L);
        disk.mend();
        assertThat(writesAfterAKill()).containsExactly(1L);

        append(4, 1);
        assertThat(store.outage()).isNull();
        assertThat(writes(store)).containsExactly(1L, 4L);
        assertThat(writesAfterAKill()).containsExactly(1L, 4L);
    }

    @Test
    void theOutcomeIsUnknownOnlyUntilTheLogIsRidOfTheCommit() {
        disk.fail(Call.SYNC, "", Kind.IO);
        assertFails(Kind.OUTCOME_UNKNOWN, "is unknown", () -> append(2, 1));
        assertFails(Kind.IO, "nothing was changed", () -> append(3, 1));
        assertThat(writes(store)).containsExactly(1L);

        disk.mend();
        assertThat(store.doWork()).isOne();
        assertThat(store.outage()).isNull();
        assertThat(writesAfterAKill()).containsExactly(1L);
    }

    @Test
    void aDiskThatComesAndGoesIsLoggedOnce() {
        List<String> warnings = Warnings.during(() -> {
            for (int round = 0; round < 3; round++) {
                disk.fail(Call.SYNC, "", Kind.IO);
                assertThat(isAcknowledged(2)).isFalse();
                assertThat(isAcknowledged(2)).isFalse();
                assertThat(store.doWork()).isZero();
                disk.mend();
                assertThat(isAcknowledged(3)).isTrue();
            }
        });
        assertThat(warnings)
                .satisfiesExactly(
                        first -> assertThat(first).contains("Writes are refused", ".cq4"),
                        second -> assertThat(second).contains("Writes work again"));
    }

    @Test
    void aWithdrawnCommitLeavesNoMarkAndNoRevision() {
        try (Watch watch = store.watch(ticks)) {
            disk.fail(Call.SYNC, ".cq4", Kind.IO);
            assertFails(
                    Kind.IO,
                    ".cq4",
                    () -> commit(transaction -> {
                        transaction.setMark(new Mark("requests", "key", 1), null);
                        transaction.append(ticks, Ticks.batch(List.of(Ticks.row(0, "B", 2))));
                    }));

            assertThat(store.findMark("requests", "key")).isNull();
            assertThat(watch.poll(Long.MAX_VALUE)).isNull();
        }
    }

    @Test
    void aSegmentWhoseSyncFailedIsWrittenAfreshUnderAnotherName() {
        disk.fail(Call.SYNC, ".seg", Kind.IO);
        assertFails(Kind.IO, "0.seg", store::checkpoint);
        assertFails(Kind.IO, "1.seg", () -> append(2, 1));
        disk.mend();
        append(3, 1);

        assertThat(disk.list(directory.resolve("segments"))).containsExactly(directory.resolve("segments/2.seg"));
        assertThat(writesAfterAKill()).containsExactly(1L, 3L);
    }

    @Test
    void smallSealsShareOneSyncOfTheirDirectoryAndAllGoIfItFails() {
        append(2, 1);
        append(3, 1);
        Path segments = directory.resolve("segments");
        disk.fail(Call.SYNC, "segments", Kind.IO);
        assertFails(Kind.IO, "segments", store::checkpoint);
        assertThat(disk.list(segments)).isEmpty();

        List<Path> synced = new ArrayList<>();
        disk.watch((call, file) -> {
            if (call == Call.SYNC && file.startsWith(segments)) {
                synced.add(file);
            }
        });
        store.checkpoint();

        assertThat(synced).hasSize(4).endsWith(segments).containsAll(disk.list(segments));
        assertThat(writesAfterAKill()).containsExactly(1L, 2L, 3L);
    }

    @Test
    void droppingPartitionsMakesRoomOnADiskThatWritesHaveFilled() {
        disk.leaveRoom(8 << 20);
        long acknowledged = 1;
        while (store.outage() == null) {
            append(++acknowledged, 50 * BULK_ROWS);
            store.doWork();
        }
        assertFails(Kind.DISK_FULL, "drop partitions or a table", () -> append(0, 1));
        assertThat(store.doWork()).isZero();
        disk.leaveRoom(0);
        assertThat(writes(store)).hasSize((int) acknowledged);

        long last = acknowledged;
        commit(transaction -> transaction.dropPartitions(ticks, 2 * Ticks.DAY, last * Ticks.DAY));
        append(0, 1);
        assertThat(writesAfterAKill()).containsExactly(1L, 0L);
    }

    @Test
    void aDiskThatOthersHaveFilledCanBeOpenedReadAndRelievedOfATable() {
        disk.leaveRoom(100 << 20);
        append(2, 500 * BULK_ROWS);
        store.close();
        disk.leaveRoom(0);

        store = Store.open(directory, options);
        assertThat(writes(store)).containsExactly(1L, 2L);
        assertFails(Kind.DISK_FULL, "full", () -> append(3, 1));
        commit(transaction -> transaction.dropTable(ticks));

        assertThat(disk.list(directory.resolve("segments"))).isEmpty();
        assertThat(store.outage()).isNull();
    }

    @Test
    void closingOnAFullDiskLeavesTheLogForTheNextOpening() {
        disk.leaveRoom(0);
        store.close();
        store = Store.open(directory, options);
        assertThat(writes(store)).containsExactly(1L);
    }

    @Test
    void manyWritersKeepExactlyWhatWasAcknowledgedWhileSyncsFailAtRandom() throws Exception {
        store.close();
        store = Store.open(directory, options.withBackground(true).withTailRows(8));
        AtomicInteger syncs = new AtomicInteger();
        disk.watch((call, file) -> {
            if (call == Call.SYNC && syncs.incrementAndGet() % 23 == 0) {
                throw new StoreException(Kind.IO, "cannot sync " + file);
            }
        });
        AtomicLong last = new AtomicLong(1);
        var acknowledged = new ConcurrentSkipListSet<>(List.of(1L));
        List<Future<?>> writers = new ArrayList<>();
        try (var threads = Executors.newCachedThreadPool()) {
            for (int writer = 0; writer < 4; writer++) {
                writers.add(threads.submit(() -> LongStream.generate(last::incrementAndGet)
                        .limit(60)
                        .filter(this::isAcknowledged)
                        .forEach(acknowledged::add)));
            }
        }
        for (Future<?> writer : writers) {
            writer.get();
        }
        disk.mend();

        assertThat(acknowledged.size()).isBetween(2, 240);
        assertThat(writes(store)).containsExactlyInAnyOrderElementsOf(acknowledged);
        store.close();
        store = Store.open(directory, options);
        assertThat(writes(store)).containsExactlyInAnyOrderElementsOf(acknowledged);
    }

    private boolean isAcknowledged(long write) {
        try {
            commit(transaction -> transaction.append(ticks, Ticks.batch(List.of(Ticks.row(write, "A", write)))));
            return true;
        } catch (StoreException e) {
            assertThat(e.kind()).isIn(Kind.IO, Kind.OUTCOME_UNKNOWN, Kind.CONFLICT);
            return false;
        }
    }

    private void append(long write, int rows) {
        List<Ticks.Row> all = new Random(write)
                .longs(rows, 0, Ticks.DAY)
                .mapToObj(time -> Ticks.row(write * Ticks.DAY + time, "A", write))
                .toList();
        commit(transaction -> transaction.append(ticks, Ticks.batch(all)));
    }

    private void commit(Consumer<Transaction> changes) {
        try (Transaction transaction = store.begin()) {
            changes.accept(transaction);
            transaction.commit();
        }
    }

    private List<Long> writesAfterAKill() {
        Path copy = WatchedDisk.copy(
                directory, root.resolve("copy" + disk.list(root).size()));
        try (Store recovered = Store.open(copy, options.withDisk(new WatchedDisk()))) {
            return writes(recovered);
        }
    }

    private List<Long> writes(Store of) {
        try (Snapshot snapshot = of.snapshot()) {
            return Ticks.read(snapshot.table(ticks)).stream()
                    .map(Ticks.Row::size)
                    .distinct()
                    .toList();
        }
    }
}
