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
import java.util.ArrayList;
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
 */
final class Committer {
    /** The head, with the adopted segments, the marks and the bytes logged as of it. */
    record Capture(Versions.Version version, Set<Long> adopted, List<Mark> marks, long loggedBytes) {}

    private final CommitLog log;
    private final SegmentFiles files;
    private final Marks marks;
    private final Versions versions;
    private final InstantSource clock;
    private final ReentrantLock lock = new ReentrantLock();
    private final Map<Integer, Replacements> replacements = new HashMap<>();
    private final ReshapeGuard reshapeGuard = new ReshapeGuard();
    private final List<Watch> watches = new ArrayList<>();
    private final List<Runnable> logListeners = new CopyOnWriteArrayList<>();

    // Written under the lock.
    private volatile Versions.Version head;
    private final AtomicLong loggedBytes = new AtomicLong();
    private volatile @Nullable StoreException refusal;

    Committer(Recovery recovered, Versions versions, InstantSource clock) {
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
                publish(new Versions.Version(pinned.number(), held.catalog()));
            }
        };
        return new Versions.Pinned(new Snapshot(held.catalog(), release), pinned.number());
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
        if (record.bytes().hasRemaining()) {
            logListeners.forEach(Runnable::run);
        }
        publish(version);
        return version.catalog().commit();
    }

    /** The newest mark with a key, once its commit is durable and published. */
    @Nullable
    Mark findMark(String series, String key) {
        Mark mark = marks.find(series, key);
        if (mark != null) {
            // Its commit may still hold the lock, and not be in the head yet.
            Versions.Version marked;
            lock.lock();
            try {
                marked = head;
            } finally {
                lock.unlock();
            }
            publish(marked);
        }
        return mark;
    }

    /** Puts a rewritten segment into the head, which changes no row. */
    void install(Rewrite rewrite) {
        Versions.Version version;
        lock.lock();
        try {
            SegmentPart output = rewrite.output();
            if (output != null) {
                files.adopt(output);
            }
            version = advance(rewrite.applyTo(head.catalog()));
        } finally {
            lock.unlock();
        }
        publish(version);
    }

    /** The head, once it is durable and published. */
    Capture capture() {
        Capture capture;
        lock.lock();
        try {
            capture = new Capture(head, files.adopted(), marks.all(), loggedBytes.get());
        } finally {
            lock.unlock();
        }
        publish(capture.version());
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
        publish(start);
        return watch;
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

    /** Refuses every later commit because what is on disk is in doubt, and returns the error to report. */
    StoreException stop(Throwable cause) {
        StoreException reason = new StoreException(
                StoreException.Kind.IO,
                cause.getMessage() + "; writes are stopped until the database is opened again",
                cause);
        refuse(reason);
        return reason;
    }

    /** Whether a failure has stopped writes. Nothing may then be written, or deleted. */
    boolean isStopped() {
        StoreException reason = refusal;
        return log.isStopped() || (reason != null && reason.kind() != StoreException.Kind.CLOSED);
    }

    void requireAccepting() {
        StoreException reason = refusal;
        if (reason != null) {
            throw new StoreException(reason.kind(), String.valueOf(reason.getMessage()), reason);
        }
        log.requireWritable();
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
            log.append(commit, payload);
            loggedBytes.addAndGet(payload.remaining());
        }
        try {
            reshapeGuard.add(given, head.number() + 1);
            Catalog catalog = complete(transition, writes, premises.replacing());
            Operation.SetMark.putAll(given, marks);
            return advance(catalog);
        } catch (RuntimeException | OutOfMemoryError e) {
            throw stop(e);
        }
    }

    private Catalog complete(Transition transition, List<Operation.Write> writes, Set<Integer> replacing) {
        Catalog catalog = transition.complete();
        for (Operation.Write write : writes) {
            write.staged().forEach(files::adopt);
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
        Versions.Version next = new Versions.Version(head.number() + 1, catalog);
        head = next;
        return next;
    }

    /** Whatever has been derived from a commit during its sync needs no sync of its own, and is published with it. */
    private void publish(Versions.Version version) {
        if (versions.publishedNumber() < version.number()) {
            long commit = version.catalog().commit();
            log.awaitDurable(commit);
            Versions.Version newest = head;
            versions.publish(newest.catalog().commit() == commit ? newest : version);
        }
    }
}
