package io.kdb.store;

import io.kdb.store.Rewriter.Choice;
import io.kdb.store.compact.CompactionPolicy;
import io.kdb.store.format.Manifest;
import io.kdb.store.format.SegmentFiles;
import io.kdb.store.log.CommitLog;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Part;
import io.kdb.store.table.Partition;
import io.kdb.store.table.SegmentPart;
import io.kdb.store.table.Table;
import io.kdb.store.table.TableDefinition;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/**
 * Seals tails, compacts segments, takes checkpoints and deletes files, one step at a time on whichever thread calls.
 * Nothing else takes a part out of a partition but {@link #betweenSteps}, so what a step reads from the head stays there until it is done.
 */
final class Upkeep {
    /** Only a checkpoint frees the files that rewrites replace. */
    private static final int REWRITES_PER_CHECKPOINT = 256;

    private final Path directory;
    private final StoreOptions options;
    private final Committer committer;
    private final Versions versions;
    private final CommitLog log;
    private final SegmentFiles files;
    private final Manifest manifest;
    private final CompactionPolicy policy;
    private final Rewriter rewriter;

    /** Versions of tables in which no rewrite is due, so that a step does not go through every partition there is. */
    private final Set<Table> tidy = Collections.newSetFromMap(new WeakHashMap<>());

    /** Likewise, those in which no partition can settle. */
    private final Set<Table> settled = Collections.newSetFromMap(new WeakHashMap<>());

    private long checkpointedVersion;
    private long checkpointedCommit;
    private volatile long checkpointedLogBytes;
    private Instant unchangedAt;

    /** Set by a checkpoint that came before the log was full, which shows that writers leave time for more than must be done. */
    private boolean hasLeisure;

    /** Starts from the manifest's catalog, which is version 0. */
    Upkeep(Path directory, StoreOptions options, Recovery recovered, Committer committer, Versions versions) {
        this.directory = directory;
        this.options = options;
        this.committer = committer;
        this.versions = versions;
        log = recovered.log();
        files = recovered.files();
        manifest = recovered.manifest();
        rewriter = new Rewriter(committer, files);
        policy = new CompactionPolicy(options.tailRows(), options.stagingBytes());
        unchangedAt = options.clock().instant();
    }

    /** Does the most urgent step, and returns 0 if none was due. */
    synchronized int doWork() {
        beginStep();
        if (isCheckpointDue()) {
            hasLeisure = !isLogOver(options.checkpointBytes());
            checkpointIfChanged();
            return 1;
        }
        if (sealLargestTailOver(options.tailBytes()) || rewriteNextDue() || deleteUnread()) {
            return 1;
        }
        hasLeisure = hasLeisure && settleNext();
        return hasLeisure ? 1 : 0;
    }

    /** Runs work such as a commit that reshapes a table, while no rewrite is under way. */
    synchronized <T> T betweenSteps(Supplier<T> work) {
        return work.get();
    }

    synchronized void betweenSteps(Runnable work) {
        work.run();
    }

    /** Back-pressure: a writer that has outrun the upkeep does some of it. */
    void helpIfBehind() {
        if (isLogOver(2 * options.checkpointBytes())
                || committer.head().catalog().tailBytes() > 2 * options.tailBytes()) {
            help();
        }
    }

    /** Settles the past partitions, and makes everything committed so far independent of the log. */
    synchronized void checkpoint() {
        committer.requireAccepting();
        beginStep();
        for (Table table : committer.head().catalog().tables()) {
            pastPartitions(table).forEach(partition -> rewriter.rewrite(table, partition, ifRoom(policy::settle)));
        }
        checkpointIfChanged();
    }

    synchronized void compact() {
        committer.requireAccepting();
        beginStep();
        for (Table table : committer.head().catalog().tables()) {
            for (Partition partition : table.contents().all()) {
                // Bounded by the parts there are now, since writers may add more for ever.
                for (int steps = 3 * partition.parts().size(); steps > 0; steps--) {
                    Table now = committer.head().catalog().table(table.id());
                    if (now == null || !rewriter.rewrite(now, now.contents().at(partition.start()), policy::thorough)) {
                        break;
                    }
                }
            }
        }
        checkpointIfChanged();
    }

    /** Makes everything committed so far independent of the log, and does no more than that needs. */
    synchronized void catchUp() {
        committer.resumeLog();
        checkpointIfChanged();
    }

    /** Deletes the files that nothing needs any more, and returns whether there were new ones. */
    synchronized boolean deleteUnread() {
        return delete(versions.takeUnread(false));
    }

    /** The last steps, once commits are refused. */
    synchronized void close() {
        committer.resumeLog();
        beginStep();
        boolean rewritten = true;
        while (rewritten) {
            rewritten = rewriteNextDue();
        }
        checkpointIfChanged();
        delete(versions.takeUnread(true));
    }

