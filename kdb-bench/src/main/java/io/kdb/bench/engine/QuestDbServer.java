package io.kdb.bench.engine;

import java.io.IOException;
import java.net.InetAddress;
import java.net.JarURLConnection;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** A QuestDB process of our own, on free loopback ports and with its telemetry off. */
public final class QuestDbServer implements AutoCloseable {
    private static final String HOST = "127.0.0.1";

    private final Process process;
    private final Thread stopOnExit = new Thread(this::stop);
    private final Path log;
    private final int httpPort;
    private final int pgPort;

    /**
     * What a run may choose.
     *
     * @param importFolder the one folder whose files {@code COPY} may read
     * @param sync whether commits are synced; by default QuestDB syncs nothing
     */
    public record Settings(Path importFolder, int threads, boolean sync) {}

    QuestDbServer(Path root, Settings settings) throws IOException, URISyntaxException {
        try (var http = new ServerSocket(0, 1, InetAddress.ofLiteral(HOST));
                var pg = new ServerSocket(0, 1, InetAddress.ofLiteral(HOST))) {
            httpPort = http.getLocalPort();
            pgPort = pg.getLocalPort();
        }
        Files.writeString(
                Files.createDirectories(root.resolve("conf")).resolve("server.conf"), configuration(settings));
        log = root.resolve("server.log");
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx2g",
                        "-XX:+UseParallelGC",
                        "--enable-native-access=io.questdb",
                        "--module-path=" + jar(),
                        "--module=io.questdb/io.questdb.ServerMain",
                        "-d",
                        root.toString())
                .directory(root.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(stopOnExit);
    }

    private String configuration(Settings settings) {
        return """
                config.validation.strict=true
                telemetry.enabled=false
                http.min.enabled=false
                line.tcp.enabled=false
                line.udp.enabled=false
                http.net.bind.to=%s:%s
                pg.net.bind.to=%s:%s
                shared.worker.count=%s
                cairo.sql.parallel.filter.enabled=true
                cairo.sql.parallel.groupby.enabled=true
                cairo.commit.mode=%s
                cairo.sql.copy.root=%s
                query.timeout=20m
                """.formatted(
                        HOST,
                        httpPort,
                        HOST,
                        pgPort,
                        settings.threads(),
                        settings.sync() ? "sync" : "nosync",
                        settings.importFolder());
    }

    private static Path jar() throws IOException, URISyntaxException {
        URL main = Objects.requireNonNull(
                ClassLoader.getSystemResource("io/questdb/ServerMain.class"), "QuestDB is not on the class path");
        return Path.of(
                ((JarURLConnection) main.openConnection()).getJarFileURL().toURI());
    }

    /** Waits until the server answers, and connects to it. Stops the server if that fails. */
    Connection connect() throws Exception {
        try {
            Poll.RELAXED.until("QuestDB to start", this::answers);
            return open();
        } catch (Exception e) {
            close();
            throw e;
        }
    }

    private boolean answers() throws IOException {
        if (!process.isAlive()) {
            String output = Files.readString(log);
            throw new IOException("QuestDB exited: " + output.substring(Math.max(0, output.length() - 1_000)));
        }
        try (var _ = open()) {
            return true;
        } catch (SQLException notYet) {
            return false;
        }
    }

    private Connection open() throws SQLException {
        return DriverManager.getConnection(
                "jdbc:postgresql://" + HOST + ":" + pgPort + "/qdb?sslmode=disable", "admin", "quest");
    }

    URI writeUri() {
        return URI.create("http://" + HOST + ":" + httpPort + "/write?precision=u");
    }

    private void stop() {
        process.destroy();
        process.onExit().completeOnTimeout(process, 30, TimeUnit.SECONDS).join();
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        stop();
        Runtime.getRuntime().removeShutdownHook(stopOnExit);
    }
}
