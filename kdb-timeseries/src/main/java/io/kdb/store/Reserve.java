package io.kdb.store;

import io.kdb.store.format.Manifest;
import io.kdb.store.io.Disk;
import io.kdb.store.io.StoreException;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Table;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.SplittableRandom;

/**
 * The file {@code reserve}, which only takes up room. Dropped rows free theirs after a commit and a checkpoint, and a
 * full disk has room for those once this file is deleted. For one thread at a time.
 */
final class Reserve {
    private static final int MIB = 1 << 20;

    /** Enough for a new log file and a few commits. A disk with less than this counts as full. */
    private static final long WORKING_BYTES = 2 * MIB;

    /** On a disk with less room than this, the reserve also covers the tails that a checkpoint must write. */
    private static final long LOW_BYTES = 1024 * MIB;

    /** A smaller database keeps no reserve on a disk with room, since it would be a large part of it. */
    private static final long WORTHWHILE_BYTES = 64 * MIB;

    /** The file is made anew if it is this many times larger than it need be. */
    private static final int SLACK = 4;

    private final Disk disk;
    private final Path database;
    private final Path file;

    Reserve(Disk disk, Path database) {
        this.disk = disk;
        this.database = database;
        file = database.resolve("reserve");
    }

    boolean isDiskFull() {
        return disk.freeBytes(database) < WORKING_BYTES;
    }

    /** Gives the room up, unless the disk has as much besides. */
    void releaseIfShort() {
        if (disk.exists(file) && disk.freeBytes(database) < disk.size(file) + WORKING_BYTES) {
            disk.delete(file);
        }
    }

    /** Takes the room that a catalog calls for, or what there is of it. Returns whether that left room for writes. */
    boolean keep(Catalog catalog) {
        long bytes = disk.exists(file) ? disk.size(file) : 0;
        long wanted = wanted(catalog, disk.freeBytes(database) < LOW_BYTES - bytes);
        if (bytes > SLACK * wanted) {
            disk.delete(file);
            bytes = 0;
        }
        long more = bytes < wanted ? Math.min(wanted - bytes, disk.freeBytes(database)) : 0;
        if (more > 0) {
            grow(bytes, bytes + more);
        }
        return !isDiskFull();
    }

    StoreException diskFull() {
        return new StoreException(StoreException.Kind.DISK_FULL, "the disk that holds " + database + " is full");
    }

    private long wanted(Catalog catalog, boolean isLow) {
        if (!isLow && catalog.tables().stream().mapToLong(Table::diskBytes).sum() < WORTHWHILE_BYTES) {
            return 0;
        }
        long checkpointBytes = disk.size(Manifest.fileIn(database)) + (isLow ? catalog.tailBytes() : 0);
        return WORKING_BYTES + Math.ceilDiv(checkpointBytes, MIB) * MIB;
    }

    private void grow(long from, long to) {
        if (!disk.exists(file)) {
            disk.create(file).close();
        }
        // Zeros would take no room on a file system that compresses.
        byte[] noise = new byte[MIB / 4];
        new SplittableRandom(from).nextBytes(noise);
        try (Disk.Editor editor = disk.edit(file)) {
            for (long at = from; at < to; at += noise.length) {
                editor.write(at, ByteBuffer.wrap(noise, 0, (int) Math.min(noise.length, to - at)));
            }
        }
    }
}
