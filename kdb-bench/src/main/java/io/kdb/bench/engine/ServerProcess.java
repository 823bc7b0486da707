package io.kdb.bench.engine;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.SocketException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A database server in a process of our own, with an HTTP port and a PostgreSQL port on loopback. */
abstract class ServerProcess implements AutoCloseable {
    static final String HOST = "127.0.0.1";

    private static final String CONNECTION_FAILURES = "08";

    final Path root;
    final int httpPort;
    final int pgPort;

    private final Product product;
    private final Path log;
    private final Thread stopOnExit = new Thread(this::stop);
    private volatile @Nullable Process process;

    ServerProcess(Product product, Path root) throws IOException {
        this.product = product;
        this.root = root;
        log = root.resolve("server.log");
        try (var http = new ServerSocket(0, 1, InetAddress.ofLiteral(HOST));
                var pg = new ServerSocket(0, 1, InetAddress.ofLiteral(HOST))) {
            httpPort = http.getLocalPort();
            pgPort = pg.getLocalPort();
        }
        Runtime.getRuntime().addShutdownHook(stopOnExit);
    }

    abstract ProcessBuilder command() throws Exception;

    /** What follows the port in a JDBC URL: the database, and how to log in. */
    abstract String login();

    /** Starts the server, and connects as soon as it answers. Stops it again if that fails. */
    final Connection start() throws Exception {
        Process started = command()
                .directory(root.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        process = started;
        try {
            Poll.RELAXED.until(product.title() + " to start", () -> answers(started));
            return connect();
        } catch (Exception e) {
            stop();
            throw e;
        }
    }

    private boolean answers(Process started) throws IOException, SQLException {
        if (!started.isAlive()) {
            String output = Files.readString(log);
            throw new IOException(
                    product.title() + " exited: " + output.substring(Math.max(0, output.length() - 1_000)));
        }
        try (var _ = connect()) {
            // A server is up when both of its ports are.
            HttpURLConnection ping = request("/ping");
            ping.getInputStream().close();
            return ping.getResponseCode() == HttpURLConnection.HTTP_NO_CONTENT;
        } catch (SocketException notYet) {
            return false;
        } catch (SQLException e) {
            if (String.valueOf(e.getSQLState()).startsWith(CONNECTION_FAILURES)) {
                return false;
            }
            throw e;
        }
    }

    final Connection connect() throws SQLException {
        return DriverManager.getConnection(
                "jdbc:postgresql://" + HOST + ":" + pgPort + "/" + login() + "&sslmode=disable");
    }

    /** This client works on the caller's thread over a kept connection, so a tick's time holds no thread hand-over. */
    final void post(String path, byte[] body) throws IOException {
        HttpURLConnection request = upload(path, body.length);
        try (var out = request.getOutputStream()) {
            out.write(body);
        }
        requireSuccess(request);
    }

    final void post(String path, Path body) throws IOException {
        HttpURLConnection request = upload(path, Files.size(body));
        try (var out = request.getOutputStream()) {
            Files.copy(body, out);
        }
        requireSuccess(request);
    }

    private HttpURLConnection upload(String path, long bytes) throws IOException {
        HttpURLConnection request = request(path);
        request.setRequestProperty("Content-Type", "text/plain");
        request.setDoOutput(true);
        // Streaming spares a copy of a large body, but first probes the kept connection for a millisecond.
        if (bytes > 1 << 20) {
            request.setFixedLengthStreamingMode(bytes);
        }
        return request;
    }

    private HttpURLConnection request(String path) throws IOException {
        return (HttpURLConnection)
                URI.create("http://" + HOST + ":" + httpPort + path).toURL().openConnection(Proxy.NO_PROXY);
    }

    private void requireSuccess(HttpURLConnection request) throws IOException {
        if (request.getResponseCode() >= HttpURLConnection.HTTP_MULT_CHOICE) {
            try (var error = request.getErrorStream()) {
                String reason = error == null
                        ? request.getResponseMessage()
                        : new String(error.readAllBytes(), StandardCharsets.UTF_8);
                throw new IOException(product.title() + " refused a write: " + reason);
            }
        }
        request.getInputStream().close();
    }

    final void stop() {
        Process running = process;
        if (running != null) {
            running.destroy();
            running.onExit().completeOnTimeout(running, 30, TimeUnit.SECONDS).join();
            running.destroyForcibly().onExit().join();
        }
    }

    @Override
    public final void close() {
        stop();
        Runtime.getRuntime().removeShutdownHook(stopOnExit);
    }
}
