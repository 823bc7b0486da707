package io.kdb.store;

import io.kdb.store.commit.Operation;
import io.kdb.store.commit.Transition;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Change;
import io.kdb.store.table.PartitionInfo;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What each commit does to one table, ordinary or derived, in the order of the commits. A commit only leaves references
 * here: all work on rows is done by the one thread that calls {@link #poll}. Seals and compactions change no row, and
 * leave nothing.
 */
public final class Watch implements AutoCloseable {
    /**
     * One step of the table.
     *
     * @param version grows with every step, also with those of a derived table that take no commit number
     * @param lastCommit the table's {@link Table#lastCommit} afterwards
     * @param changes at most one {@link Change.Rows}. A {@link Change.Span} stands for rows that are too many to list, or
     *     that went with their partition; for a new name or new columns, and for the table's end, it covers all time.
     */
    public record Revision(long version, long lastCommit, List<Change> changes) {}

    /** A snapshot, which holds the revisions up to a version and no later one. */
    public record Moment(Snapshot snapshot, long version) {}

    /** A revision that lacks the rows of its write. The pin keeps the write's staged segments. */
    private record Noted(
            Revision revision,
            long commit,
            long nowNanos,
            Operation.@Nullable Write write,
            @Nullable Snapshot pin) {
        void unpin() {
            if (pin != null) {
                pin.close();
            }
        }
    }

    private final int tableId;
    private final Revision start;
    private final Versions versions;
    private final Deque<Noted> noted = new ArrayDeque<>();
    private boolean closed;

    Watch(Table table, long version, Versions versions) {
        tableId = table.id();
        start = new Revision(version, table.lastCommit(), List.of());
        this.versions = versions;
    }

    /** Where the table stood when the watch began. */
    public Revision start() {
        return start;
    }

    /** The database now, which is no older than the {@link #start}. The snapshot must be closed. */
    public Moment now() {
        Versions.Pinned pinned = versions.pin();
        return new Moment(pinned.snapshot(), pinned.number());
    }

    /**
     * The next revision that is durable and visible, if there is one.
     *
     * @param maxBytes how much of the heap the rows of a staged commit may take; more of them are given as spans
     */
    public @Nullable Revision poll(long maxBytes) {
        Noted next = takePublished();
        if (next == null) {
            return null;
        }
        try {
            List<Change> changes = new ArrayList<>(next.revision.changes);
            if (next.write != null) {
                changes.addAll(next.write.unstaged(maxBytes).changes(next.commit, next.nowNanos));
            }
            return new Revision(next.revision.version, next.revision.lastCommit, changes);
        } finally {
            next.unpin();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        noted.forEach(Noted::unpin);
        noted.clear();
    }

    synchronized boolean isClosed() {
        return closed;
    }

    /** Hears of a commit, under the committer's lock, before its catalog follows the head. */
    @SuppressWarnings(
            "ReferenceEquality") // A commit makes a new version of each table that it touches, and of no other.
    synchronized void note(Versions.Version head, Catalog next, Transition transition) {
        Table before = head.catalog().table(tableId);
        Table after = next.table(tableId);
        if (closed || before == null || before == after) {
            return;
        }
        long nowNanos = transition.nowNanos();
        List<Change> spans = lost(before, after, transition.operations()).stream()
                .<Change>map(
                        times -> new Change.Span(next.commit(), tableId, nowNanos, times.from, times.to, next.commit()))
                .toList();
        Operation.Write write = null;
        for (Operation operation : transition.operations()) {
            write = operation instanceof Operation.Write own && own.table().id() == tableId ? own : write;
        }
        long lastCommit = Objects.requireNonNullElse(after, before).lastCommit();
        if (write != null || !spans.isEmpty() || lastCommit != before.lastCommit()) {
            Snapshot pin = write == null || write.staged().findAny().isEmpty()
                    ? null
                    : versions.pin().snapshot();
            noted.add(
                    new Noted(new Revision(head.number() + 1, lastCommit, spans), next.commit(), nowNanos, write, pin));
        }
    }

    /** Forgets the revisions after a version, which will never be published. */
    synchronized void withdrawAfter(long version) {
        while (!noted.isEmpty() && noted.getLast().revision.version > version) {
            noted.removeLast().unpin();
        }
    }

    private synchronized @Nullable Noted takePublished() {
        Noted first = noted.peekFirst();
        return first != null && first.revision.version <= versions.publishedNumber() ? noted.removeFirst() : null;
    }

    private record Times(long from, long to) {
        static final Times ALL = new Times(Long.MIN_VALUE, Long.MAX_VALUE);
    }

    /** The stretches of the clock in which a commit changes rows without naming them. */
    private static List<Times> lost(Table before, @Nullable Table after, List<Operation> operations) {
        if (after == null || !looksAlike(before.schema(), after.schema())) {
            return List.of(Times.ALL);
        }
        List<Times> lost = new ArrayList<>();
        for (Operation operation : operations) {
            if (operation instanceof Operation.Truncate(var table)
                    && (table.id() == before.id()
                            || (!table.isDerived() && before.sources().contains(table.id())))) {
                return List.of(Times.ALL);
            }
            if (operation instanceof Operation.DropPartitions(var table, long first, long last)
                    && table.id() == before.id()) {
                for (PartitionInfo partition : before.partitions(first, Long.MAX_VALUE)) {
                    if (partition.start() >= first && partition.start() <= last) {
                        lost.add(new Times(partition.minTime(), partition.maxTime()));
                    }
                }
            }
        }
        return lost;
    }

    private static boolean looksAlike(TableSchema one, TableSchema other) {
        return one.hasLayoutOf(other)
                && one.timeColumn() == other.timeColumn()
                && one.name().equals(other.name());
    }
}
