package io.kdb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;

/** {@code kdb serve} in a process of its own, on free loopback ports. Closing it kills it. */
public final class ServerProcess implements AutoCloseable {
    private static final Duration HANG_GUARD = Duration.ofMinutes(15);

    private final Process process;
    private final Thread logReader;
    private final ConcurrentLinkedQueue<String> log = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Urls> ready = new CompletableFuture<>();
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    private record Urls(URI http, String postgres) {}

    /** How to start a server. It can be used again, for a restart. */
    public static final class Launcher {
        private final List<String> arguments;
        private final List<String> shell = new ArrayList<>();
        private final List<String> jvmFlags = new ArrayList<>(List.of("-XX:+UseParallelGC"));
        private final Map<String, String> environment = new HashMap<>(Map.of("KDB_HTTP_PORT", "0", "KDB_PG_PORT", "0"));

        private Launcher(Path database) {
            arguments = new ArrayList<>(List.of("serve", "--db=" + database));
        }

        public Launcher flags(String... flags) {
            arguments.addAll(List.of(flags));
            return this;
        }

        public Launcher jvmFlags(String... flags) {
            jvmFlags.addAll(List.of(flags));
            return this;
        }

        public Launcher environment(String name, String value) {
            environment.put(name, value);
            return this;
        }

        /** Sets the hard limit too, since the JVM raises the soft one to that. */
        public Launcher maxOpenFiles(int files) {
            shell.addAll(List.of("sh", "-c", "ulimit -n " + files + " && exec \"$@\"", "sh"));
            return this;
        }

        /** Returns at once. Whatever needs a port waits until the server is ready. */
        public ServerProcess start() throws IOException {
            List<String> command = new ArrayList<>(Run.command(arguments.toArray(String[]::new)));
            // After the usual flags, which they may override.
            command.addAll(command.indexOf(Main.class.getName()), jvmFlags);
            command.addAll(0, shell);
            ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
            builder.environment().putAll(environment);
            return new ServerProcess(builder.start());
        }
    }

    private ServerProcess(Process process) {
        this.process = process;
        logReader = Thread.ofPlatform().daemon().name("server-log").start(this::readLog);
    }

    public static Launcher on(Path database) {
        return new Launcher(database);
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    /** What it has printed so far, but for the line that says that it is ready. */
    public List<String> log() {
        return List.copyOf(log);
    }

    public URI url() {
        return urls().http();
    }

    public HttpClient client() {
        return client;
    }

    public HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(url().resolve(path)).timeout(HANG_GUARD);
    }

    public HttpResponse<String> post(String path, String body) throws IOException, InterruptedException {
        return send(request(path).POST(BodyPublishers.ofString(body)));
    }

    public HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return client.send(request.build(), BodyHandlers.ofString());
    }

    public Connection connect() throws SQLException {
        return DriverManager.getConnection(
                "jdbc:" + urls().postgres() + "?socketTimeout=" + HANG_GUARD.toSeconds(), "admin", "");
    }

    /** Sends {@code SIGTERM}. */
    public void askToStop() {
        // Through the handle, which leaves the pipe open for the rest of the log.
        process.toHandle().destroy();
    }

    /** Sends {@code SIGKILL}, and waits for the end. */
    public void kill() {
        process.toHandle().destroyForcibly();
        process.onExit().join();
    }

    /** Returns the exit status, once the log is complete. */
    public int awaitExit() throws InterruptedException {
        if (!logReader.join(HANG_GUARD)) {
            throw new AssertionError("the server has not stopped: " + log);
        }
        return process.waitFor();
    }

    @Override
    public void close() {
        kill();
        client.shutdownNow();
    }

    private Urls urls() {
        return ready.orTimeout(HANG_GUARD.toSeconds(), TimeUnit.SECONDS).join();
    }

    private void readLog() {
        try {
            process.inputReader(UTF_8).lines().forEach(line -> {
                if (line.startsWith("KDB is ready")) {
                    String[] words = line.split(" ");
                    ready.complete(new Urls(URI.create(words[4]), words[6]));
                } else {
                    log.add(line);
                }
            });
        } finally {
            ready.completeExceptionally(new IllegalStateException("the server ended before it was ready: " + log));
        }
    }
}
