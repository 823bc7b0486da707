package io.kdb.server.query;

import io.javalin.http.ConflictResponse;
import io.javalin.http.Context;
import io.javalin.http.GoneResponse;
import io.javalin.http.TooManyRequestsResponse;
import io.kdb.server.http.Gate;
import io.kdb.server.port.PortLimits;
import io.kdb.sql.access.Identity;
import io.kdb.sql.session.SqlSession;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Sessions that outlast a request, so that SET and transactions can span several. Each belongs to the user who opened
 * it, serves one request at a time, and ends when nobody has asked for it for the client timeout.
 */
final class Sessions {
    static final String HEADER = "KDB-Session";

    /** How long a request waits for the one before it, whose client may have just left. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final PortLimits limits;
    private final Map<String, Kept> kept = new HashMap<>();

    /** A session in the hands of one request. */
    record Lease(SqlSession session, boolean outlastsRequest, Runnable release) implements AutoCloseable {
        @Override
        public void close() {
            release.run();
        }
    }

    private static final class Kept {
        final SqlSession session;
        final Identity user;
        long usedAtNanos = System.nanoTime();
        boolean busy;

        Kept(SqlSession session, Identity user) {
            this.session = session;
            this.user = user;
        }
    }

    Sessions(PortLimits limits) {
        this.limits = limits;
    }

    /** Returns the new session's id. */
    synchronized String open(Context context) {
        if (kept.size() >= limits.connections()) {
            throw new TooManyRequestsResponse(
                    "too many sessions: this port keeps " + limits.connections() + " at a time (--max-connections)");
        }
        String id = UUID.randomUUID().toString();
        kept.put(id, new Kept(Gate.newSession(context), Gate.caller(context)));
        return id;
    }

    /** The session that the request names, or else one for this request alone. */
    Lease lease(Context context) throws InterruptedException {
        String id = context.header(HEADER);
        if (id == null) {
            SqlSession session = Gate.newSession(context);
            return new Lease(session, false, session::close);
        }
        Kept found = take(context, id);
        return new Lease(found.session, true, () -> giveBack(found));
    }

    /** Looks a session up, which also keeps it alive. */
    synchronized SqlSession touch(Context context, String id) {
        return find(context, id).session;
    }

    void close(Context context, String id) {
        SqlSession session;
        synchronized (this) {
            session = touch(context, id);
            kept.remove(id);
        }
        session.close();
    }

    /** Ends the sessions that have been idle for so long. */
    void expire(Duration idle) {
        List<SqlSession> expired = new ArrayList<>();
        synchronized (this) {
            long now = System.nanoTime();
            kept.values()
                    .removeIf(one -> !one.busy && now - one.usedAtNanos >= idle.toNanos() && expired.add(one.session));
        }
        expired.forEach(SqlSession::close);
    }

    private synchronized Kept take(Context context, String id) throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (find(context, id).busy) {
            long leftMillis = Duration.ofNanos(deadline - System.nanoTime()).toMillis();
            if (leftMillis <= 0) {
                throw new ConflictResponse("the session is busy with another request");
            }
            wait(leftMillis);
        }
        Kept found = find(context, id);
        found.busy = true;
        return found;
    }

    private synchronized void giveBack(Kept one) {
        one.busy = false;
        one.usedAtNanos = System.nanoTime();
        notifyAll();
    }

    private Kept find(Context context, String id) {
        Kept found = kept.get(id);
        if (found == null || !found.user.equals(Gate.caller(context))) {
            throw new GoneResponse("the session has ended, with its settings and any open transaction: it was closed,"
                    + " it was idle for longer than --client-timeout, or the server was restarted");
        }
        found.usedAtNanos = System.nanoTime();
        return found;
    }
}
