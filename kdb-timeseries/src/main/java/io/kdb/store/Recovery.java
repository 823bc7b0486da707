package io.kdb.store;

import io.kdb.store.commit.Transition;
import io.kdb.store.format.Manifest;
import io.kdb.store.format.SegmentFiles;
import io.kdb.store.io.StoreException;
import io.kdb.store.log.CommitLog;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Marks;
import java.nio.file.Path;

/**
 * A database directory as it was left: the manifest's catalog with the log's later commits applied to it.
 *
 * @param head its number is the count of the commits that were replayed
 */
record Recovery(Versions.Version head, Marks marks, Manifest manifest, SegmentFiles files, CommitLog log) {
    static Recovery of(Path directory, StoreOptions options) {
        SegmentFiles files = new SegmentFiles(options.disk(), directory);
        try {
            Manifest manifest = new Manifest(options.disk(), directory, files);
            Marks marks = new Marks();
            Catalog checkpoint = manifest.readOrCreate(marks);
            Replayer replayer = new Replayer(checkpoint, marks, files, manifest.logDirectory(), options.clock());
            CommitLog log = replay(manifest.logDirectory(), checkpoint.commit(), replayer, options);
            // The last process may have renamed the manifest and got no further, and the one before needs the orphans.
            options.disk().syncDirectory(directory);
            files.deleteOrphans();
            Catalog recovered = replayer.commits() == 0
                    ? replayer.catalog()
                    : Transition.afterCrash(replayer.catalog(), options.clock().instant());
            Versions.Version head = new Versions.Version(replayer.commits(), recovered, new Versions.Lineage());
            return new Recovery(head, marks, manifest, files, log);
        } catch (RuntimeException e) {
            files.close();
            throw e;
        }
    }

    private static CommitLog replay(Path log, long after, Replayer replayer, StoreOptions options) {
        try {
            return CommitLog.open(options.disk(), log, after, replayer, options.logFileBytes());
        } catch (StoreException e) {
            if (e.kind() != StoreException.Kind.DAMAGED) {
                throw e;
            }
            throw new StoreException(
                    e.kind(),
                    e.getMessage() + "; use kdb restore, or kdb salvage to keep the commits before the damage",
                    e);
        }
    }
}
