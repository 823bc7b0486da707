package io.kdb.store;

import io.kdb.store.commit.CommitRecord;
import io.kdb.store.commit.Operation;
import io.kdb.store.commit.Transition;
import io.kdb.store.format.Manifest;
import io.kdb.store.format.SegmentFiles;
import io.kdb.store.io.StoreException;
import io.kdb.store.log.CommitLog;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Marks;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;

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
            CommitLog log = CommitLog.open(
                    options.disk(), manifest.logDirectory(), checkpoint.commit(), replayer, options.logFileBytes());
            // The last process may have renamed the manifest and got no further, and the one before needs the orphans.
            options.disk().syncDirectory(directory);
            files.deleteOrphans();
            Catalog recovered = replayer.commits == 0
                    ? replayer.catalog
                    : Transition.afterCrash(replayer.catalog, options.clock().instant());
            Versions.Version head = new Versions.Version(replayer.commits, recovered, new Versions.Lineage());
            return new Recovery(head, marks, manifest, files, log);
        } catch (RuntimeException e) {
            files.close();
            throw e;
        }
    }

    private static final class Replayer implements CommitLog.Reader {
        private final Marks marks;
        private final SegmentFiles files;
        private final Path log;
        private final InstantSource clock;
        private Catalog catalog;
        private long commits;

        Replayer(Catalog catalog, Marks marks, SegmentFiles files, Path log, InstantSource clock) {
            this.catalog = catalog;
            this.marks = marks;
            this.files = files;
            this.log = log;
            this.clock = clock;
        }

        @Override
        public void accept(long commit, ByteBuffer payload) {
            try {
                List<Operation> operations = CommitRecord.read(payload, catalog, files);
                catalog = Transition.prepare(catalog, commit, operations, clock.instant())
                        .complete();
                Operation.SetMark.putAll(operations, marks);
                commits++;
            } catch (RuntimeException e) {
                throw new StoreException(
                        StoreException.Kind.DAMAGED,
                        "cannot recover commit " + commit + " from " + log + ": " + e.getMessage(),
                        e);
            }
        }
    }
}
