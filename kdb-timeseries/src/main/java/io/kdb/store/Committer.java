package io.kdb.store;

import io.kdb.store.commit.CommitRecord;
import io.kdb.store.commit.Operation;
import io.kdb.store.commit.Premises;
import io.kdb.store.commit.Replacements;
import io.kdb.store.commit.ReshapeGuard;
import io.kdb.store.commit.Transition;
import io.kdb.store.compact.Rewrite;
import io.kdb.store.format.SegmentFiles;
import io.kdb.store.io.StoreException;
import io.kdb.store.log.CommitLog;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Mark;
import io.kdb.store.table.Marks;
import io.kdb.store.table.RowLayout;
import io.kdb.store.table.SegmentPart;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import io.kdb.store.table.TableDefinition;
import java.nio.ByteBuffer;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Puts all changes to the catalog in one order. Each is applied to the head under a lock, then waits outside it for the
 * log's sync, which it shares with those around it, and only then is published.
 *
 * <p>If the log fails, the commits that it had not synced are withdrawn, with all that was derived from them. The head goes
 * back to the version before them, where derived tables can go on following their sources while the disk is out of order.
 */
final class Committer {
    /** The head, with the adopted segments, the marks and the bytes logged as of it. */
    record Capture(Versions.Version version, Set<Long> adopted, List<Mark> marks, long loggedBytes) {}

    /** A logged commit that may not be durable yet, with what it takes to withdraw it. */
    private record Unsynced(Versions.Version before, List<Operation> operations) {}

    private final CommitLog log;
    private final SegmentFiles files;
    private final Marks marks;
    private final Versions versions;
    private final Outage outage;
    private final InstantSource clock;
    private final ReentrantLock lock = new ReentrantLock();
    private final Map<Integer, Replacements> replacements = new HashMap<>();
    private final ReshapeGuard reshapeGuard = new ReshapeGuard();
    private final List<Watch> watches = new ArrayList<>();
    private final Deque<Unsynced> unsynced = new ArrayDeque<>();
    private final List<Runnable> logListeners = new CopyOnWriteArrayList<>();

    // Written under the lock.
    private volatile Versions.Version head;
    private final AtomicLong loggedBytes = new AtomicLong();
    private volatile @Nullable StoreException refusal;
    private long lineageStart;

    Committer(Recovery recovered, Versions versions, Outage outage, InstantSource clock) {
        this.outage = outage;
        head = recovered.head();
        log = recovered.log();
        files = recovered.files();
        marks = recovered.marks();
        this.versions = versions;
        this.clock = clock;
    }

    /** The newest version, which may not be durable yet. */
    Versions.Version head() {
        return head;
    }

    /** Pins the head. It is published by the time that its snapshot has been closed, which fails if it cannot be. */
    Versions.Pinned pinHead() {
        Versions.Pinned pinned = versions.pin(this::head);
        Snapshot held = pinned.snapshot();
        Runnable release = () -> {
            try (held) {
                requirePublished(pinned.version());
            }
        };
        return new Versions.Pinned(new Snapshot(held.catalog(), release), pinned.version());
    }

    void onLogged(Runnable listener) {
        logListeners.add(listener);
    }

    /** How much has been logged since the store was opened. */
    long loggedBytes() {
        return loggedBytes.get();
    }

    /** Commits operations, and returns the number of the last commit that is visible with them. */
    long commit(List<Operation> operations, Premises premises) {
        CommitRecord record = new CommitRecord();
        record.add(operations);
        Versions.Version version;
        try {
            version = applyInTurn(operations, record, premises);
        } catch (StoreException e) {
            if (e.kind() == StoreException.Kind.CONFLICT) {
                // A second attempt must see the winner, which may still be waiting for its sync.
                publish(head);
            }
            throw e;
        }
        if (!record.bytes().hasRemaining()) {
            requirePublished(version);
            return version.catalog().commit();
        }
        logListeners.forEach(Runnable::run);
        if (!publish(version)) {
            throw withdrawn();
        }
        return version.catalog().commit();
    }

    /** The newest mark with a key, once its commit is durable and published. */
    @Nullable
    Mark findMark(String series, String key) {
        while (marks.find(series, key) != null) {
            // Its commit may still hold the lock, and not be in the head yet.
            Versions.Version marked;
            Mark mark;
            lock.lock();
            try {
                marked = head;
                mark = marks.find(series, key);
            } finally {
                lock.unlock();
            }
            if (publish(marked)) {
                return mark;
            }
        }
        return null;
    }

