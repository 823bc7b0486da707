package io.kdb.cli.endurance;

import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;

/** How often each thing happened in a run. Any thread may count. */
final class Tally {
    private final Map<String, Long> counts = new ConcurrentSkipListMap<>();

    void count(String event) {
        count(event, 1);
    }

    void count(String event, long times) {
        counts.merge(event, times, Long::sum);
    }

    long of(String event) {
        return counts.getOrDefault(event, 0L);
    }

    @Override
    public String toString() {
        return counts.toString();
    }
}
