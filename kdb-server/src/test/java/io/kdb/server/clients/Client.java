package io.kdb.server.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.kdb.server.TestServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A client that is another program. Where it is missing its tests are skipped, unless KDB_REQUIRE_CLIENTS is set. */
final class Client {
    private static final Path SCRIPTS = Path.of("src/test/clients");
    private static final long PATIENCE_SECONDS = 180;

    private final List<String> command;

    private record Exit(int status, String output) {}

    private Client(String... command) {
        this.command = List.of(command);
    }

    static Client psql() {
        return new Client("psql", "--no-psqlrc", "--no-password", "--no-align", "--set=ON_ERROR_STOP=1")
                .ifItRuns("psql", "--version");
    }

    /** Debian's own Python, which is the one that sees Debian's packages. */
    static Client python(String modules) {
        return new Client("/usr/bin/python3", "-B").ifItRuns("Python with " + modules, "-c", "import " + modules);
    }

    static Client odbc() {
        return python("pyodbc")
                .ifItRuns("psqlODBC", "-c", "import pyodbc; assert 'PostgreSQL Unicode' in pyodbc.drivers()");
    }

    static Client node() {
        return new Client("node").ifItRuns("node with pg (npm install in " + SCRIPTS + ")", "-e", "require('pg')");
    }

    /** Runs it against a server, which it finds through libpq's variables. It must succeed; this gives what it printed. */
    String run(TestServer server, String... arguments) {
        Map<String, String> address = Map.of(
                "PGHOST",
                "127.0.0.1",
                "PGPORT",
                String.valueOf(server.pgPort()),
                "PGUSER",
                "admin",
                "PGDATABASE",
                "kdb");
        Exit exit = start(address, arguments);
        assertThat(exit.status).as(exit.output).isZero();
        return exit.output;
    }

    private Client ifItRuns(String name, String... probe) {
        Exit exit = start(Map.of(), probe);
        String missing = name + " is not installed: " + exit.output;
        assumeTrue(exit.status == 0 || System.getenv("KDB_REQUIRE_CLIENTS") != null, missing);
        assertThat(exit.status).as(missing).isZero();
        return this;
    }

    private Exit start(Map<String, String> variables, String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(command.stream(), Stream.of(arguments)).toList())
                .directory(SCRIPTS.toFile())
                .redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
        builder.environment().put("LC_ALL", "C.UTF-8");
        builder.environment().putAll(variables);
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS)
                    .execute(process::destroyForcibly);
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            return new Exit(process.onExit().join().exitValue(), output);
        } catch (IOException e) {
            return new Exit(-1, e.toString());
        }
    }
}