    private void beginStep() {
        rewriter.readFrom(committer.head());
    }

    private synchronized void help() {
        committer.requireAccepting();
        beginStep();
        if (isLogOver(2 * options.checkpointBytes())) {
            checkpointIfChanged();
        }
        boolean sealed = true;
        while (sealed) {
            sealed = sealLargestTailOver(2 * options.tailBytes());
        }
    }

    private boolean isLogOver(long bytes) {
        return committer.loggedBytes() - checkpointedLogBytes >= bytes;
    }

    private boolean isCheckpointDue() {
        Instant now = options.clock().instant();
        if (committer.head().number() == checkpointedVersion) {
            unchangedAt = now;
            return false;
        }
        return isLogOver(options.checkpointBytes())
                || rewriter.count() >= REWRITES_PER_CHECKPOINT
                || Duration.between(unchangedAt, now).abs().compareTo(options.checkpointInterval()) >= 0;
    }

    private void checkpointIfChanged() {
        if (committer.head().number() != checkpointedVersion) {
            Committer.Capture capture = committer.capture();
            rewriter.readFrom(capture.version());
            rewriter.resetCount();
            Catalog sealed = rewriter.rewriteAll(capture.version().catalog(), this::seal);
            manifest.write(sealed, capture.marks());
            // If nothing but this checkpoint's own rewrites has happened since the capture, this is the head's number.
            checkpointedVersion = capture.version().number() + rewriter.count();
            checkpointedLogBytes = capture.loggedBytes();
            unchangedAt = options.clock().instant();
            rewriter.resetCount();
            Set<Long> unused = capture.adopted();
            sealed.segments().map(SegmentPart::id).forEach(unused::remove);
            files.giveUp(unused);
            versions.retire(unused);
            LoggerFactory.getLogger(Store.class).debug("Wrote a checkpoint at commit {}", sealed.commit());
            checkpointedCommit = sealed.commit();
        }
        deleteUnread();
        log.trim(checkpointedCommit);
    }

    private boolean sealLargestTailOver(long totalBytes) {
        Catalog catalog = committer.head().catalog();
        if (catalog.tailBytes() <= totalBytes) {
            return false;
        }
        Table table = Collections.max(
                catalog.tables(),
                Comparator.comparingLong(each -> each.contents().tailBytes()));
        return rewriter.rewrite(
                table,
                Collections.max(table.contents().all(), Comparator.comparingLong(Partition::tailBytes)),
                this::seal);
    }

    private boolean rewriteNextDue() {
        return rewriteAny(
                tidy,
                table -> table.contents().all().stream()
                        .anyMatch(partition -> rewriter.rewrite(table, partition, ifRoom(policy::due))));
    }

    private boolean settleNext() {
        return rewriteAny(
                settled,
                table -> pastPartitions(table).stream()
                        .anyMatch(partition -> partition.tail() == null
                                && rewriter.rewrite(table, partition, ifRoom(policy::settle))));
    }

    /** Tries a step on each table until it rewrites something, and remembers where it had nothing to do. */
    private boolean rewriteAny(Set<Table> done, Predicate<Table> step) {
        for (Table table : committer.head().catalog().tables()) {
            if (!done.contains(table)) {
                if (step.test(table)) {
                    return true;
                }
                done.add(table);
            }
        }
        return false;
    }

    private static List<Partition> pastPartitions(Table table) {
        List<Partition> all = table.contents().all();
        return all.subList(0, Math.max(0, all.size() - 1));
    }

    /** The tail, and its peers too if there is room. */
    private List<Part> seal(TableDefinition table, Partition partition) {
        List<Part> inputs = policy.seal(table, partition);
        return hasRoomFor(inputs) ? inputs : inputs.subList(0, 1);
    }

    /** A merge that can wait must not fill the disk, since its inputs stay until the next checkpoint. */
    private Choice ifRoom(Choice choice) {
        return (table, partition) -> {
            List<Part> inputs = choice.choose(table, partition);
            return hasRoomFor(inputs) ? inputs : List.of();
        };
    }

    private boolean hasRoomFor(List<Part> inputs) {
        long bytes = 0;
        for (Part input : inputs) {
            bytes += input instanceof SegmentPart part ? part.segment().info().bytes() : 0;
        }
        return bytes == 0
                || options.disk().freeBytes(directory)
                        > 2 * bytes + committer.head().catalog().tailBytes();
    }

    private boolean delete(List<Long> ids) {
        files.deleteLeftovers();
        ids.forEach(files::discard);
        return !ids.isEmpty();
    }
}
