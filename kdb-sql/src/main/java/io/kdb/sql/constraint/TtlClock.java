package io.kdb.sql.constraint;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import org.slf4j.LoggerFactory;

/**
 * The time of day as far as a TTL may believe it. A clock that jumps ahead also dates the rows that are stamped by it, so
 * together they would expire everything else. A jump ahead therefore counts only once it has lasted a whole day.
 */
public final class TtlClock implements InstantSource {
    private static final Duration PROBATION = Duration.ofDays(1);

    /** An ordinary correction is believed at once. */
    private static final Duration TOLERANCE = Duration.ofMinutes(1);

    private final InstantSource wall;
    private final InstantSource steady;

    /** How far the wall clock may be ahead of the steady one: the least that it was in the last whole period. */
    private Duration believedLead;

    private Duration leastLead;
    private Instant periodStart;
    private boolean isInDoubt;

    public TtlClock(InstantSource wall, InstantSource steady) {
        this.wall = wall;
        this.steady = steady;
        periodStart = steady.instant();
        believedLead = Duration.between(periodStart, wall.instant());
        leastLead = believedLead;
    }

    @Override
    public synchronized Instant instant() {
        Instant now = wall.instant();
        Instant elapsed = steady.instant();
        Duration lead = Duration.between(elapsed, now);
        leastLead = lead.compareTo(leastLead) < 0 ? lead : leastLead;
        if (!elapsed.isBefore(periodStart.plus(PROBATION))) {
            believedLead = leastLead;
            leastLead = lead;
            periodStart = elapsed;
        }
        Instant believed = elapsed.plus(believedLead);
        boolean wasInDoubt = isInDoubt;
        isInDoubt = now.isAfter(believed.plus(TOLERANCE));
        if (isInDoubt && !wasInDoubt) {
            LoggerFactory.getLogger(Ttl.class)
                    .warn("The clock has jumped from {} to {}. TTLs ignore that for at least a day.", believed, now);
        }
        return isInDoubt ? believed : now;
    }
}
