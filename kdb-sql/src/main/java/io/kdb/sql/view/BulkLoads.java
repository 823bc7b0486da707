package io.kdb.sql.view;

import io.kdb.store.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * Knows which tables are taking a stream of large commits. Their views pause, since each refresh would compute buckets
 * that the next commit changes again. Any thread may use it.
 */
final class BulkLoads {
    private static final long LARGE_COMMIT_ROWS = 10_000;
    private static final long LOAD_ROWS = 100_000;
    private static final Duration LOAD_WINDOW = Duration.ofSeconds(1);
    private static final Duration QUIET = Duration.ofMillis(300);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(2);

    private final InstantSource clock;
    private final IntPredicate isDropped;
    private final Map<Integer, Load> byTable = new ConcurrentHashMap<>();
    private final AtomicInteger requests = new AtomicInteger();

    private record Commit(Instant time, long rows) {}

    /** The large commits of one table. */
    private static final class Load {
        private final Deque<Commit> recent = new ArrayDeque<>();
        private boolean isUnderWay;

        synchronized void add(Commit commit) {
            recent.removeIf(old -> !isWithin(LOAD_WINDOW, old.time, commit.time));
            recent.addLast(commit);
            isUnderWay |= recent.stream().mapToLong(Commit::rows).sum() >= LOAD_ROWS;
        }

        /** How long the load lasts if nothing more happens; zero once it is over. */
        synchronized Duration timeLeft(Instant now, boolean requestIsRunning) {
            if (isUnderWay && requestIsRunning) {
                return LONGEST_PAUSE;
            }
            isUnderWay = isUnderWay && isWithin(QUIET, recent.getLast().time, now);
            return isUnderWay ? Duration.between(now, recent.getLast().time.plus(QUIET)) : Duration.ZERO;
        }
    }

    BulkLoads(InstantSource clock, IntPredicate isDropped) {
        this.isDropped = isDropped;
        this.clock = clock;
    }

    void noteCommit(int tableId, long rows) {
        if (rows >= LARGE_COMMIT_ROWS) {
            if (!byTable.containsKey(tableId)) {
                byTable.keySet().removeIf(isDropped::test);
            }
            byTable.computeIfAbsent(tableId, _ -> new Load()).add(new Commit(clock.instant(), rows));
        }
    }

    void requestBegan() {
        requests.incrementAndGet();
    }

    /** Returns whether that may have ended a pause. */
    boolean requestEnded() {
        return requests.decrementAndGet() == 0 && !byTable.isEmpty();
    }

    /** How much longer a view's refresh should wait if nothing more happens; zero or less for not at all. */
    Duration pauseOf(Table view) {
        if (byTable.isEmpty() || view.pending().isEmpty()) {
            return Duration.ZERO;
        }
        Instant now = clock.instant();
        Instant oldest = Instant.EPOCH.plusNanos(view.pending().getFirst().createdNanos());
        Duration untilOverdue = Duration.between(now, oldest.plus(LONGEST_PAUSE));
        Duration untilQuiet = view.sources().stream()
                .flatMap(source -> Stream.ofNullable(byTable.get(source)))
                .map(load -> load.timeLeft(now, requests.get() > 0))
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO);
        return untilQuiet.compareTo(untilOverdue) < 0 ? untilQuiet : untilOverdue;
    }

    /** Either way round, so that a clock which is set back prolongs nothing. */
    private static boolean isWithin(Duration limit, Instant one, Instant other) {
        return Duration.between(one, other).abs().compareTo(limit) < 0;
    }
}
