package io.kdb.sql.feed;

import io.kdb.store.Watch.Revision;
import io.kdb.store.table.Change;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The last revisions of one table, which its subscribers share. A subscriber's place among them is a version. */
final class RecentChanges {
    static final Duration MAX_AGE = Duration.ofMinutes(1);
    static final long MAX_BYTES = 64 << 20;

    /** What a revision counts for if it has no changes. */
    private static final long ENTRY_BYTES = 256;

    private record Entry(Revision revision, Instant added, long bytes) {}

    private final NavigableMap<Long, Entry> byVersion = new TreeMap<>();
    private long bytes;

    /** Where the table stood before the oldest revision, and whether no earlier version had that commit number. */
    private long startVersion;

    private long startCommit;
    private boolean startIsFirstOfCommit = true;

    RecentChanges(Revision start) {
        startVersion = start.version();
        startCommit = start.lastCommit();
    }

    /** Adds a revision. One that alone is over the limit is kept as a span, so that it costs nobody their place. */
    void add(Revision revision, Instant now) {
        Revision kept = revision;
        if (bytesOf(revision) > MAX_BYTES) {
            Change first = revision.changes().getFirst();
            Change all = new Change.Span(
                    first.commit(),
                    first.source(),
                    first.createdNanos(),
                    Long.MIN_VALUE,
                    Long.MAX_VALUE,
                    first.commit());
            kept = new Revision(revision.version(), revision.lastCommit(), List.of(all));
        }
        Entry entry = new Entry(kept, now, bytesOf(kept));
        byVersion.put(kept.version(), entry);
        bytes += entry.bytes;
        trim(now);
    }

    void trim(Instant now) {
        Instant oldest = now.minus(MAX_AGE);
        while (!byVersion.isEmpty()
                && (bytes > MAX_BYTES || byVersion.firstEntry().getValue().added.isBefore(oldest))) {
            Entry gone = byVersion.pollFirstEntry().getValue();
            bytes -= gone.bytes;
            startIsFirstOfCommit = gone.revision.lastCommit() != startCommit;
            startVersion = gone.revision.version();
            startCommit = gone.revision.lastCommit();
        }
    }

    /** Whether every revision after a version is still here. */
    boolean reachesBackTo(long version) {
        return version >= startVersion;
    }

    /** Whether a later revision stands for all rows, so that those before it may have another layout than today's. */
    boolean isReplacedAfter(long version) {
        return byVersion.tailMap(version, false).values().stream()
                .flatMap(entry -> entry.revision.changes().stream())
                .anyMatch(change -> change instanceof Change.Span span
                        && span.from() == Long.MIN_VALUE
                        && span.to() == Long.MAX_VALUE);
    }

    @Nullable
    Revision after(long version) {
        Map.Entry<Long, Entry> next = byVersion.higherEntry(version);
        return next == null ? null : next.getValue().revision;
    }

    /**
     * The first version with a commit number, if all since is here. A view may have several, when it is refreshed part by
     * part. Whichever of them a subscriber saw, it comes to the same rows by applying the later ones again.
     */
    OptionalLong firstVersionOf(long commit) {
        if (commit == startCommit) {
            return startIsFirstOfCommit ? OptionalLong.of(startVersion) : OptionalLong.empty();
        }
        return byVersion.values().stream()
                .map(Entry::revision)
                .filter(revision -> revision.lastCommit() == commit)
                .mapToLong(Revision::version)
                .findFirst();
    }

    private static long bytesOf(Revision revision) {
        return ENTRY_BYTES
                + revision.changes().stream().mapToLong(Change::heapBytes).sum();
    }
}
