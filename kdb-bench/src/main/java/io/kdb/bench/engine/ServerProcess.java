package io.kdb.bench.engine;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A database server in a process of our own, with an HTTP port and a PostgreSQL port on loopback. */
abstract class ServerProcess implements AutoCloseable {
    static final String HOST = "127.0.0.1";

    private static final String CONNECTION_FAILURES = "08";
    /** Well within the time after which either server closes an idle connection. */
    private static final long KEPT_NANOS = TimeUnit.SECONDS.toNanos(5);

    private record Kept(HttpLine line, long usedNanos) {}

    final Path root;
    final int httpPort;
    final int pgPort;

    private final Product product;
    private final Path log;
    private final Thread stopOnExit = new Thread(this::stop);
    private final Deque<Kept> kept = new ConcurrentLinkedDeque<>();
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
        // A server is up when both of its ports are.
        try (var _ = connect();
                var line = new HttpLine(HOST, httpPort)) {
            return line.send("GET", "/ping", 0, _ -> {}).status() == HttpURLConnection.HTTP_NO_CONTENT;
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

    final void post(String path, byte[] body) throws IOException {
        post(path, body.length, out -> out.write(body));
    }

    final void post(String path, Path body) throws IOException {
        post(path, Files.size(body), out -> Files.copy(body, out));
    }

    /** Any thread may call it. Each request in flight has a connection of its own, which is then kept for the next. */
    private void post(String path, long bytes, HttpLine.Body body) throws IOException {
        HttpLine line = takeLine();
        try {
            HttpLine.Reply reply = line.send("POST", path, bytes, body);
            if (reply.status() >= HttpURLConnection.HTTP_MULT_CHOICE) {
                throw new IOException(product.title() + " refused a write: " + reply.body());
            }
        } catch (IOException e) {
            line.close();
            throw e;
        }
        kept.addFirst(new Kept(line, System.nanoTime()));
    }

    private HttpLine takeLine() throws IOException {
        for (Kept last = kept.pollFirst(); last != null; last = kept.pollFirst()) {
            if (System.nanoTime() - last.usedNanos < KEPT_NANOS) {
                return last.line;
            }
            last.line.close();
        }
        return new HttpLine(HOST, httpPort);
    }

    final void stop() {
        kept.forEach(idle -> idle.line.close());
        kept.clear();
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
