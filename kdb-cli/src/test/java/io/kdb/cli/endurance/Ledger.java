package io.kdb.cli.endurance;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** What the server has acknowledged, and what it was asked and has not answered. One thread at a time changes a lot. */
final class Ledger {
    private final NavigableMap<Long, Lot> acknowledged = new ConcurrentSkipListMap<>();
    private final Map<Long, Lot> inDoubt = new ConcurrentHashMap<>();

    /** Asks for one commit. It returns false if the server refused it for a conflict, and throws if there was no answer. */
    interface Request {
        boolean send() throws Exception;
    }

    /** Returns whether the commit was acknowledged. */
    boolean commit(long number, Lot outcome, Request request) throws Exception {
        inDoubt.put(number, outcome);
        boolean committed = request.send();
        if (committed) {
            acknowledged.put(number, outcome);
        }
        inDoubt.remove(number);
        return committed;
    }

    /** The first lot from a number on, if any. */
    Map.Entry<Long, Lot> from(long number) {
        return acknowledged.ceilingEntry(number);
    }

    /**
     * Holds the stored lots to the acknowledged ones, from an hour on. A commit in doubt may be there whole or not at all,
     * and must stay as it is found.
     *
     * @return how many commits in doubt were there
     */
    int reconcile(Map<Long, Lot> stored, Instant since) {
        acknowledged.replaceAll((_, lot) -> lot.since(since));
        int survivors = 0;
        for (Map.Entry<Long, Lot> doubt : inDoubt.entrySet()) {
            Lot found = stored.getOrDefault(doubt.getKey(), Lot.NONE);
            if (found.equals(doubt.getValue().since(since))) {
                acknowledged.put(doubt.getKey(), found);
                survivors++;
            }
        }
        Set<Long> numbers = new HashSet<>(acknowledged.keySet());
        numbers.addAll(stored.keySet());
        for (long number : numbers) {
            assertThat(stored.getOrDefault(number, Lot.NONE))
                    .as("lot %d, with this in doubt: %s", number, inDoubt.get(number))
                    .isEqualTo(acknowledged.getOrDefault(number, Lot.NONE));
        }
        inDoubt.clear();
        acknowledged.values().removeIf(Lot.NONE::equals);
        return survivors;
    }
}
