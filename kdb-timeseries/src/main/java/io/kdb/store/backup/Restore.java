package io.kdb.store.backup;

import io.kdb.store.format.DictionaryFile;
import io.kdb.store.format.Manifest;
import io.kdb.store.format.SegmentFiles;
import io.kdb.store.io.Disk;
import io.kdb.store.io.StoreException;
import io.kdb.store.log.CommitLog;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;

/**
 * Makes a database of a backup, as it would be after a crash: opening it replays the log. The manifest is begun first,
 * under a name that keeps the directory from being opened, and is renamed last.
 */
public final class Restore {
    private static final long LOG_FILE_BYTES = 64 << 20;

    private final Disk disk;
    private final BackupDirectory source;
    private final Path target;
    private final Path unfinished;
    private final List<Path> fileDirectories;

    private Restore(Disk disk, BackupDirectory source, Path target) {
        this.disk = disk;
        this.source = source;
        this.target = target;
        unfinished = target.resolve(Manifest.RESTORING);
        fileDirectories = List.of(SegmentFiles.directoryIn(target), DictionaryFile.directoryIn(target));
    }

    /** The target must be missing, empty, or left by a restore that did not finish. */
    public static Copied run(Disk disk, Path from, Path database) {
        BackupDirectory source = new BackupDirectory(disk, from);
        if (!disk.exists(source.root())) {
            throw new StoreException(StoreException.Kind.INVALID, "there is no finished backup in " + from);
        }
        Restore restore = new Restore(disk, source, database);
        // Before the lock too, since that leaves a file.
        restore.requireFreeTarget();
        Image image = source.image();
        disk.createDirectories(database);
        try (Disk.Lock _ = disk.lock(database)) {
            restore.requireFreeTarget();
            return restore.write(image);
        }
    }

    private void requireFreeTarget() {
        if (!disk.exists(unfinished) || disk.exists(Manifest.fileIn(target))) {
            Directories.requireEmpty(disk, target, "restore into");
        }
    }

    private Copied write(Image first) {
        clear();
        disk.makePrivate(target);
        Sweep.Result swept;
        try {
            // Empty for now: a backup that is taken meanwhile may yet bring another image.
            disk.create(unfinished).close();
            disk.syncDirectory(target);
            disk.syncParents(target);
            fileDirectories.forEach(disk::createDirectories);
            swept = new Sweep(disk, source, (file, content) -> file.copy(disk, content, target.resolve(file.name())))
                    .run(first)
                    .requireSound();
            fileDirectories.forEach(disk::syncDirectory);
            writeLog(swept.image());
            writeManifest(swept.image());
        } catch (StoreException e) {
            clearAfter(e);
            throw e;
        }
        disk.rename(unfinished, Manifest.fileIn(target));
        disk.syncDirectory(target);
        return new Copied(swept.image().lastCommit(), swept.bytes(), swept.bytes());
    }

    private void writeLog(Image image) {
        Path directory = Manifest.logDirectoryIn(target);
        try (CommitLog log = CommitLog.open(disk, directory, image.checkpointCommit(), (_, _) -> {}, LOG_FILE_BYTES)) {
            image.commits().forEach(commit -> log.append(commit.number(), commit.payload()));
            log.awaitDurable(image.lastCommit());
        }
    }

    private void writeManifest(Image image) {
        try (Disk.Editor out = disk.edit(unfinished)) {
            out.write(0, ByteBuffer.wrap(image.manifest()));
            out.sync();
        }
    }

    /** Takes back an unfinished restore. What marks it as one goes last. */
    private void clear() {
        fileDirectories.forEach(this::deleteDirectory);
        Path log = Manifest.logDirectoryIn(target);
        if (disk.exists(log)) {
            disk.list(log).forEach(this::deleteDirectory);
            disk.delete(log);
        }
        disk.syncDirectory(target);
        disk.delete(unfinished);
    }

    private void clearAfter(StoreException failure) {
        try {
            clear();
        } catch (StoreException e) {
            failure.addSuppressed(e);
        }
    }

    private void deleteDirectory(Path directory) {
        if (disk.exists(directory)) {
            disk.list(directory).forEach(disk::delete);
            disk.delete(directory);
        }
    }
}
