package io.kdb.server.pg;

import io.kdb.server.pg.wire.Disconnect;
import io.kdb.server.pg.wire.Inbox;
import io.kdb.server.pg.wire.Link;
import io.kdb.server.pg.wire.Outbox;
import io.kdb.server.port.Listener;
import io.kdb.sql.access.Account;
import io.kdb.sql.access.Accounts;
import io.kdb.sql.access.Identity;
import io.kdb.sql.access.Verifier;
import io.kdb.sql.budget.Allowance;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.session.Engine;
import io.kdb.sql.session.Failures;
import io.kdb.sql.session.SqlSession;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The life of one client's connection. Its own thread calls {@link #run}; the other methods are for other threads. */
final class PgConnection {
    private final Engine engine;
    private final Listener listener;
    private final Clients clients;
    private final Link link;
    private final Inbox in;
    private final Outbox out;
    private final long startNanos = System.nanoTime();

    private volatile @Nullable Conversation conversation;
    private volatile boolean finishing;

    PgConnection(Engine engine, Listener listener, Clients clients, Link link) {
        this.engine = engine;
        this.listener = listener;
        this.clients = clients;
        this.link = link;
        in = new Inbox(link, listener.limits().clientTimeout());
        out = new Outbox(link);
    }

    void run() {
        try {
            serve();
        } catch (Disconnect end) {
            sayFarewell(
                    finishing
                            ? new SqlException(SqlState.ADMIN_SHUTDOWN, "the server is shutting down")
                            : end.farewell());
        } catch (RuntimeException | VirtualMachineError e) {
            sayFarewell(Failures.of(e));
        } finally {
            link.cut();
            clients.remove(this);
        }
    }

    /** Refuses the client without waiting for it. */
    void turnAway() {
        try {
            out.fatal(clients.full());
        } catch (Disconnect _) {
            // It has left by itself.
        }
        link.cut();
    }

    /** Cancels the request in progress, if the key is this connection's. Its sender is not told either way. */
    void cancel(CancelKey key) {
        if (conversation instanceof Conversation talk && talk.key().equals(key)) {
            talk.cancel();
        }
    }

    /** Ends a connection that is slow to log in, that does not read, or whose client has left a statement running. */
    void watch() {
        Duration patience = listener.limits().clientTimeout();
        Conversation talk = conversation;
        boolean lost = talk == null
                ? System.nanoTime() - startNanos > patience.multipliedBy(2).toNanos()
                : talk.isStillBusy() && link.isGone();
        if (lost || link.isBlockedFor(patience)) {
            abort();
        }
    }

    /** Ends the connection once it has answered what it has read. */
    void finish() {
        finishing = true;
        link.stopReading();
    }

    void abort() {
        link.cut();
        if (conversation instanceof Conversation talk) {
            talk.cancel();
        }
    }

    private void serve() {
        switch (new Startup(link, in, out, listener.tls()).read()) {
            case Startup.Cancel(CancelKey key) -> clients.all().forEach(each -> each.cancel(key));
            case Startup.Login login -> converse(login);
        }
    }

    private void converse(Startup.Login login) {
        clients.takeSeat();
        try (SqlSession session = engine.newSession(authenticate(login.user()));
                Allowance memory = engine.newAllowance()) {
            // Drivers send BEGIN unasked, and count on PostgreSQL's level to show them new rows.
            session.options().startWith("default_transaction_isolation", "read committed");
            login.settings().forEach(session.options()::startWith);
            Conversation talk = new Conversation(
                    new Backend(session, in, out, memory), listener.limits().idleTransactionTimeout());
            conversation = talk;
            talk.run();
        } finally {
            clients.leaveSeat();
        }
    }

    /** A name that is no user's goes through the same steps, and gets the same error, as a wrong password. */
    private Identity authenticate(String user) {
        Accounts accounts = engine.accounts();
        Identity caller = Identity.GUEST;
        if (!accounts.isEmpty() || !link.peer().isLoopbackAddress()) {
            Account account = accounts.find(user);
            Verifier verifier = account == null ? accounts.decoy(user) : account.verifier();
            if (!new Scram(in, out, link.certificate()).verify(verifier) || account == null) {
                throw new Disconnect(
                        SqlState.INVALID_PASSWORD, "password authentication failed for user '" + user + "'");
            }
            caller = account.identity();
        }
        out.begin('R').int32(0);
        out.end();
        return caller;
    }

    private void sayFarewell(@Nullable SqlException farewell) {
        try {
            if (farewell != null) {
                out.fatal(farewell);
                link.closeGently();
            }
        } catch (Disconnect _) {
            // Nobody is left to hear it.
        }
    }
}
