package io.kdb.sql.budget;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.util.concurrent.atomic.AtomicLong;

/** A count of bytes that refuses to pass its limit. */
public final class MemoryBudget {
    private final long limit;
    private final String refusal;
    private final AtomicLong used = new AtomicLong();

    /** @param refusal the error's text, with {@code %s} for the limit */
    public MemoryBudget(long limit, String refusal) {
        this.limit = limit;
        this.refusal = refusal;
    }

    public void reserve(long bytes) {
        reserve(bytes, refusal);
    }

    void reserve(long bytes, String ifRefused) {
        if (used.addAndGet(bytes) > limit) {
            release(bytes);
            String size = limit < 1 << 20 ? limit + " bytes" : (limit >> 20) + " MiB";
            throw new SqlException(SqlState.OUT_OF_MEMORY, ifRefused.replace("%s", size));
        }
    }

    public void release(long bytes) {
        used.addAndGet(-bytes);
    }

    public long free() {
        return limit - used.get();
    }

    public long used() {
        return used.get();
    }
}
