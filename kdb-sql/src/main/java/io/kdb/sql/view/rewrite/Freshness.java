package io.kdb.sql.view.rewrite;

import io.kdb.sql.time.Period;
import io.kdb.sql.view.definition.StoredQuery;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.table.Change;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Finds the times of a table at which a view may not say what the table says. For one view and one query. */
final class Freshness {
    private final Snapshot committed;
    private final Period asked;
    private final Grace grace;
    private Duration lag = Duration.ZERO;

    Freshness(Snapshot committed, Period asked, Grace grace) {
        this.committed = committed;
        this.asked = asked;
        this.grace = grace;
    }

    /** The whole buckets within the period for which the view can stand in for a transaction's version of the table. */
    TimeSet servedBy(Candidate candidate, Table table) {
        Contents contents = candidate.contents();
        TimeSet unserved = TimeSet.between(asked.from(), asked.to())
                .complement()
                .plus(contents.times().complement())
                .plus(ownWrites(table))
                .plus(unsound(candidate));
        return unserved.widenedTo(contents.grain()).complement();
    }

    /** The age of the oldest change within the period that was ignored, or zero. */
    Duration lag() {
        return lag;
    }

    private TimeSet ownWrites(Table table) {
        Partitioning partitioning = table.schema().partitioning();
        return TimeSet.of(
                Arrays.stream(table.partitionsChangedSince(Objects.requireNonNull(committed.table(table.id()))))
                        .mapToObj(start -> new Period(start, partitioning.next(start) - 1))
                        .toList());
    }

    /** Where the view, or one before it, lacks changes, has lost rows to its own TTL, or keeps rows that were dropped. */
    private TimeSet unsound(Candidate candidate) {
        Table view = candidate.view();
        TimeSet below = candidate.input() instanceof Candidate input
                ? unsound(input)
                        .plus(pending(candidate).widenedTo(input.contents().grain()))
                : pending(candidate);
        return below.plus(TimeSet.of(StoredQuery.timesPastRetention(view, committed)))
                .widenedTo(candidate.contents().grain());
    }

    private TimeSet pending(Candidate candidate) {
        // The refresh of a scheduled view is a new commit, however old the changes that it passes on.
        boolean isExact = candidate.followsSchedule();
        List<Period> stale = new ArrayList<>();
        for (Change.Span span : candidate.view().pendingChanges().spans(committed.catalog())) {
            boolean isUnbuilt = span.from() == Long.MIN_VALUE;
            if (isExact || isUnbuilt || !grace.covers(span)) {
                stale.add(new Period(span.from(), span.to()));
            } else if (span.from() <= asked.to() && span.to() >= asked.from()) {
                lag = Collections.max(List.of(lag, grace.ageOf(span), Duration.ofMillis(1)));
            }
        }
        return TimeSet.of(stale);
    }
}
