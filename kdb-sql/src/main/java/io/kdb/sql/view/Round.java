package io.kdb.sql.view;

import io.kdb.sql.view.definition.ViewChain;
import io.kdb.sql.view.definition.ViewSchemas;
import io.kdb.store.Store;
import io.kdb.store.Transaction;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Change;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Brings several views to one commit while writers go on. It locks the views and pins a snapshot, refreshes each from the
 * tables as they are there, and puts the result in the place of the view's old version. What comes out is the database as
 * it would be had the writers paused at that commit. The views are free again before anyone reads it.
 */
final class Round implements AutoCloseable {
    private final Store store;
    private final List<LiveView> members;
    private final Snapshot pin;
    private Catalog catalog;

    private Round(Store store, List<LiveView> members) {
        this.store = store;
        this.members = members;
        pin = store.snapshot();
        catalog = pin.catalog();
    }

    /**
     * Refreshes the members that can be: not one that is stopped, nor one that would mix commits because of that.
     *
     * @param members each after its sources. They are locked from the last to the first.
     * @param lock takes a member's lock, or gives up
     * @param refresh applies what is pending for a member, in transactions from {@link #begin}, or gives up
     * @return null if either gave up, or if a TRUNCATE came between
     */
    static @Nullable Round run(
            Store store,
            Refresher refresher,
            List<LiveView> members,
            Predicate<LiveView> lock,
            BiPredicate<LiveView, Round> refresh) {
        List<LiveView> locked = new ArrayList<>();
        try {
            members.reversed().stream().takeWhile(lock).forEach(locked::add);
            return locked.size() == members.size() ? new Round(store, members).refreshAll(refresh) : null;
        } finally {
            locked.forEach(refresher::handBack);
        }
    }

    /** The database as far as the round has come. */
    Catalog catalog() {
        return catalog;
    }

    /** Begins a transaction that reads the round's catalog, and writes a member that has stayed locked. */
    Transaction begin(LiveView view) {
        return store.beginAt(catalog, view.id);
    }

    /** The round's catalog for a reader, who closes it in the place of the round. */
    Snapshot snapshot() {
        return new Snapshot(catalog, this::close);
    }

    @Override
    public void close() {
        pin.close();
    }

    private @Nullable Round refreshAll(BiPredicate<LiveView, Round> refresh) {
        boolean isComplete = false;
        try {
            for (LiveView member : members) {
                if (isDue(member) && !(refresh.test(member, this) && takeIn(member))) {
                    return null;
                }
            }
            isComplete = true;
            return this;
        } finally {
            if (!isComplete) {
                close();
            }
        }
    }

    private boolean isDue(LiveView member) {
        return catalog.table(member.id) instanceof Table table
                && !table.pending().isEmpty()
                && !ViewSchemas.isStopped(table)
                && !ViewChain.of(catalog, table).wouldMixCommits();
    }

    /**
     * Takes the members as they are now, unless a later commit has emptied one. The views outside the round stay as they
     * were, so those on this member now lack whatever it wrote.
     */
    private boolean takeIn(LiveView member) {
        Change cause = Objects.requireNonNull(
                catalog.require(member.id).pendingChanges().oldest());
        catalog = catalog.withPending(new Change.Span(
                cause.commit(), member.id, cause.createdNanos(), Long.MIN_VALUE, Long.MAX_VALUE, cause.commit()));
        try (Snapshot now = store.snapshot()) {
            List<Table> later = members.stream()
                    .map(each -> now.table(each.id))
                    .filter(Objects::nonNull)
                    .toList();
            for (Table table : now.catalog().chainOf(later, _ -> true)) {
                catalog = catalog.withLater(table);
            }
            return later.stream().noneMatch(this::isOvertaken);
        }
    }

    private boolean isOvertaken(Table member) {
        return member.pending().stream()
                .anyMatch(change -> change instanceof Change.Span span
                        && span.from() == Long.MIN_VALUE
                        && span.lastCommit() > catalog.commit());
    }
}
