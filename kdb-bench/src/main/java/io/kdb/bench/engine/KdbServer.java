package io.kdb.bench.engine;

import java.io.IOException;
import java.nio.file.Path;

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

    @Override
    String login() {
        // A query on a table reads that table, unless its workload says otherwise.
        return "kdb?user=admin&options=-c%20view_rewrite=off";
    }
}
