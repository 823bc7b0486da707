package io.kdb.server;

import io.kdb.api.Database;
import io.kdb.server.console.ConsoleRoutes;
import io.kdb.server.http.HttpPort;
import io.kdb.server.http.Routes;
import io.kdb.server.kafka.KafkaFeed;
import io.kdb.server.pg.PgPort;
import io.kdb.server.port.Listener;
import io.kdb.server.port.PortLimits;
import io.kdb.server.query.QueryRoutes;
import io.kdb.server.status.StatusRoutes;
import io.kdb.server.subscribe.SubscribeRoutes;
import io.kdb.server.write.WriteRoutes;
import io.kdb.sql.access.Accounts;
import io.kdb.sql.access.Verifier;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.lake.Lake;
import io.kdb.sql.lake.LakeOptions;
import io.kdb.sql.lake.LakeStatus;
import io.kdb.sql.session.Engine;
import io.kdb.sql.syntax.Role;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A database behind its two ports. Closing the server leaves the database open. */
public final class Server implements AutoCloseable {
    private final Listener web;
    private final HttpPort http;
    private final PgPort pg;
    private final Lake lake;
    private final @Nullable KafkaFeed feed;

    private Server(Engine engine, ServerOptions options) {
        PortLimits limits = options.limits();
        InetAddress host = resolve(options.bind);
        SSLContext tls = options.tls == null ? null : options.tls.toContext();
        web = new Listener(new InetSocketAddress(host, options.httpPort), tls, limits);
        feed = options.kafka == null ? null : KafkaFeed.of(engine, options.kafka.toSettings(), limits.lineBytes());
        settleAccess(engine.accounts(), options, web);
        lake = engine.lake();
        PgPort opened = null;
        try {
            startLake(options.lakeOptions(), options.releasesLake);
            // This one is quick to open, and serves while the other starts.
            opened = PgPort.open(engine, new Listener(new InetSocketAddress(host, options.pgPort), tls, limits));
            http = HttpPort.open(engine, web, routes(engine, limits, feed));
        } catch (RuntimeException e) {
            try (lake;
                    PgPort _ = opened) {
                throw e;
            }
        }
        pg = opened;
        engine.store().announce(url());
        if (feed != null) {
            feed.start();
        }
    }

    /** Begins to load the ports' classes on another thread. Called before the database opens, it shortens the start. */
    public static void preload() {
        Thread.ofPlatform().name("kdb-preload").daemon().start(HttpPort::preload);
    }

    /**
     * Opens both ports, and returns once they take connections.
     *
     * @throws StartException if it cannot; no port is then left open
     */
    public static Server start(Database database, ServerOptions options) {
        try {
            return new Server(database.unwrap(Engine.class), options);
        } catch (SqlException e) {
            throw new StartException(String.valueOf(e.getMessage()), e);
        }
    }

    private void startLake(@Nullable LakeOptions options, boolean releases) {
        if (options != null) {
            lake.start(options);
        }
        if (releases) {
            lake.releaseAllBut(options == null ? List.of() : options.heldNames());
        }
        for (LakeStatus table : lake.status()) {
            if (table.lastError() != null) {
                LoggerFactory.getLogger(Server.class).warn("'{}': {}", table.name(), table.lastError());
            }
        }
    }

    static void settleAccess(Accounts accounts, ServerOptions options, Listener listener) {
        if (accounts.hasAdmin()) {
            return;
        }
        if (options.adminPassword != null) {
            createAdmin(accounts, options.adminPassword);
        } else if (!listener.isLoopback()) {
            throw new StartException(
                    "--bind " + options.bind + " lets other machines connect, so the database needs an admin"
                            + " first; set KDB_ADMIN_PASSWORD to create the user admin");
        }
    }

    private static void createAdmin(Accounts accounts, String password) {
        try {
            if (!accounts.create("admin", Role.ADMIN, Verifier.of(password))) {
                throw new StartException(
                        "KDB_ADMIN_PASSWORD cannot create the user admin, who exists with a lesser role");
            }
        } catch (SqlException e) {
            throw e.within("KDB_ADMIN_PASSWORD");
        }
    }

    private static InetAddress resolve(String host) {
        try {
            return InetAddress.getByName(host);
        } catch (UnknownHostException e) {
            throw new StartException("--bind " + host + " is neither an address nor a known host name", e);
        }
    }

    static List<Routes> routes(Engine engine, PortLimits limits, @Nullable KafkaFeed feed) {
        List<Routes> routes = new ArrayList<>();
        routes.add(new ConsoleRoutes());
        routes.add(new QueryRoutes(engine, limits));
        routes.add(new StatusRoutes(engine, feed));
        routes.add(new SubscribeRoutes(engine, limits));
        routes.add(new WriteRoutes(engine, limits));
        return routes;
    }

    /** The HTTP port, as a client on this machine reaches it. */
    public String url() {
        return (web.tls() == null ? "http://" : "https://") + web.reachableHost() + ":" + httpPort();
    }

    /** The PostgreSQL port, as a client on this machine reaches it. */
    public String pgUrl() {
        return "postgresql://" + web.reachableHost() + ":" + pgPort() + "/kdb";
    }

    public int httpPort() {
        return http.port();
    }

    public int pgPort() {
        return pg.port();
    }

    /** Takes no more requests, lets those in flight finish, and closes both ports, the feed and the lake. */
    @Override
    public void close() {
        CompletableFuture<Void> pgClosed =
                CompletableFuture.runAsync(pg::close, Thread.ofPlatform().name("kdb-pg-close")::start);
        try (lake;
                KafkaFeed _ = feed) {
            http.close();
        } finally {
            pgClosed.join();
        }
    }
}
