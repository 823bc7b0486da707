package io.kdb.server.http;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.kdb.server.port.Listener;
import io.kdb.sql.session.Engine;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Javalin on one Jetty connector, with a thread for each request in flight. */
public final class HttpPort implements AutoCloseable {
    private static final int HEADER_BYTES = 64 << 10;
    /** The largest that Jetty pools. An upload takes one call of the system for each. */
    private static final int INPUT_BUFFER_BYTES = 64 << 10;

    private static final int SPARE_THREADS = 16;
    private static final long GRACE_SECONDS = 10;

    private final List<Routes> groups;
    private final GracefulHandler inFlight = new GracefulHandler();
    private final Javalin javalin;

    private HttpPort(Engine engine, Listener listener, List<Routes> groups) {
        this.groups = List.copyOf(groups);
        javalin = Javalin.create(config -> {
            quieten(config);
            ConnectionCount connections = new ConnectionCount(listener.limits());
            listen(config, listener, connections);
            config.jetty.modifyServer(server -> {
                server.insertHandler(new Reception(connections, new Gate(engine, listener, openPaths()), sinks()));
                server.insertHandler(inFlight);
            });
            route(config);
        });
        javalin.start();
    }

    public static HttpPort open(Engine engine, Listener listener, List<Routes> groups) {
        return new HttpPort(engine, listener, groups);
    }

    /** Loads most of the classes that opening a port needs, and opens none. */
    public static void preload() {
        Javalin.create(HttpPort::quieten).jettyServer().server();
    }

    private static void quieten(JavalinConfig config) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
    }

    private static void listen(JavalinConfig config, Listener listener, ConnectionCount connections) {
        QueuedThreadPool threads = new QueuedThreadPool(listener.limits().connections() + SPARE_THREADS, 4);
        threads.setName("kdb-http");
        // Given any time to stop, the pool interrupts its threads, which would close the files that they share.
        threads.setStopTimeout(0);
        config.jetty.threadPool = threads;
        config.jetty.modifyServer(server -> server.setErrorHandler(new ErrorReplies()));
        config.jetty.addConnector((server, http) -> connector(server, http, listener, connections));
    }

    private static ServerConnector connector(
            Server server, HttpConfiguration http, Listener listener, ConnectionCount connections) {
        http.setRequestHeaderSize(HEADER_BYTES);
        SslContextFactory.Server tls = null;
        if (listener.tls() instanceof SSLContext context) {
            tls = new SslContextFactory.Server();
            tls.setSslContext(context);
            http.addCustomizer(new SecureRequestCustomizer(false));
        }
        HttpConnectionFactory protocol = new HttpConnectionFactory(http);
        protocol.setInputBufferSize(INPUT_BUFFER_BYTES);
        protocol.addEventListener(connections);
        ServerConnector connector = new ServerConnector(server, tls, protocol);
        server.addBean(new NetworkConnectionLimit(connections.ceiling(), connector));
        connector.setHost(listener.address().getAddress().getHostAddress());
        connector.setPort(listener.address().getPort());
        connector.setIdleTimeout(listener.limits().clientTimeout().toMillis());
        connector.setAcceptQueueSize(listener.limits().connections());
        try {
            connector.open();
        } catch (IOException e) {
            throw listener.cannotListen("--http-port", e);
        }
        return connector;
    }

    private Set<String> openPaths() {
        return groups.stream().flatMap(group -> group.openPaths().stream()).collect(Collectors.toUnmodifiableSet());
    }

    private Map<String, Sink> sinks() {
        Map<String, Sink> all = new HashMap<>();
        groups.forEach(group -> all.putAll(group.sinks()));
        return all;
    }

    private void route(JavalinConfig config) {
        config.http.prefer405over404 = true;
        config.http.compressionStrategy = CompressionStrategy.NONE;
        // Left unset, Javalin finds a size by probing, as it starts.
        config.http.responseBufferSize = 32 << 10;

        config.routes.exception(Exception.class, ErrorReplies::reply);
        config.routes.exception(HttpResponseException.class, ErrorReplies::reply);
        // Javalin takes this failure before any handler of exceptions, and would reply with no body.
        config.routes.error(HttpStatus.REQUEST_TIMEOUT, context -> ErrorReplies.replyStalled(context.res()));
        config.router.javaLangErrorHandler(ErrorReplies::reply);
        groups.forEach(group -> group.register(config.routes));
    }

    public int port() {
        return javalin.port();
    }

    /** Refuses new requests, gives those in flight some seconds, and closes every connection. */
    @Override
    public void close() {
        CompletableFuture<Void> drained = inFlight.shutdown();
        groups.forEach(Routes::stop);
        drained.completeOnTimeout(null, GRACE_SECONDS, TimeUnit.SECONDS).join();
        javalin.stop();
    }
}