    /** Puts a rewritten segment into the head, which changes no row. Its inputs are from a head of the given lineage. */
    void install(Rewrite rewrite, Versions.Lineage lineage) {
        Versions.Version version;
        lock.lock();
        try {
            if (!lineage.equals(head.lineage())) {
                throw overtaken();
            }
            SegmentPart output = rewrite.output();
            if (output != null) {
                files.adopt(output);
            }
            version = advance(rewrite.applyTo(head.catalog()));
        } finally {
            lock.unlock();
        }
        requirePublished(version);
    }

    /** The head, once it is durable and published, and no crash can bring back a commit that was withdrawn before it. */
    Capture capture() {
        Capture capture;
        lock.lock();
        try {
            resumeLog();
            capture = new Capture(head, files.adopted(), marks.all(), loggedBytes.get());
        } finally {
            lock.unlock();
        }
        requirePublished(capture.version());
        return capture;
    }

    /** Starts a watch on a table of the head, which is published by the time this returns. Null if there is no such table. */
    @Nullable
    Watch watch(int tableId) {
        Versions.Version start;
        Watch watch = null;
        lock.lock();
        try {
            start = head;
            if (start.catalog().table(tableId) instanceof Table table) {
                watch = new Watch(table, start.number(), versions);
                watches.add(watch);
            }
        } finally {
            lock.unlock();
        }
        if (publish(start)) {
            return watch;
        }
        if (watch != null) {
            watch.close();
        }
        return watch(tableId);
    }

    /** Refuses every later commit, for the first reason given. */
    void refuse(StoreException reason) {
        lock.lock();
        try {
            if (refusal == null) {
                refusal = reason;
            }
        } finally {
            lock.unlock();
        }
    }

    /** Whether the log may hold a commit that the head lacks, for good. Nothing may then be written, or deleted. */
    boolean isBroken() {
        return breakdown() != null;
    }

    @Nullable
    StoreException breakdown() {
        StoreException reason = refusal;
        return reason == null || reason.kind() == StoreException.Kind.CLOSED ? null : reason;
    }

    boolean isAccepting() {
        return refusal == null;
    }

    void requireAccepting() {
        StoreException reason = refusal;
        if (reason != null) {
            throw new StoreException(reason.kind(), String.valueOf(reason.getMessage()), reason);
        }
    }

    /** If the log has stopped, withdraws what it had not synced and has it go on in a new file. */
    void resumeLog() {
        lock.lock();
        try {
            if (log.isStopped()) {
                withdrawAfter(log.lastDurable());
                log.resume();
            }
        } finally {
            lock.unlock();
        }
    }

    private Versions.Version applyInTurn(List<Operation> operations, CommitRecord record, Premises premises) {
        lock.lock();
        try {
            requireAccepting();
            return apply(operations, record, premises);
        } finally {
            lock.unlock();
        }
    }

    private Versions.Version apply(List<Operation> given, CommitRecord record, Premises premises) {
        long readVersion = premises.version();
        if (readVersion < lineageStart) {
            throw overtaken();
        }
        reshapeGuard.check(given, readVersion);
        List<Operation.Write> writes = new ArrayList<>();
        List<Operation> symbols = new ArrayList<>();
        for (Operation operation : given) {
            if (operation instanceof Operation.Write write) {
                writes.add(write);
                replacementsOf(write).check(write, readVersion);
                collectNewSymbols(write.table(), symbols);
            } else if (operation instanceof Operation.SetMark set) {
                requireUnchanged(set);
            }
        }
        record.add(symbols);
        List<Operation> operations = new ArrayList<>(given);
        operations.addAll(symbols);
        ByteBuffer payload = record.bytes();
        long commit = head.catalog().commit() + (payload.hasRemaining() ? 1 : 0);
        Transition transition = Transition.prepare(head.catalog(), commit, operations, clock.instant());
        transition.check(premises);
        if (payload.hasRemaining()) {
            append(commit, payload, given);
        }
        try {
            Operation.Write.forEachStaged(given, files::adopt);
            reshapeGuard.add(given, head.number() + 1);
            Catalog catalog = complete(transition, writes, premises.replacing());
            Operation.SetMark.putAll(given, marks);
            return advance(catalog);
        } catch (RuntimeException | VirtualMachineError e) {
            throw breakDown(e);
        }
    }

    private void append(long commit, ByteBuffer payload, List<Operation> operations) {
        try {
            log.append(commit, payload);
        } catch (StoreException e) {
            if (!e.isDiskFailure()) {
                throw e;
            }
            if (log.isStopped()) {
                // The log may name them, so they must stay until a checkpoint has left them out.
                Operation.Write.forEachStaged(operations, files::adopt);
            }
            logFailed(e);
            throw withdrawn();
        }
        loggedBytes.addAndGet(payload.remaining());
        unsynced.addLast(new Unsynced(head, operations));
    }

