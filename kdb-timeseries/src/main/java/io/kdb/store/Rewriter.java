package io.kdb.store;

import io.kdb.store.compact.Rewrite;
import io.kdb.store.format.SegmentFiles;
import io.kdb.store.io.StoreException;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Part;
import io.kdb.store.table.Partition;
import io.kdb.store.table.SegmentPart;
import io.kdb.store.table.Table;
import io.kdb.store.table.TableDefinition;
import io.kdb.store.table.Tail;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Carries out the seals and compactions that {@link Upkeep} chooses, and puts them into the head. For one thread at a time. */
final class Rewriter {
    /** Rewrites that have fewer rows together share one sync of their directory. They stay in memory until then. */
    private static final int BATCH_ROWS = 1 << 14;

    /** Picks the parts of a partition that are to become one segment, if any. */
    interface Choice {
        List<Part> choose(TableDefinition table, Partition partition);
    }

    private final Committer committer;
    private final SegmentFiles files;

    /** The segments that could not be read, and are left where they are so that the rest may go on. */
    private final Set<Long> damaged = new HashSet<>();

    private Versions.Lineage lineage;
    private int count;

    Rewriter(Committer committer, SegmentFiles files) {
        this.committer = committer;
        this.files = files;
        lineage = committer.head().lineage();
    }

    /** Says that the next inputs are no older than a version. Their rewrites are void in any other lineage. */
    void readFrom(Versions.Version version) {
        lineage = version.lineage();
    }

    /** How many rewrites have gone into the head since {@link #resetCount}. */
    int count() {
        return count;
    }

    void resetCount() {
        count = 0;
    }

    /** Returns whether anything was chosen. */
    boolean rewrite(Table table, Partition partition, Choice choice) {
        Rewrite rewrite = write(table, partition, choice);
        if (rewrite == null) {
            return false;
        }
        try {
            install(List.of(rewrite));
            return true;
        } finally {
            discardUnlessAdopted(rewrite);
        }
    }

    /** Rewrites what is chosen of each partition of a catalog, and returns that catalog with the same changes as the head. */
    Catalog rewriteAll(Catalog catalog, Choice choice) {
        Catalog rewritten = catalog;
        List<Rewrite> batch = new ArrayList<>();
        long batchRows = 0;
        try {
            for (Table table : catalog.tables()) {
                for (Partition partition : table.contents().all()) {
                    if (write(table, partition, choice) instanceof Rewrite rewrite) {
                        batch.add(rewrite);
                        batchRows += rewrite.size();
                        rewritten = rewrite.applyTo(rewritten);
                    }
                    if (batchRows >= BATCH_ROWS) {
                        install(batch);
                        batch.clear();
                        batchRows = 0;
                    }
                }
            }
            install(batch);
            return rewritten;
        } finally {
            batch.forEach(this::discardUnlessAdopted);
        }
    }

    private @Nullable Rewrite write(Table table, Partition partition, Choice choice) {
        List<Part> inputs = choice.choose(table.definition(), withoutDamaged(partition));
        if (inputs.isEmpty()) {
            return null;
        }
        Rewrite rewrite;
        try {
            rewrite = new Rewrite(table.definition(), partition.start(), inputs, files);
        } catch (StoreException e) {
            if (e.kind() != StoreException.Kind.DAMAGED || !setDamagedAside(inputs)) {
                throw e;
            }
            LoggerFactory.getLogger(Store.class).warn("Cannot compact: {}", e.getMessage());
            return write(table, partition, choice);
        }
        String work = inputs.stream().anyMatch(Tail.class::isInstance) ? "Sealed" : "Compacted";
        LoggerFactory.getLogger(Store.class)
                .debug(
                        "{} {} part(s) of '{}'",
                        work,
                        inputs.size(),
                        table.schema().name());
        return rewrite;
    }

    /** The inputs are given up only for a segment that is durable, name and all. */
    private void install(List<Rewrite> batch) {
        if (!batch.isEmpty()) {
            files.syncNames();
        }
        for (Rewrite rewrite : batch) {
            committer.install(rewrite, lineage);
            count++;
        }
    }

    private void discardUnlessAdopted(Rewrite rewrite) {
        if (rewrite.output() instanceof SegmentPart output) {
            files.discard(output.id());
        }
    }

    /** Returns whether there were any. */
    private boolean setDamagedAside(List<Part> parts) {
        boolean found = false;
        for (Part part : parts) {
            found |= part instanceof SegmentPart file && file.segment().isDamaged() && damaged.add(file.id());
        }
        return found;
    }

    private Partition withoutDamaged(Partition partition) {
        if (damaged.isEmpty()) {
            return partition;
        }
        List<SegmentPart> sound = partition.segments().stream()
                .filter(part -> !damaged.contains(part.id()))
                .toList();
        return new Partition(partition.start(), sound, partition.tail());
    }
}
