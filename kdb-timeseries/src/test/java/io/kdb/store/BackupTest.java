package io.kdb.store;

import static io.kdb.store.io.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.kdb.store.backup.Backup;
import io.kdb.store.backup.Check;
import io.kdb.store.backup.Copied;
import io.kdb.store.backup.Damage;
import io.kdb.store.backup.Restore;
import io.kdb.store.io.Disk;
import io.kdb.store.io.StoreException;
import io.kdb.store.io.StoreException.Kind;
import io.kdb.store.io.WatchedDisk;
import io.kdb.store.io.WatchedDisk.Call;
import io.kdb.store.table.Mark;
import io.kdb.store.table.Snapshot;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each commit adds the same rows to two tables, so any copy that has half of one shows it. */
class BackupTest {
    private static final int BACKUPS = Integer.getInteger("kdb.backups", 5);

    /** So many rows go to segments that the log only names. */
    private static final int BULK = 300;

    private final WatchedDisk disk = new WatchedDisk();
    private final StoreOptions options =
            StoreOptions.defaults().withBackground(false).withCommitBytes(10_000);

    @TempDir
    Path root;

    private Path directory;
    private Path backup;
    private Store store;
    private int copies;
    private long today;

    @BeforeEach
    void create() {
        directory = root.resolve("db");
        backup = root.resolve("backup");
        store = Store.open(directory, options);
        try (Transaction transaction = store.begin()) {
            transaction.createTable(Ticks.schema("a"));
            transaction.createTable(Ticks.schema("b"));
            transaction.commit();
        }
    }

    @AfterEach
    void close() {
        store.close();
    }

