package io.kdb.sql.exec;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.util.concurrent.atomic.AtomicLong;

/** A count of bytes that refuses to pass its limit. */
final class MemoryBudget {
    private final long limit;
    private final String refusal;
    private final AtomicLong used = new AtomicLong();

    /** @param refusal the error's text, with {@code %s} for the limit */
    MemoryBudget(long limit, String refusal) {
        this.limit = limit;
        this.refusal = refusal;
    }

    void reserve(long bytes) {
        if (used.addAndGet(bytes) > limit) {
            release(bytes);
            String size = limit < 1 << 20 ? limit + " bytes" : (limit >> 20) + " MiB";
            throw new SqlException(SqlState.OUT_OF_MEMORY, refusal.replace("%s", size));
        }
    }

    void release(long bytes) {
        used.addAndGet(-bytes);
    }

    long free() {
        return limit - used.get();
    }

    long used() {
        return used.get();
    }
}
