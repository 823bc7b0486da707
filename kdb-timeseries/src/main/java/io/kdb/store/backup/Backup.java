package io.kdb.store.backup;

import io.kdb.store.io.Disk;
import io.kdb.store.io.StoreException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/**
 * Brings a {@link BackupDirectory} up to date with a database, which may be in use. It adds files, then replaces the root,
 * and only then deletes, so the directory holds a whole backup at every moment after its first.
 */
public final class Backup {
    private final Disk disk;
    private final DatabaseDirectory source;
    private final BackupDirectory target;
    private final UUID databaseId;
    private final Path files;
    private long writtenBytes;

    private Backup(Disk disk, DatabaseDirectory source, BackupDirectory target, UUID databaseId) {
        this.disk = disk;
        this.source = source;
        this.target = target;
        this.databaseId = databaseId;
        files = target.filesOf(databaseId);
    }

    /** The backup holds at least the commits that were acknowledged before this call. */
    public static Copied take(Disk disk, Path database, Path to) {
        DatabaseDirectory source = DatabaseDirectory.require(disk, database);
        Backup backup = new Backup(disk, source, new BackupDirectory(disk, to), source.databaseId());
        // Before the lock too, since that leaves a file.
        backup.requireOwnTarget();
        disk.createDirectories(to);
        try (Disk.Lock _ = disk.lock(to)) {
            backup.requireOwnTarget();
            return backup.update();
        }
    }

    private Copied update() {
        if (!disk.exists(files)) {
            disk.makePrivate(target.directory());
            disk.syncParents(target.directory());
            disk.createDirectories(files);
        }
        Image first = source.image();
        deleteLeftovers(first);
        Sweep sweep = new Sweep(disk, source, this::add);
        first.files().forEach(file -> keepIfSound(file, sweep));
        Sweep.Result swept = sweep.run(first).requireSound();
        Image image = swept.image();
        disk.syncDirectory(files);
        target.publish(image);
        deleteAllBut(image.files().stream());
        return new Copied(image.lastCommit(), swept.bytes(), writtenBytes + image.ownBytes());
    }

    /** What failed runs have left must not keep a disk full. */
    private void deleteLeftovers(Image next) {
        // A killed run may have replaced the root, and not made that durable.
        disk.syncDirectory(target.directory());
        deleteAllBut(Stream.concat(previous().stream(), Stream.of(next)).flatMap(image -> image.files().stream()));
    }

    private void deleteAllBut(Stream<DataFile> needed) {
        Set<Path> kept = needed.map(this::copyOf).collect(Collectors.toSet());
        disk.list(files).stream().filter(file -> !kept.contains(file)).forEach(disk::delete);
    }

    /** An earlier copy is read in full each time, since it may have rotted. */
    private void keepIfSound(DataFile file, Sweep sweep) {
        if (disk.exists(copyOf(file))) {
            try {
                sweep.skip(file, file.verify(disk, copyOf(file)));
            } catch (StoreException e) {
                LoggerFactory.getLogger(Backup.class).warn("Copying a file again: {}", e.getMessage());
            }
        }
    }

    private void add(DataFile file, MemorySegment content) {
        file.copy(disk, content, copyOf(file));
        writtenBytes += content.byteSize();
    }

    private Path copyOf(DataFile file) {
        return files.resolve(file.uniqueName());
    }

    private void requireOwnTarget() {
        if (!target.exists()) {
            Directories.requireEmpty(disk, target.directory(), "back up to");
        } else if (!isOfThisDatabase()) {
            throw new StoreException(
                    StoreException.Kind.INVALID,
                    "cannot back up to " + target.directory()
                            + ": it holds a backup of another database; give each database a directory of its own");
        }
    }

    private boolean isOfThisDatabase() {
        return List.of(files).containsAll(target.fileDirectories())
                && previous()
                        .map(image -> image.databaseId().equals(databaseId))
                        .orElse(disk.exists(files));
    }

    /** A root that is damaged or missing is none, and may be replaced. One in a newer format may not. */
    private Optional<Image> previous() {
        try {
            return Optional.of(target.image());
        } catch (StoreException e) {
            if (e.kind() != StoreException.Kind.DAMAGED) {
                throw e;
            }
            return Optional.empty();
        }
    }
}
