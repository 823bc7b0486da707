package io.kdb.store;

import io.kdb.store.format.Manifest;
import io.kdb.store.format.SegmentFiles;
import io.kdb.store.io.Disk;
import io.kdb.store.io.StoreException;
import io.kdb.store.log.CommitLog;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Marks;
import java.nio.file.Path;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/**
 * Ends a damaged log after its last sound commit, so that the database opens again. Nothing is deleted: the rest of the log
 * and the segments that only it may name go to a new directory. If this is interrupted, it can be run again.
 */
public final class Salvage {
    private Salvage() {}

    /** Returns the new directory, or null if the log is sound and nothing was changed. The database must not be open. */
    public static @Nullable Path run(Disk disk, Path database) {
        if (!Manifest.isDatabase(disk, database)) {
            throw new StoreException(StoreException.Kind.INVALID, "there is no database in " + database);
        }
        Manifest.requireOpenable(disk, database);
        try (Disk.Lock _ = disk.lock(database);
                SegmentFiles files = new SegmentFiles(disk, database)) {
            Manifest manifest = new Manifest(disk, database, files);
            Marks marks = new Marks();
            Catalog checkpoint = manifest.readOrCreate(marks);
            Path log = manifest.logDirectory();
            Replayer replayer = new Replayer(checkpoint, marks, files, log, InstantSource.system());
            if (CommitLog.read(disk, log, checkpoint.commit(), replayer).isEmpty()) {
                return null;
            }
            long last = replayer.catalog().commit();
            Path aside = freeName(disk, database, "damaged-after-" + last);
            // First, since the opening that the cut allows would delete them.
            files.moveAllBut(replayer.segmentIds(), aside);
            CommitLog.cut(disk, log, last, Manifest.logDirectoryIn(aside));
            return aside;
        }
    }

    private static Path freeName(Disk disk, Path directory, String name) {
        Path path = directory.resolve(name);
        for (int number = 2; disk.exists(path); number++) {
            path = directory.resolve(name + "." + number);
        }
        return path;
    }
}
