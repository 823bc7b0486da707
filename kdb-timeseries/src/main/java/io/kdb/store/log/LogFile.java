package io.kdb.store.log;

import io.kdb.store.io.Disk;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * One stretch of the log: a Chronicle queue with a single cycle, in a directory named after the commit that precedes
 * it. It holds the commits up to the next file's name; anything later in it was never acknowledged.
 */
record LogFile(Path directory, long after) {
    private static final Pattern NAME = Pattern.compile("0[0-9]{18}");
    private static final int NAME_DIGITS = 19;

    static LogFile after(Path log, long commit) {
        String digits = Long.toString(commit);
        return new LogFile(log.resolve("0".repeat(NAME_DIGITS - digits.length()) + digits), commit);
    }

    /** The files of a log, oldest first. */
    static List<LogFile> list(Disk disk, Path log) {
        return disk.list(log).stream()
                .filter(path -> NAME.matcher(path.getFileName().toString()).matches())
                .map(path -> new LogFile(path, Long.parseLong(path.getFileName().toString())))
                .toList();
    }

    Path log() {
        return Objects.requireNonNull(directory.getParent());
    }

    Path entries() {
        return directory.resolve(Disk.Queue.FILE_NAME);
    }

    /**
     * Makes this an empty directory, durably. That alone voids whatever an older file holds beyond {@link #after}, so the
     * directory is never away meanwhile.
     */
    void clear(Disk disk) {
        disk.createDirectories(directory);
        disk.list(directory).forEach(disk::delete);
        disk.syncDirectory(directory);
        disk.syncDirectory(log());
    }

    /** Copies the entries, durably. */
    void copyTo(Disk disk, LogFile copy) {
        if (disk.exists(entries())) {
            disk.createDirectories(copy.directory);
            try (Disk.Output out = disk.create(copy.entries())) {
                out.write(ByteBuffer.wrap(disk.read(entries())));
                out.sync();
            }
            disk.syncDirectory(copy.directory);
        }
    }

    /** Durable on return, so that an older file can never outlive the newer one that supersedes its torn tail. */
    void delete(Disk disk) {
        if (disk.exists(directory)) {
            disk.list(directory).forEach(disk::delete);
            disk.delete(directory);
        }
        disk.syncDirectory(log());
    }
}
