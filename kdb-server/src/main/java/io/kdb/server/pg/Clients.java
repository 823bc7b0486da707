package io.kdb.server.pg;

import io.kdb.server.pg.wire.Disconnect;
import io.kdb.server.port.PortLimits;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * A port's connections. The limit is on seats, which a client takes once it has asked to log in. A few more connections
 * may be open without one, so that a full port can still say that it is full, and take requests to cancel.
 */
final class Clients {
    private static final int STANDING_ROOM = 100;

    /** What a client shows on a second connection to cancel the query of its first. */
    record Key(int process, int secret) {}

    private final PortLimits limits;
    private final SecureRandom random = new SecureRandom();
    private final Map<Key, PgConnection> open = new HashMap<>();
    private final Set<Key> seated = new HashSet<>();
    private int lastProcess;

    Clients(PortLimits limits) {
        this.limits = limits;
    }

    synchronized Key newKey() {
        lastProcess = lastProcess % Integer.MAX_VALUE + 1;
        return new Key(lastProcess, random.nextInt());
    }

    /** Returns whether there was room. */
    synchronized boolean add(PgConnection connection) {
        if (open.size() - STANDING_ROOM >= limits.connections()) {
            return false;
        }
        open.put(connection.key(), connection);
        return true;
    }

    synchronized void seat(Key key) {
        if (seated.size() >= limits.connections()) {
            throw new Disconnect(full());
        }
        seated.add(key);
    }

    synchronized void unseat(Key key) {
        seated.remove(key);
    }

    synchronized void remove(PgConnection connection) {
        open.remove(connection.key());
        notifyAll();
    }

    SqlException full() {
        return new SqlException(SqlState.TOO_MANY_CONNECTIONS, limits.tooManyConnections());
    }

    synchronized int seated() {
        return seated.size();
    }

    synchronized List<PgConnection> all() {
        return List.copyOf(open.values());
    }

    /** A wrong key does nothing, and its sender is not told. */
    synchronized void cancel(Key key) {
        PgConnection connection = open.get(key);
        if (connection != null) {
            connection.cancel();
        }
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
