package io.kdb.server.pg;

import io.kdb.server.pg.wire.Disconnect;
import io.kdb.server.port.PortLimits;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * A port's connections. The limit is on seats, which a client takes once it has asked to log in. A few more connections
 * may be open without one, so that a full port can still say that it is full, and take requests to cancel.
 */
final class Clients {
    private static final int STANDING_ROOM = 100;

    private final PortLimits limits;
    private final Set<PgConnection> open = new HashSet<>();
    private int seated;

    Clients(PortLimits limits) {
        this.limits = limits;
    }

    /** Returns whether there was room. */
    synchronized boolean add(PgConnection connection) {
        return open.size() - STANDING_ROOM < limits.connections() && open.add(connection);
    }

    synchronized void remove(PgConnection connection) {
        open.remove(connection);
        notifyAll();
    }

    synchronized void takeSeat() {
        if (seated == limits.connections()) {
            throw new Disconnect(full());
        }
        seated++;
    }

    synchronized void leaveSeat() {
        seated--;
    }

    SqlException full() {
        return new SqlException(SqlState.TOO_MANY_CONNECTIONS, limits.tooManyConnections());
    }

    synchronized List<PgConnection> all() {
        return List.copyOf(open);
    }

    /** Returns whether all connections ended in time. */
    synchronized boolean awaitNone(Duration time) throws InterruptedException {
        long endNanos = System.nanoTime() + time.toNanos();
        for (long left = time.toNanos(); left > 0 && !open.isEmpty(); left = endNanos - System.nanoTime()) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        return open.isEmpty();
    }
}
