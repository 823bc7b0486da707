package io.kdb.store.log;

import static io.kdb.store.io.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.io.Disk;
import io.kdb.store.io.StoreException.Kind;
import io.kdb.store.io.WatchedDisk;
import io.kdb.store.io.WatchedDisk.Call;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommitLogTest {
    private static final int SMALL = 101;
    private static final long FILE_BYTES = 64 << 20;

    private final WatchedDisk disk = new WatchedDisk();
    private final Map<Long, ByteBuffer> replayed = new LinkedHashMap<>();

    @TempDir
    Path root;

    private Path directory;

    @BeforeEach
    void chooseDirectory() {
        directory = root.resolve("log");
    }

    @Test
    void replaysPayloadsOfAnySizeAfterACommit() {
        int[] sizes = {5, 0, 1, Entry.MAX_PIECE_BYTES, Entry.MAX_PIECE_BYTES + 1, 40 << 20, 7};
        try (CommitLog log = open(0)) {
            for (int i = 0; i < sizes.length; i++) {
                log.append(10L * (i + 1), payload(i, sizes[i]));
            }
        }
        assertThat(replay(10)).containsExactly(20L, 30L, 40L, 50L, 60L, 70L);
        for (int i = 1; i < sizes.length; i++) {
            assertThat(replayed.get(10L * (i + 1))).isEqualTo(payload(i, sizes[i]));
        }
    }

    @Test
    void aFileThatTheDiskCannotReadIsNamed() {
        try (CommitLog log = open(0)) {
            commit(log, 1, 2);
        }
        disk.spoilMappings(".cq4");

        assertFails(Kind.DAMAGED, file(0).entries() + " is damaged: the disk cannot read it", () -> open(0));
    }

    @Test
    void readingMakesNoQueue() {
        assertThat(replay(7)).isEmpty();
        assertThat(disk.list(directory)).isEmpty();
    }

    @Test
    void forcesTheFileAndItsDirectoriesOnTheWritersThread() {
        List<Path> synced = new ArrayList<>();
        Thread writer = Thread.currentThread();
        try (CommitLog log = openWithTinyFiles()) {
            disk.watch((call, file) -> {
                if (call == Call.SYNC && Thread.currentThread().equals(writer)) {
                    synced.add(file);
                }
            });
            log.append(1, payload(1, SMALL));
            log.append(2, payload(2, SMALL));
            log.awaitDurable(2);
            assertThat(synced)
                    .containsSubsequence(file(0).entries(), directory, file(1).directory(), file(1).entries());
        }
    }

    @Test
    void oneSyncCoversAllWhoWaitBehindAnother() throws Exception {
        AtomicInteger syncs = new AtomicInteger();
        CountDownLatch syncing = new CountDownLatch(1);
        Semaphore finish = new Semaphore(0);
        try (CommitLog log = open(0);
                ExecutorService threads = Executors.newCachedThreadPool()) {
            log.append(1, payload(1, SMALL));
            disk.watch((call, _) -> {
                if (call == Call.SYNC && syncs.incrementAndGet() == 1) {
                    syncing.countDown();
                    finish.acquireUninterruptibly();
                }
            });
            List<Future<?>> waits = new ArrayList<>(List.of(threads.submit(() -> log.awaitDurable(1))));
            syncing.await();
            for (long commit : LongStream.rangeClosed(2, 9).toArray()) {
                log.append(commit, payload(commit, SMALL));
                waits.add(threads.submit(() -> log.awaitDurable(commit)));
            }
            assertThat(waits).noneMatch(Future::isDone);
            finish.release();
            for (Future<?> wait : waits) {
                wait.get();
            }
            assertThat(syncs).hasValue(2);
        }
    }

    @Test
    void aTornTailIsDroppedAndNeverComesBack() throws IOException {
        try (CommitLog log = open(0)) {
            commit(log, 1, 1);
            log.append(2, payload(2, SMALL));
            log.append(3, payload(3, SMALL));
        }
        damage(0, payload(2, SMALL));
        assertThat(replay(0)).containsExactly(1L);
        Path trimmedCopy = WatchedDisk.copy(directory, root.resolve("copy"));
        CommitLog.open(disk, trimmedCopy, 2, replayed::put, FILE_BYTES).close();
        assertThat(replayed).containsOnlyKeys(1L);
        try (CommitLog log = open(0)) {
            log.append(2, payload(22, SMALL));
        }
        assertThat(replay(0)).containsExactly(1L, 2L);
        assertThat(replayed.get(2L)).isEqualTo(payload(22, SMALL));
    }

    @Test
    void aFileMayEndAnywhereInItsLastCommit() throws IOException {
        try (CommitLog log = open(0)) {
            commit(log, 1, 2);
        }
        int position = positionOf(0, payload(2, SMALL));
        for (int length = position + SMALL - 1; length > position - Entry.HEADER_BYTES; length -= 13) {
            try (RandomAccessFile file = new RandomAccessFile(file(0).entries().toFile(), "rw")) {
                file.setLength(length);
            }
            file(1).delete(disk);
            assertThat(replay(0)).containsExactly(1L);
        }
    }

    @Test
    void damageBeforeALaterCommitIsAnErrorUnlessACheckpointCoversIt() throws IOException {
        try (CommitLog log = open(0)) {
            commit(log, 1, 3);
        }
        damage(0, payload(2, SMALL));
        assertFails(Kind.DAMAGED, file(0).entries().toString(), () -> replay(0));
        assertThat(replay(2)).containsExactly(3L);
    }

    @Test
    void damageWithinTheLastSyncedGroupIsAnError() throws IOException {
        try (CommitLog log = open(0)) {
            log.append(1, payload(1, SMALL));
            commit(log, 2, 2);
        }
        damage(0, payload(1, SMALL));
        assertFails(Kind.DAMAGED, file(0).entries().toString(), () -> replay(0));
    }

    @Test
    void needsNothingOfChroniclesHeaderIndexMetadataOrLock() throws IOException {
        Path killed = root.resolve("killed");
        try (CommitLog log = open(0)) {
            commit(log, 1, 3);
            directory = WatchedDisk.copy(directory, killed);
        }
        byte[] ones = new byte[positionOf(0, payload(1, SMALL)) - Entry.HEADER_BYTES];
        Arrays.fill(ones, (byte) -1);
        for (Path path : disk.list(file(0).directory())) {
            try (Disk.Editor editor = disk.edit(path)) {
                editor.write(0, ByteBuffer.wrap(ones));
            }
        }
        try (CommitLog log = open(0)) {
            commit(log, 4, 4);
        }
        assertThat(replay(0)).containsExactly(1L, 2L, 3L, 4L);
    }

    @Test
    void noFileDependsOnTheDate() {
        try (CommitLog log = open(0)) {
            commit(log, 1, 1);
        }
        assertThat(disk.list(file(0).directory()).stream()
                        .map(path -> path.getFileName().toString()))
                .containsExactly("19700101F.cq4", "metadata.cq4t");
    }

    @Test
    void trimsWholeFiles() {
        try (CommitLog log = openWithTinyFiles()) {
            commit(log, 1, 4);
            log.trim(2);
            assertThat(LogFile.list(disk, directory)).containsExactly(file(2), file(3));
        }
        assertThat(replay(2)).containsExactly(3L, 4L);
        assertThat(replay(4)).isEmpty();
        assertThat(disk.list(directory)).isEmpty();
    }

    @Test
    void aLargeFileGoesThoughCommitsOvertakeEveryTrim() {
        try (CommitLog log = open(0)) {
            log.append(1, payload(1, 2 << 20));
            commit(log, 2, 2);
            log.trim(1);
            commit(log, 3, 4);
            log.trim(3);
            assertThat(LogFile.list(disk, directory)).containsExactly(file(2));
        }
        assertThat(replay(3)).containsExactly(4L);
    }

    @Test
    void aLargeLastFileGoesOnceAllOfItIsTrimmed() {
        try (CommitLog log = open(0)) {
            log.append(1, payload(1, 2 << 20));
            commit(log, 2, 2);
            log.trim(1);
            assertThat(LogFile.list(disk, directory)).containsExactly(file(0));
            log.trim(2);
            assertThat(disk.list(directory)).isEmpty();
            commit(log, 3, 3);
            log.trim(3);
            commit(log, 4, 4);
            assertThat(LogFile.list(disk, directory)).containsExactly(file(2));
        }
        assertThat(replay(3)).containsExactly(4L);
    }

    @Test
    void aFailedSyncIsNeverTriedAgain() {
        try (CommitLog log = open(0)) {
            commit(log, 1, 1);
            disk.fail(Call.SYNC, ".cq4", Kind.IO);
            assertFails(Kind.IO, ".cq4", () -> commit(log, 2, 2));
            disk.mend();
            assertFails(Kind.IO, ".cq4", () -> log.awaitDurable(2));
            assertFails(Kind.IO, ".cq4", () -> log.append(3, payload(3, SMALL)));
            log.awaitDurable(1);
            log.resume();
            commit(log, 2, 2);
            assertThat(LogFile.list(disk, directory)).containsExactly(file(0), file(1));
        }
        assertThat(replay(0)).containsExactly(1L, 2L);
    }

    @Test
    void aFullDiskOnlyPausesWrites() {
        try (CommitLog log = open(0)) {
            commit(log, 1, 1);
            disk.fail(Call.WRITE, ".cq4", Kind.DISK_FULL);
            assertFails(Kind.DISK_FULL, ".cq4", () -> log.append(2, payload(2, 1 << 20)));
            disk.mend();
            commit(log, 2, 2);
        }
        assertThat(replay(0)).containsExactly(1L, 2L);
    }

    @Test
    void anyThreadMayAppendEvenWhenInterrupted() {
        try (CommitLog log = open(0)) {
            CompletableFuture.runAsync(() -> commit(log, 1, 1)).join();
        }
        try (CommitLog log = open(0)) {
            Thread.currentThread().interrupt();
            commit(log, 2, 2);
            assertThat(Thread.interrupted()).isTrue();
            CompletableFuture.runAsync(() -> commit(log, 3, 3)).join();
        }
        assertThat(replay(0)).containsExactly(1L, 2L, 3L);
    }

    private CommitLog open(long after) {
        replayed.clear();
        return CommitLog.open(disk, directory, after, replayed::put, FILE_BYTES);
    }

    private CommitLog openWithTinyFiles() {
        return CommitLog.open(disk, directory, 0, replayed::put, 1);
    }

    private List<Long> replay(long after) {
        open(after).close();
        return List.copyOf(replayed.keySet());
    }

    private LogFile file(long after) {
        return LogFile.after(directory, after);
    }

    private static void commit(CommitLog log, long first, long last) {
        for (long commit = first; commit <= last; commit++) {
            log.append(commit, payload(commit, SMALL));
            log.awaitDurable(commit);
        }
    }

    private static ByteBuffer payload(long seed, int size) {
        byte[] bytes = new byte[size];
        new Random(seed).nextBytes(bytes);
        return ByteBuffer.wrap(bytes);
    }

    private int positionOf(long fileAfter, ByteBuffer content) {
        ByteBuffer bytes = ByteBuffer.wrap(disk.read(file(fileAfter).entries()));
        return IntStream.range(0, bytes.limit())
                .filter(at -> bytes.slice(at, SMALL).equals(content))
                .findFirst()
                .orElseThrow();
    }

    private void damage(long fileAfter, ByteBuffer content) throws IOException {
        try (RandomAccessFile file =
                new RandomAccessFile(file(fileAfter).entries().toFile(), "rw")) {
            file.seek(positionOf(fileAfter, content));
            file.write(~content.get(0));
        }
    }
}
