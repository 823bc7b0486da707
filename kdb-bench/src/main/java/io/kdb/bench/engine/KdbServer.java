package io.kdb.bench.engine;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/** {@code kdb serve}, started as a user starts it. */
final class KdbServer extends ServerProcess {
    private final Path program;
    private final int threads;

    KdbServer(Path root, Path program, int threads) throws IOException {
        super(Product.KDB, root);
        this.program = program.toAbsolutePath();
        this.threads = threads;
    }

    Path database() {
        return root.resolve("db");
    }

    @Override
    ProcessBuilder command() {
        var command = new ProcessBuilder(
                program.toString(),
                "serve",
                "--db=" + database(),
                "--bind=" + HOST,
                "--http-port=" + httpPort,
                "--pg-port=" + pgPort,
                "--threads=" + threads);
        command.environment().remove("KDB_ADMIN_PASSWORD");
        command.environment().merge("KDB_JAVA_OPTS", "-Xmx2g", (given, heap) -> heap + " " + given);
        return command;
    }

    /** Runs another {@code kdb} command to its end, with a heap of this size. */
    void run(String heap, String... arguments) throws IOException, InterruptedException {
        var command = new ProcessBuilder(program.toString()).redirectErrorStream(true);
        command.command().addAll(List.of(arguments));
        command.environment().merge("KDB_JAVA_OPTS", "-Xmx" + heap, (given, own) -> given + " " + own);
        Process process = command.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException("kdb " + arguments[0] + " failed: " + output);
        }
    }

    int threads() {
        return threads;
    }

    @Override
    String login() {
        // A query on a table reads that table, unless its workload says otherwise.
        return "kdb?user=admin&options=-c%20view_rewrite=off";
    }
}