    @Test
    void aBackupHasTheCheckpointTheLogAndTheMarks() throws IOException {
        write(1, 5);
        store.checkpoint();
        write(BULK, 5);
        write(2, 5);
        Mark mark = new Mark("keys", "k", 7);
        try (Transaction transaction = store.begin()) {
            transaction.setMark(mark, null);
            transaction.commit();
        }
        backUp();
        Path restored = restore();
        try (Store copy = Store.open(restored, options)) {
            assertThat(sizes(copy)).hasSize(BULK + 3);
            assertThat(copy.findMark("keys", "k")).isEqualTo(mark);
        }
        for (Path each : List.of(backup, restored)) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(each)))
                    .isEqualTo("rwx------");
        }
    }

    @Test
    void onlyWhatIsNewIsCopiedAndWhatIsSpentGoes() throws IOException {
        write(BULK, 5);
        store.checkpoint();
        Copied first = backUp();
        assertThat(first.writtenBytes()).isEqualTo(first.bytes());
        assertThat(backUp().writtenBytes()).isEqualTo(Files.size(directory.resolve("manifest")));
        write(BULK, 5);
        store.compact();
        backUp();
        assertThat(files(backup, ".seg")).hasSameSizeAs(files(directory, ".seg"));
        assertThat(restoredSizes()).hasSize(2 * BULK);
    }

    @Test
    void aDatabaseThatWentAnotherWayHasOtherFilesUnderTheSameNames() throws IOException {
        backUp();
        Path other = restore();
        write(1, 5);
        store.close();
        backUp();
        store = Store.open(other, options);
        write(1, 6);
        store.close();
        assertThat(files(other, ".seg"))
                .map(Path::getFileName)
                .isEqualTo(
                        files(directory, ".seg").stream().map(Path::getFileName).toList());
        Backup.take(disk, other, backup);
        assertThat(restoredSizes()).containsExactly(6L);
    }

    @Test
    void aRottenCopyIsFoundRefusedAndThenReplaced() throws IOException {
        write(1, 5);
        store.checkpoint();
        backUp();
        for (String suffix : List.of(".seg", ".sym", "backup.kdb")) {
            Path file = rot(files(backup, suffix).getFirst());
            assertThat(Check.of(disk, backup).damage()).map(Damage::file).containsExactly(file);
            Path target = root.resolve("target");
            assertFails(Kind.DAMAGED, file.toString(), () -> Restore.run(disk, backup, target));
            assertFails(Kind.INVALID, "no database", () -> Check.of(disk, target));
            backUp();
            assertThat(restoredSizes()).containsExactly(5L);
        }
    }

    @Test
    void damageInTheDatabaseNeverReachesTheBackup() throws IOException {
        write(1, 5);
        store.checkpoint();
        backUp();
        rot(files(directory, ".seg").getFirst());
        write(1, 6);
        backUp();
        write(BULK, 7);
        Path named = rot(files(directory, ".seg").getLast());
        assertFails(Kind.DAMAGED, named.toString(), this::backUp);
        assertThat(restoredSizes()).containsExactly(5L, 6L);
    }

    @Test
    void damageInTheLogIsListedAndNotCopied() throws IOException {
        write(1, 5);
        store.close();
        store = Store.open(directory, options);
        IntStream.range(0, 3).forEach(_ -> write(1, 0x4141_4141_4141_4141L));
        Path crashed = WatchedDisk.copy(directory, root.resolve("crashed"));
        Path log = files(crashed, ".cq4").getFirst();
        byte[] content = Files.readAllBytes(log);
        content[new String(content, StandardCharsets.ISO_8859_1).indexOf("AAAAAAAA")] ^= 1;
        Files.write(log, content);
        disk.watch((call, file) -> fail("%s of %s", call, file));
        assertThat(Check.of(disk, crashed).damage()).map(Damage::file).containsExactly(log);
        disk.mend();
        assertFails(Kind.DAMAGED, log.toString(), () -> Backup.take(disk, crashed, backup));
    }

    /** With rows of the same day it replaces the segments too; with those of a new day, only the log. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aCheckpointMayComeBeforeAnyRead(int daysPerRound) {
        AtomicInteger left = new AtomicInteger();
        Disk overtaken = (Disk) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Disk.class}, (_, method, arguments) -> {
                    if (arguments[0] instanceof Path path
                            && path.startsWith(directory)
                            && left.getAndDecrement() == 0) {
                        store.compact();
                        store.close();
                        store = Store.open(directory, options);
                    }
                    try {
                        return method.invoke(disk, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
        for (int reads = 0; reads == 0 || left.get() < 0; reads++) {
            today += daysPerRound * Ticks.DAY;
            long acknowledged = write(BULK, 5);
            left.set(reads);
            assertThat(Backup.take(overtaken, directory, backup).commit()).isGreaterThanOrEqualTo(acknowledged);
            assertThat(Check.of(disk, backup).damage()).isEmpty();
        }
    }

    @Test
    void aBackupThatStopsAtAnyCallLeavesAWholeOne() {
        write(1, 5);
        store.checkpoint();
        backUp();
        write(1, 6);
        store.checkpoint();
        Path before = backup;
        boolean stopped = true;
        for (int calls = 0; stopped; calls++) {
            backup = WatchedDisk.copy(before, root.resolve("backup" + calls));
            stopped = stopsAfter(calls, this::backUp);
            assertThat(restoredSizes()).isIn(List.of(5L), List.of(5L, 6L));
            backUp();
            assertThat(restoredSizes()).containsExactly(5L, 6L);
        }
    }

    @Test
    void failedBackupsDoNotPileUpFiles() throws IOException {
        disk.fail(Call.WRITE, "backup.kdb.new", Kind.DISK_FULL);
        for (int attempt = 0; attempt < 3; attempt++) {
            write(1, 5);
            store.compact();
            assertFails(Kind.DISK_FULL, "backup.kdb.new", this::backUp);
            assertThat(files(backup, ".seg")).hasSameSizeAs(files(directory, ".seg"));
        }
    }

    @Test
    void aRestoreThatStopsAtAnyCallLeavesNoPartOfADatabase() {
        write(1, 5);
        store.checkpoint();
        write(1, 6);
        backUp();
        int refused = 0;
        boolean stopped = true;
        for (int calls = 0; stopped; calls++) {
            Path target = root.resolve("target" + calls);
            stopped = stopsAfter(calls, () -> Restore.run(disk, backup, target));
            if (Files.exists(target.resolve("manifest.restoring"))) {
                assertFails(Kind.INVALID, "has not finished", () -> Store.open(target, options));
                refused++;
            }
            if (!Files.exists(target.resolve("manifest"))) {
                Restore.run(disk, backup, target);
            }
            assertThat(Check.of(disk, target)).isEqualTo(Check.of(disk, backup));
        }
        assertThat(refused).isPositive();
    }

    @Test
    void aCopyOverwritesNothing() throws IOException {
        backUp();
        Path other = root.resolve("other");
        Store.open(other, options).close();
        Path notes = Files.createDirectory(root.resolve("notes"));
        Files.writeString(notes.resolve("todo"), "");
        assertFails(Kind.INVALID, "backup of another database", () -> Backup.take(disk, other, backup));
        assertFails(Kind.INVALID, "it holds a database", () -> Backup.take(disk, directory, other));
        assertFails(Kind.INVALID, "it holds 'todo'", () -> Backup.take(disk, directory, notes));
        assertFails(Kind.INVALID, "no database", () -> Backup.take(disk, notes, backup));
        assertFails(Kind.INVALID, "it holds a database", () -> Restore.run(disk, backup, other));
        assertFails(Kind.INVALID, "it holds 'todo'", () -> Restore.run(disk, backup, notes));
        assertFails(Kind.INVALID, "no finished backup", () -> Restore.run(disk, other, root.resolve("new")));
        assertFails(Kind.INVALID, "is a backup", () -> Store.open(backup, options));
        assertThat(files(notes, "")).hasSize(1);
    }

    @Test
    void backupsAndChecksBesideWritersAndCompactionAreConsistent() throws Exception {
        store.close();
        store = Store.open(
                directory, options.withBackground(true).withTailRows(64).withCheckpointBytes(5_000));
        AtomicBoolean done = new AtomicBoolean();
        AtomicInteger acknowledged = new AtomicInteger();
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            List<Future<?>> writers = Stream.of(1, 2, BULK)
                    .<Future<?>>map(rows -> threads.submit(() -> {
                        while (!done.get()) {
                            write(rows, 5);
                            acknowledged.addAndGet(rows);
                        }
                    }))
                    .toList();
            try {
                for (int round = 0; round < BACKUPS; round++) {
                    int before = acknowledged.get();
                    backUp();
                    assertThat(Check.of(disk, directory).damage()).isEmpty();
                    assertThat(restoredSizes()).hasSizeGreaterThanOrEqualTo(before);
                }
            } finally {
                done.set(true);
            }
            for (Future<?> writer : writers) {
                writer.get();
            }
        }
    }

    private long write(int rows, long size) {
        try (Transaction transaction = store.begin()) {
            for (String table : List.of("a", "b")) {
                transaction.append(
                        transaction.snapshot().table(table).id(),
                        Ticks.batch(IntStream.range(0, rows)
                                .mapToObj(row -> Ticks.row(today + row, "S" + size, size))
                                .toList()));
            }
            return transaction.commit();
        }
    }

    private Copied backUp() {
        return Backup.take(disk, directory, backup);
    }

    private Path restore() {
        Path target = root.resolve("restored" + copies++);
        Restore.run(Disk.local(), backup, target);
        return target;
    }

    private List<Long> restoredSizes() {
        return sizes(restore());
    }

    private List<Long> sizes(Path database) {
        try (Store opened = Store.open(database, options)) {
            return sizes(opened);
        }
    }

    private static List<Long> sizes(Store opened) {
        try (Snapshot snapshot = opened.snapshot()) {
            List<Ticks.Row> rows = Ticks.read(snapshot.table("a"));
            assertThat(Ticks.read(snapshot.table("b"))).hasSameSizeAs(rows);
            return rows.stream().map(Ticks.Row::size).toList();
        }
    }

    /** As a kill does, it fails every later call too. */
    private boolean stopsAfter(int calls, Runnable copy) {
        AtomicInteger left = new AtomicInteger(calls);
        disk.watch((_, file) -> {
            if (left.getAndDecrement() <= 0) {
                throw new StoreException(Kind.DISK_FULL, "no room for " + file);
            }
        });
        try {
            copy.run();
            return false;
        } catch (StoreException e) {
            assertThat(e).hasMessageContaining("no room for");
            return true;
        } finally {
            disk.mend();
        }
    }

    private static Path rot(Path file) throws IOException {
        byte[] content = Files.readAllBytes(file);
        content[content.length / 2] ^= 1;
        return Files.write(file, content);
    }

    private static List<Path> files(Path directory, String suffix) throws IOException {
        try (Stream<Path> paths = Files.walk(directory)) {
            return paths.filter(
                            path -> Files.isRegularFile(path) && path.toString().endsWith(suffix))
                    .sorted()
                    .toList();
        }
    }
}