    /** Memory may hold half of a commit, so only a recovery can tell what is right. */
    private StoreException breakDown(Throwable cause) {
        String message = cause + "; writes are stopped until the database is opened again";
        refuse(new StoreException(StoreException.Kind.IO, message, cause));
        return new StoreException(
                StoreException.Kind.OUTCOME_UNKNOWN, message + ", and the outcome of this one is unknown", cause);
    }

    private Catalog complete(Transition transition, List<Operation.Write> writes, Set<Integer> replacing) {
        Catalog catalog = transition.complete();
        for (Operation.Write write : writes) {
            if (replacing.contains(write.table().id())) {
                replacementsOf(write).add(write, head.number() + 1);
            }
        }
        replacements.keySet().removeIf(id -> catalog.table(id) == null);
        if (!watches.isEmpty()) {
            watches.removeIf(Watch::isClosed);
            watches.forEach(watch -> watch.note(head, catalog, transition));
        }
        return catalog;
    }

    /** Transactions share the dictionaries, so a commit carries all that is new in them, whoever added it. */
    private void collectNewSymbols(TableDefinition definition, List<Operation> operations) {
        Table table = head.catalog().table(definition.id());
        RowLayout layout = definition.layout();
        for (int column = 0; column < definition.schema().columns().size(); column++) {
            int committed = table == null ? 0 : table.symbolCount(definition, column);
            int known = layout.isSymbol(column) ? definition.symbols(column).size() - 1 : 0;
            if (known > committed) {
                operations.add(
                        new Operation.AddSymbols(definition, column, definition.texts(column, committed, known)));
            }
        }
    }

    private void requireUnchanged(Operation.SetMark set) {
        Mark mark = set.mark();
        if (!Objects.equals(marks.find(mark.series(), mark.key()), set.previous())) {
            throw new StoreException(
                    StoreException.Kind.CONFLICT,
                    "another transaction set the mark '" + mark.key() + "' first; nothing was changed");
        }
    }

    private Replacements replacementsOf(Operation.Write write) {
        return replacements.computeIfAbsent(write.table().id(), _ -> new Replacements());
    }

    private Versions.Version advance(Catalog catalog) {
        Versions.Version next = new Versions.Version(head.number() + 1, catalog, head.lineage());
        head = next;
        forgetUpTo(versions.publishedCommit());
        return next;
    }

    /**
     * Returns false if the version has been withdrawn instead. Whatever has been derived from a commit during its sync
     * needs no sync of its own, and is published with it.
     */
    private boolean publish(Versions.Version version) {
        long commit = version.catalog().commit();
        if (versions.publishedNumber() < version.number()) {
            try {
                log.awaitDurable(commit);
            } catch (StoreException e) {
                logFailed(e);
            }
            if (!version.isWithdrawn()) {
                Versions.Version newest = head;
                versions.publish(newest.catalog().commit() == commit ? newest : version);
            }
        }
        return !version.isWithdrawn();
    }

    private void requirePublished(Versions.Version version) {
        if (!publish(version)) {
            throw overtaken();
        }
    }

    private void logFailed(StoreException failure) {
        outage.begin(failure);
        try {
            resumeLog();
        } catch (StoreException e) {
            outage.begin(e);
        }
    }

    private void forgetUpTo(long durable) {
        while (!unsynced.isEmpty() && unsynced.getFirst().before.catalog().commit() < durable) {
            unsynced.removeFirst();
        }
    }

    private void withdrawAfter(long durable) {
        forgetUpTo(durable);
        if (unsynced.isEmpty()) {
            return;
        }
        Versions.Version kept = unsynced.getFirst().before;
        kept.lineage().withdrawAfter(kept.number());
        while (!unsynced.isEmpty()) {
            Operation.SetMark.withdrawAll(unsynced.removeLast().operations, marks);
        }
        watches.forEach(watch -> watch.withdrawAfter(kept.number()));
        lineageStart = head.number() + 1;
        head = new Versions.Version(lineageStart, kept.catalog().forked(), new Versions.Lineage());
        versions.publish(head);
    }

    /** The error of a commit that the log did not take. */
    private StoreException withdrawn() {
        return log.isStopped() ? outage.unknownOutcome() : outage.refusal();
    }

    private static StoreException overtaken() {
        return new StoreException(
                StoreException.Kind.CONFLICT,
                "the disk failed during this transaction; nothing was changed, so try again");
    }
}
