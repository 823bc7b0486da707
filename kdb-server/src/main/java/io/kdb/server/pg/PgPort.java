package io.kdb.server.pg;

import io.kdb.server.pg.wire.Link;
import io.kdb.server.port.Listener;
import io.kdb.sql.session.Engine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Takes PostgreSQL connections, gives each a thread, and watches for clients that have gone or stopped reading. */
public final class PgPort implements AutoCloseable {
    private static final Duration WATCH_PERIOD = Duration.ofMillis(100);

    /** How long statements in flight have to finish when the port closes, before they are cancelled. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final Engine engine;
    private final Listener listener;
    private final ServerSocket socket;
    private final Clients clients;
    private final Thread acceptor;
    private final ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("kdb-pg-watch").daemon().factory());

    private PgPort(Engine engine, Listener listener, ServerSocket socket) {
        this.engine = engine;
        this.listener = listener;
        this.socket = socket;
        clients = new Clients(listener.limits());
        acceptor = Thread.ofPlatform().name("kdb-pg-accept").daemon().unstarted(this::accept);
    }

    public static PgPort open(Engine engine, Listener listener) {
        InetSocketAddress address = listener.address();
        PgPort port;
        try {
            int backlog = listener.limits().connections();
            port = new PgPort(engine, listener, new ServerSocket(address.getPort(), backlog, address.getAddress()));
        } catch (IOException e) {
            throw listener.cannotListen("--pg-port", e);
        }
        port.acceptor.start();
        port.watcher.execute(port::watch);
        return port;
    }

    public int port() {
        return socket.getLocalPort();
    }

    /** Takes no more requests, lets those in flight finish, and rolls back the transactions that are left open. */
    @Override
    public void close() {
        try {
            socket.close();
            watcher.shutdownNow();
            acceptor.join();
            clients.all().forEach(PgConnection::finish);
            if (!clients.awaitNone(GRACE)) {
                clients.all().forEach(PgConnection::abort);
                clients.awaitNone(GRACE);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException _) {
            clients.all().forEach(PgConnection::abort);
            Thread.currentThread().interrupt();
        }
    }

    private void accept() {
        while (!socket.isClosed()) {
            try {
                serve(new Link(socket.accept()));
            } catch (IOException _) {
                // The port has closed, or the process is out of descriptors until a connection ends.
                LockSupport.parkNanos(socket.isClosed() ? 0 : WATCH_PERIOD.toNanos());
            }
        }
    }

    private void serve(Link link) {
        PgConnection connection = new PgConnection(engine, listener, clients, link);
        if (!clients.add(connection)) {
            connection.turnAway();
            return;
        }
        try {
            Thread.ofPlatform().name("kdb-pg-client").daemon().start(connection::run);
        } catch (OutOfMemoryError _) {
            clients.remove(connection);
            connection.turnAway();
        }
    }

    private void watch() {
        clients.all().forEach(PgConnection::watch);
        var _ = watcher.schedule(this::watch, WATCH_PERIOD.toNanos(), TimeUnit.NANOSECONDS);
    }
}
