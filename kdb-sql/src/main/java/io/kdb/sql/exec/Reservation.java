package io.kdb.sql.exec;

/** The memory that one operator holds, counted against its query. */
public final class Reservation implements AutoCloseable {
    private final QueryContext context;
    private long bytes;

    public Reservation(QueryContext context) {
        this.context = context;
    }

    public void resize(long total) {
        if (total > bytes) {
            context.reserve(total - bytes);
        } else if (total < bytes) {
            context.release(bytes - total);
        }
        bytes = total;
    }

    @Override
    public void close() {
        resize(0);
    }
}
