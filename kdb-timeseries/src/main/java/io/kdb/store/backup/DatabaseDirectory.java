package io.kdb.store.backup;

import io.kdb.store.format.DictionaryFile;
import io.kdb.store.format.Manifest;
import io.kdb.store.format.SegmentFiles;
import io.kdb.store.io.Disk;
import io.kdb.store.io.StoreException;
import io.kdb.store.log.CommitLog;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A database, read without its lock. */
record DatabaseDirectory(Disk disk, Path directory) implements Source {
    static DatabaseDirectory require(Disk disk, Path directory) {
        if (!Manifest.isDatabase(disk, directory)) {
            throw new StoreException(StoreException.Kind.INVALID, "there is no database in " + directory);
        }
        return new DatabaseDirectory(disk, directory);
    }

    @Override
    public Path root() {
        return Manifest.fileIn(directory);
    }

    UUID databaseId() {
        return Manifest.decode(root(), Manifest.content(disk, directory), new SegmentFiles(disk, directory))
                .databaseId();
    }

    /** The log loses commits only after a new manifest is in place. So if that has not happened, none is missing. */
    @Override
    public Image image() {
        byte[] manifest = Manifest.content(disk, directory);
        boolean seemedDamaged = false;
        for (int attempt = 0; attempt < Sweep.MAX_ATTEMPTS; attempt++) {
            Image image = Image.of(disk, root(), manifest, this::readLog);
            manifest = Manifest.content(disk, directory);
            if (Arrays.equals(manifest, image.manifest())) {
                if (image.logDamage().isEmpty() || seemedDamaged) {
                    return image;
                }
                // It may be just a spent file of the log that went while it was being read.
                seemedDamaged = true;
            }
        }
        throw Sweep.tooBusy(this);
    }

    @Override
    public Path pathOf(Image image, DataFile file) {
        return directory.resolve(file.name());
    }

    @Override
    public List<Path> fileDirectories() {
        return Stream.of(DictionaryFile.directoryIn(directory), SegmentFiles.directoryIn(directory))
                .filter(disk::exists)
                .toList();
    }

    /** The damage in all of the log, for when no manifest says which of it matters. */
    List<Damage> logDamage() {
        return readLog(CommitLog.beginning(disk, Manifest.logDirectoryIn(directory)), new ArrayList<>());
    }

    private List<Damage> readLog(long after, List<Image.Commit> into) {
        CommitLog.Reader reader = (commit, payload) -> into.add(new Image.Commit(commit, payload));
        return CommitLog.read(disk, Manifest.logDirectoryIn(directory), after, reader).entrySet().stream()
                .map(file -> new Damage(file.getKey(), Owner.NONE, file.getValue()))
                .toList();
    }
}
