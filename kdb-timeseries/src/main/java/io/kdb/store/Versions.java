package io.kdb.store;

import io.kdb.store.table.Catalog;
import io.kdb.store.table.Snapshot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/**
 * The catalog that readers see, and the files that they may still be reading.
 *
 * <p>A snapshot pins an epoch, not segments, so it costs the same however many there are. Giving files up ends the
 * current epoch, and they go once it and all before it have no pin left.
 */
final class Versions {
    /** A catalog, and how many changes have been made to it since the store was opened, logged or not. */
    record Version(long number, Catalog catalog, Lineage lineage) {
        /** Whether it has a commit whose sync failed, so that it will never be published. */
        boolean isWithdrawn() {
            return number > lineage.lastKept;
        }
    }

    /** Versions that each came from the one before. A failure of the log ends them, and another lineage begins. */
    static final class Lineage {
        private volatile long lastKept = Long.MAX_VALUE;

        void withdrawAfter(long number) {
            lastKept = number;
        }
    }

    /** A snapshot, and the version that it was taken of. */
    record Pinned(Snapshot snapshot, Version version) {
        long number() {
            return version.number();
        }
    }

    private record EndedEpoch(AtomicInteger pins, Set<Long> segmentIds) {}

    private final AtomicReference<Version> published;
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private final Deque<EndedEpoch> ended = new ArrayDeque<>();
    private volatile AtomicInteger pins = new AtomicInteger();

    Versions(Version first) {
        published = new AtomicReference<>(first);
    }

    Pinned pin() {
        return pin(published::get);
    }

    /** Pins the version that a source gives, which is never older than the published one. */
    Pinned pin(Supplier<Version> source) {
        while (true) {
            AtomicInteger epoch = pins;
            epoch.incrementAndGet();
            // Read after the pin: a version no older than the epoch has no file that an earlier epoch gave up.
            Version version = source.get();
            if (epoch.equals(pins)) {
                return new Pinned(new Snapshot(version.catalog(), epoch::decrementAndGet), version);
            }
            epoch.decrementAndGet();
        }
    }

    /** The number of the version that readers see. */
    long publishedNumber() {
        return published.get().number();
    }

    long publishedCommit() {
        return published.get().catalog().commit();
    }

    void onPublish(Runnable listener) {
        listeners.add(listener);
    }

    /** Shows a durable version, unless a later one is showing already. */
    void publish(Version version) {
        Version before = published.getAndUpdate(shown -> shown.number() < version.number() ? version : shown);
        if (before.number() < version.number()) {
            listeners.forEach(Runnable::run);
        }
    }

    /** Gives up segments that neither the published version nor any later one has. */
    synchronized void retire(Set<Long> segmentIds) {
        if (!segmentIds.isEmpty()) {
            ended.add(new EndedEpoch(pins, segmentIds));
            pins = new AtomicInteger();
        }
    }

    /** Takes the retired segments that no snapshot has any more, or all of them if the store is closing. */
    synchronized List<Long> takeUnread(boolean closing) {
        List<Long> ids = new ArrayList<>();
        while (!ended.isEmpty() && (closing || ended.getFirst().pins().get() == 0)) {
            ids.addAll(ended.removeFirst().segmentIds());
        }
        return ids;
    }
}
