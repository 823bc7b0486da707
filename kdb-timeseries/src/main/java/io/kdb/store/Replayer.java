package io.kdb.store;

import io.kdb.store.commit.CommitRecord;
import io.kdb.store.commit.Operation;
import io.kdb.store.commit.Transition;
import io.kdb.store.format.SegmentFiles;
import io.kdb.store.io.StoreException;
import io.kdb.store.log.CommitLog;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Marks;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;

/** Applies the log's commits to a checkpoint's catalog and marks. */
final class Replayer implements CommitLog.Reader {
    private final Marks marks;
    private final SegmentFiles files;
    private final Path log;
    private final InstantSource clock;
    private final Set<Long> segmentIds;
    private Catalog catalog;
    private long commits;

    Replayer(Catalog checkpoint, Marks marks, SegmentFiles files, Path log, InstantSource clock) {
        catalog = checkpoint;
        this.marks = marks;
        this.files = files;
        this.log = log;
        this.clock = clock;
        segmentIds = files.adopted();
    }

    Catalog catalog() {
        return catalog;
    }

    /** How many have been applied. */
    long commits() {
        return commits;
    }

    /** The segments that the checkpoint and those commits name. */
    Set<Long> segmentIds() {
        return segmentIds;
    }

    @Override
    public void accept(long commit, ByteBuffer payload) {
        try {
            List<Operation> operations = CommitRecord.read(payload, catalog, files);
            Catalog next = Transition.prepare(catalog, commit, operations, clock.instant())
                    .complete();
            CommitRecord.checkSymbols(operations);
            catalog = next;
            Operation.SetMark.putAll(operations, marks);
            Operation.Write.forEachStaged(operations, part -> segmentIds.add(part.id()));
            commits++;
        } catch (RuntimeException e) {
            String reason = e instanceof StoreException ? e.getMessage() : "its record makes no sense";
            throw new StoreException(
                    StoreException.Kind.DAMAGED, "cannot recover commit " + commit + " from " + log + ": " + reason, e);
        }
    }
}
