package io.kdb.store;

import static io.kdb.store.io.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.Ticks.Row;
import io.kdb.store.column.Batch;
import io.kdb.store.io.StoreException;
import io.kdb.store.io.StoreException.Kind;
import io.kdb.store.io.WatchedDisk;
import io.kdb.store.io.WatchedDisk.Call;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.table.Change;
import io.kdb.store.table.Position;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreTest {
    private final WatchedDisk disk = new WatchedDisk();

    @TempDir
    Path root;

    private Path directory;
    private Instant now = Instant.EPOCH;
    private StoreOptions options = StoreOptions.defaults()
            .withDisk(disk)
            .withClock(() -> now)
            .withBackground(false)
            .withCommitBytes(10_000);
    private Store store;
    private int ticks;

    @BeforeEach
    void create() {
        directory = root.resolve("db");
        store = Store.open(directory, options);
        commit(transaction -> ticks = transaction.createTable(Ticks.schema("Ticks")));
    }

    @AfterEach
    void close() {
        disk.mend();
        store.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 1000})
    void ofTwoUpdatesOfARowTheFirstWinsEvenAfterCompaction(int updatedRows) {
        append(1000);
        List<Row> rows = rows();
        try (Transaction loser = store.begin()) {
            update(loser, rows.subList(0, 1));
            commit(winner -> update(winner, rows.subList(0, updatedRows)));
            store.compact();
            assertFails(Kind.CONFLICT, "table 'Ticks'", loser::commit);
        }
        assertThat(rows()).isEqualTo(rows);
    }

    @Test
    void updatesOfDifferentRowsDoNotConflict() {
        append(2);
        List<Row> rows = rows();
        try (Transaction slower = store.begin()) {
            update(slower, rows.subList(0, 1));
            commit(faster -> update(faster, rows.subList(1, 2)));
            store.compact();
            slower.commit();
        }
        assertThat(rows()).isEqualTo(rows);
    }

    @Test
    void aRowIsDeletedOnlyOnce() {
        append(1);
        List<Row> rows = rows();
        try (Transaction loser = store.begin()) {
            Table table = loser.snapshot().table(ticks);
            update(loser, rows);
            commit(winner -> Ticks.delete(winner, table, List.of(rows.getFirst(), rows.getFirst())));
            assertFails(Kind.CONFLICT, "same rows", loser::commit);
        }
        assertThat(rows()).isEmpty();
    }

    @Test
    void catalogChangesConflict() {
        try (Transaction writer = store.begin();
                Transaction creator = store.begin();
                Transaction deriver = store.begin()) {
            writer.append(ticks, batch(1000));
            creator.createTable(Ticks.schema("other"));
            deriver.createDerivedTable(Ticks.schema("view"), List.of(ticks));
            commit(winner -> {
                winner.dropTable(ticks);
                winner.createTable(Ticks.schema("OTHER"));
            });
            assertFails(Kind.CONFLICT, "dropped table 'Ticks'", writer::commit);
            assertFails(Kind.CONFLICT, "created table 'other'", creator::commit);
            assertFails(Kind.CONFLICT, "'view'", deriver::commit);
        }
        assertThat(files("segments")).isEmpty();
    }

    @Test
    void theCatalogSurvivesAKillAndAReopening() {
        List<Row> odd = List.of(Ticks.row(0, "\uD800", 1), Ticks.row(0, "\uD801", 1), Ticks.row(0, "A", 1));
        commit(transaction -> {
            transaction.setProperty("kept", "1");
            transaction.setProperty("removed", "2");
            transaction.setProperty("removed", null);
            transaction.dropTable(ticks);
            ticks = transaction.createTable(Ticks.schema("ticks"));
            transaction.append(ticks, Ticks.batch(odd));
        });
        for (Runnable restart : List.<Runnable>of(this::kill, this::reopen)) {
            restart.run();
            try (Snapshot snapshot = store.snapshot()) {
                assertThat(snapshot.properties()).isEqualTo(Map.of("kept", "1"));
                assertThat(snapshot.tables()).containsExactly(snapshot.table("TICKS"));
            }
            assertThat(rows()).extracting(Row::symbol).containsExactly("\uD800", "\uD801", "A");
        }
    }

    @Test
    void aRefusedBatchAddsNothing() {
        commit(transaction -> {
            Row timeless = new Row(null, "A", 1.0, 1L, null, null, 0);
            Row huge = new Row(0L, "A", 1.0, 1L, "é".repeat((1 << 19) + 1), null, 0);
            assertFails(
                    Kind.INVALID,
                    "column 'ts'",
                    () -> transaction.append(ticks, Ticks.batch(List.of(Ticks.row(0, "A", 1), timeless))));
            assertFails(Kind.INVALID, "column 'note'", () -> transaction.append(ticks, Ticks.batch(List.of(huge))));
            assertFails(Kind.INVALID, "already exists", () -> transaction.createTable(Ticks.schema("ticks")));
            assertFails(Kind.INVALID, "key column", () -> transaction.createTable(Ticks.schema("t", 0, 2)));
        });
        assertThat(rows()).isEmpty();
    }

    @Test
    void writingADerivedTableTouchesNoFileAndTakesNoNumber() {
        long created = commit(transaction -> transaction.createDerivedTable(Ticks.schema("view"), List.of(ticks)));
        disk.watch((call, file) -> {
            throw new AssertionError(call + " " + file);
        });
        long refreshed = commit(transaction -> {
            int view = transaction.snapshot().table("view").id();
            transaction.append(view, batch(3));
            transaction.caughtUp(view, new Position(created, Long.MAX_VALUE, created));
        });
        assertThat(refreshed).isEqualTo(created);
        disk.mend();
        kill();
        try (Snapshot snapshot = store.snapshot()) {
            assertThat(snapshot.table("view").rowCount()).isZero();
            assertThat(snapshot.table("view").pending())
                    .containsExactly(new Change.Span(created, ticks, 0, Long.MIN_VALUE, Long.MAX_VALUE, created));
        }
    }

    @Test
    void aSpanOfSeveralCommitsIsPendingUntilTheLast() {
        long created = commit(transaction -> transaction.createDerivedTable(Ticks.schema("view"), List.of(ticks)));
        commit(transaction -> transaction.caughtUp(
                transaction.snapshot().table("view").id(), new Position(created, Long.MAX_VALUE, created)));
        append(2);
        append(5);
        reopen();
        commit(transaction -> transaction.caughtUp(
                transaction.snapshot().table("view").id(), new Position(created + 1, Long.MAX_VALUE, created + 1)));
        try (Snapshot snapshot = store.snapshot()) {
            assertThat(snapshot.table("view").pending())
                    .containsExactly(new Change.Span(created + 2, ticks, 0, 0, 4, created + 2));
        }
    }

    @Test
    void aQuietSymbolsLatestRowFollowsLateRowsAndDeletes() {
        List<Row> days = LongStream.range(0, 5)
                .mapToObj(day -> Ticks.row(day * Ticks.DAY, day == 0 ? "QUIET" : "A", day))
                .toList();
        commit(transaction -> transaction.append(ticks, Ticks.batch(days)));
        assertLatestSizes(0, 4);
        commit(transaction -> transaction.append(ticks, Ticks.batch(List.of(Ticks.row(2 * Ticks.DAY, "QUIET", 7)))));
        assertLatestSizes(4, 7);
        commit(transaction -> transaction.append(ticks, Ticks.batch(List.of(Ticks.row(4 * Ticks.DAY, "QUIET", 8)))));
        assertLatestSizes(4, 8);
        commit(transaction ->
                Ticks.delete(transaction, transaction.snapshot().table(ticks), List.of(rows().getLast())));
        assertLatestSizes(4, 7);
    }

    /** Asks twice, because the second walk skips what the first found empty. */
    private void assertLatestSizes(long first, long second) {
        try (Snapshot snapshot = store.snapshot()) {
            for (int walk = 0; walk < 2; walk++) {
                assertThat(Ticks.read(snapshot.table(ticks).scanLatest(ScanSpec.all(Ticks.COLUMNS))))
                        .extracting(Row::size)
                        .containsExactly(first, second);
            }
        }
    }

    @Test
    void filesStayForASnapshotAndGoAfterIt() {
        append(1000);
        try (Snapshot snapshot = store.snapshot()) {
            commit(transaction -> transaction.dropTable(ticks));
            store.checkpoint();
            assertThat(Ticks.read(snapshot.table(ticks))).hasSize(1000);
        }
        assertThat(store.doWork()).isOne();
        assertThat(files("segments")).isEmpty();
        assertThat(files("symbols")).isEmpty();
    }

    @Test
    void manyShortRunsLeaveFewFilesAndNoLog() {
        for (int run = 0; run < 10; run++) {
            append(1);
            reopen();
        }
        assertThat(files("segments")).hasSize(1);
        assertThat(files("log")).isEmpty();
    }

    @Test
    void whatHasNotChangedIsNotWrittenAgain() {
        append(1);
        store.checkpoint();
        append(1);
        disk.fail(Call.WRITE, ".sym", Kind.IO);
        reopen();
        disk.fail(Call.WRITE, "", Kind.IO);
        reopen();
        assertThat(rows()).hasSize(2);
    }

    @Test
    void anIdleTailIsCheckpointedInTime() {
        append(1);
        assertThat(store.doWork()).isZero();
        now = now.plus(options.checkpointInterval());
        assertThat(store.doWork()).isOne();
        assertThat(files("segments")).hasSize(1);
        now = now.plus(options.checkpointInterval());
        assertThat(store.doWork()).isZero();
    }

    @Test
    void writersKeepTailsBoundedWhenNobodyElseDoes() {
        options = options.withTailBytes(20_000);
        reopen();
        for (int i = 0; i < 50; i++) {
            append(100);
            try (Snapshot snapshot = store.snapshot()) {
                assertThat(snapshot.table(ticks).contents().tailBytes()).isLessThan(70_000);
            }
        }
    }

    @Test
    void aFullDiskLosesNothingAndPasses() {
        append(1);
        disk.fail(Call.WRITE, ".seg", Kind.DISK_FULL);
        assertFails(Kind.DISK_FULL, ".seg", () -> append(1000));
        assertFails(Kind.DISK_FULL, ".seg", store::checkpoint);
        assertThat(files("segments")).isEmpty();
        disk.fail(Call.WRITE, "manifest.new", Kind.DISK_FULL);
        assertFails(Kind.DISK_FULL, "manifest", store::checkpoint);
        disk.mend();
        append(1);
        reopen();
        assertThat(rows()).hasSize(2);
    }

    @Test
    void aDamagedManifestIsReportedWithItsName() throws IOException {
        append(1);
        store.close();
        Path file = directory.resolve("manifest");
        flipMiddleBit(file);
        assertFails(Kind.DAMAGED, file.toString(), this::reopen);
        flipMiddleBit(file);
        reopen();
    }

    @Test
    void aDamagedSegmentDoesNotHoldUpCheckpoints() throws IOException {
        append(1);
        reopen();
        Path segment = files("segments").getFirst();
        flipMiddleBit(segment);
        append(1);
        reopen();
        assertThat(files("log")).isEmpty();
        assertFails(Kind.DAMAGED, segment.toString(), this::rows);
    }

    @Test
    void aMissingSegmentThatTheLogNamesDoesNotStopWrites() {
        append(1000);
        directory = WatchedDisk.copy(directory, root.resolve("crashed"));
        Path segment = files("segments").getFirst();
        disk.delete(segment);
        reopen();
        store.compact();
        append(1);
        assertFails(Kind.DAMAGED, segment + " is damaged: it is missing", this::rows);
    }

    @Test
    void aLostManifestDoesNotMakeOrphansOfTheSegments() {
        append(1);
        store.close();
        disk.delete(directory.resolve("manifest"));
        assertFails(Kind.DAMAGED, "missing", this::reopen);
        assertThat(files("segments")).hasSize(1);
    }

    @Test
    void aClosedStoreSaysSo() {
        try (Transaction transaction = store.begin()) {
            transaction.append(ticks, batch(1));
            store.close();
            assertFails(Kind.CLOSED, "closed", transaction::commit);
            assertFails(Kind.CLOSED, "closed", store::snapshot);
        }
    }

    @Test
    void concurrentUpdatesAreNeverLostOrSeenInPart() throws Exception {
        options = options.withBackground(true)
                .withTailRows(64)
                .withCheckpointBytes(20_000)
                .withStagingBytes(20_000);
        reopen();
        append(1);
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            List<Future<?>> writers = Stream.<Future<?>>generate(() -> threads.submit(() -> increment(40)))
                    .limit(3)
                    .toList();
            while (!writers.stream().allMatch(Future::isDone)) {
                store.doWork();
                List<Row> rows = rows();
                assertThat((long) rows.size())
                        .isEqualTo(1 + 20 * rows.getFirst().size());
            }
            for (Future<?> writer : writers) {
                writer.get();
            }
        }
        reopen();
        assertThat(rows().getFirst().size()).isEqualTo(120);
    }

    /** Each commit adds one to the first row's size, and twenty rows to the table. */
    private void increment(int times) {
        int done = 0;
        while (done < times) {
            try (Transaction transaction = store.begin()) {
                Table table = transaction.snapshot().table(ticks);
                Row counter = Ticks.read(table.scan(ScanSpec.all(Ticks.COLUMNS).between(0, 0)))
                        .getFirst();
                Ticks.delete(transaction, table, List.of(counter));
                Ticks.replace(
                        transaction,
                        table,
                        List.of(Ticks.row(0, "A", counter.size() + 1).withArrival(counter.arrival())));
                transaction.append(ticks, batch(20));
                transaction.commit();
                done++;
            } catch (StoreException e) {
                assertThat(e.kind()).isEqualTo(Kind.CONFLICT);
            }
        }
    }

    private long commit(Consumer<Transaction> changes) {
        try (Transaction transaction = store.begin()) {
            changes.accept(transaction);
            return transaction.commit();
        }
    }

    private void append(int count) {
        commit(transaction -> transaction.append(ticks, batch(count)));
    }

    private void update(Transaction transaction, List<Row> rows) {
        Table table = transaction.snapshot().table(ticks);
        Ticks.delete(transaction, table, rows);
        Ticks.replace(transaction, table, rows);
    }

    private static Batch batch(int count) {
        return Ticks.batch(
                LongStream.range(0, count).mapToObj(i -> Ticks.row(i, "A", i)).toList());
    }

    private List<Row> rows() {
        try (Snapshot snapshot = store.snapshot()) {
            return Ticks.read(snapshot.table(ticks));
        }
    }

    private List<Path> files(String subdirectory) {
        return disk.list(directory.resolve(subdirectory));
    }

    private void reopen() {
        store.close();
        store = Store.open(directory, options);
    }

    private void kill() {
        directory = WatchedDisk.copy(directory, root.resolve("killed"));
        reopen();
    }

    private static void flipMiddleBit(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2] ^= 1;
        Files.write(file, bytes);
    }
}
