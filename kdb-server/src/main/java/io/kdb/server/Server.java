package io.kdb.server;

import io.kdb.api.Database;
import io.kdb.server.http.HttpPort;
import io.kdb.server.http.Routes;
import io.kdb.server.pg.PgPort;
import io.kdb.server.port.Listener;
import io.kdb.server.port.PortLimits;
import io.kdb.server.query.QueryRoutes;
import io.kdb.server.status.StatusRoutes;
import io.kdb.sql.session.Engine;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;

/** A database behind its two ports. Closing the server leaves the database open. */
public final class Server implements AutoCloseable {
    private final HttpPort http;
    private final PgPort pg;

    private Server(Engine engine, ServerOptions options) {
        PortLimits limits = options.limits();
        Listener web = new Listener(new InetSocketAddress(options.bind, options.httpPort), null, limits);
        pg = PgPort.open(engine, new Listener(new InetSocketAddress(options.bind, options.pgPort), null, limits));
        try {
            http = HttpPort.open(engine, web, routes(engine, limits));
        } catch (RuntimeException e) {
            pg.close();
            throw e;
        }
    }

    /** Opens both ports, and returns once they take connections. */
    public static Server start(Database database, ServerOptions options) {
        return new Server(database.unwrap(Engine.class), options);
    }

    private static List<Routes> routes(Engine engine, PortLimits limits) {
        List<Routes> routes = new ArrayList<>();
        routes.add(new QueryRoutes(engine, limits));
        routes.add(new StatusRoutes(engine, limits));
        return routes;
    }

    public int httpPort() {
        return http.port();
    }

    public int pgPort() {
        return pg.port();
    }

    /** Takes no more requests, lets those in flight finish, and closes both ports. */
    @Override
    public void close() {
        try (pg) {
            http.close();
        }
    }
}
