package io.kdb.server.query;

import io.javalin.http.Context;
import io.kdb.server.http.Connections;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.util.BufferUtil;
import org.jspecify.annotations.Nullable;

/**
 * Notices that a client has gone while its statement computes. Jetty reads nothing during a request, so this tries to
 * read one byte now and then. A byte that does come starts a pipelined request, and goes back to Jetty at the end.
 */
final class Departure implements AutoCloseable {
    private static final long PERIOD_MILLIS = 100;

    private final Connection connection;
    private final ScheduledExecutorService timer;
    private final Runnable cancel;
    private final ByteBuffer early = BufferUtil.allocate(1);
    private @Nullable Future<?> polls;
    private boolean closed;
    private volatile boolean gone;

    Departure(Context context, ScheduledExecutorService timer, Runnable cancel) {
        connection = Connections.of(context);
        this.timer = timer;
        this.cancel = cancel;
    }

    /** Starts to watch. The request's body must have been read to its end. */
    synchronized void watch() {
        if (polls == null && !closed) {
            polls = timer.scheduleWithFixedDelay(this::poll, PERIOD_MILLIS, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    void check() {
        if (gone) {
            throw new SqlException(SqlState.QUERY_CANCELED, "the client closed its connection");
        }
    }

    private synchronized void poll() {
        if (closed || early.hasRemaining()) {
            return;
        }
        try {
            gone = gone || connection.getEndPoint().fill(early) < 0;
        } catch (IOException _) {
            gone = true;
        }
        if (gone) {
            cancel.run();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (polls != null) {
            polls.cancel(false);
        }
        if (early.hasRemaining()) {
            ((Connection.UpgradeTo) connection).onUpgradeTo(early);
        }
    }
}
