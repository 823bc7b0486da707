package io.kdb.sql.exec;

import io.kdb.sql.rule.RuleSwitches;
import java.util.concurrent.atomic.AtomicLong;

/**
 * How many of a query's slices of time are worked on at once. It starts with as many as would fit in memory at worst, and
 * adds one at a time for as long as they turn out to need little. The results do not depend on it.
 */
final class Lanes {
    /** The share of the limit up to which lanes are added; it leaves room for later slices that are larger. */
    private static final double SAFE_SHARE = 0.25;

    private final long limitBytes;
    private final int threads;
    private final boolean sideBySide = RuleSwitches.SPLIT_LANES.isOn();
    private final AtomicLong peakBytes = new AtomicLong();
    private int count;

    Lanes(long limitBytes, int threads) {
        this.limitBytes = limitBytes;
        this.threads = threads;
        count = threads;
    }

    synchronized int count() {
        return count;
    }

    /** Is told the most that the steps above a scan may hold of one slice. */
    synchronized void expect(long sliceBytes) {
        count = sideBySide ? Math.clamp(limitBytes / Math.max(1, sliceBytes), 1, count) : 1;
    }

    void observe(long usedBytes) {
        peakBytes.accumulateAndGet(usedBytes, Math::max);
    }

    /** Is told that a scan begins another slice. Once each lane has had one, an earlier slice has been through. */
    synchronized void begin(int begunBefore) {
        if (sideBySide
                && count < threads
                && begunBefore >= count
                && peakBytes.get() * (count + 1.0) / count <= limitBytes * SAFE_SHARE) {
            count++;
        }
    }
}
