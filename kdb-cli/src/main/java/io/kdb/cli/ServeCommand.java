package io.kdb.cli;

import io.kdb.api.Database;
import io.kdb.cli.connection.Connection;
import io.kdb.cli.connection.LocalConnection;
import io.kdb.cli.print.Streams;
import io.kdb.server.Server;
import io.kdb.server.ServerOptions;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** {@code kdb serve}. */
@Command(
        name = "serve",
        sortOptions = false,
        description = {
            "Serve a database on an HTTP port and a PostgreSQL port, until Ctrl-C or SIGTERM.",
            "Without --db the database is ./kdb-data. If it has no admin, KDB_ADMIN_PASSWORD creates the user admin."
        })
final class ServeCommand implements Callable<Integer> {
    @ParentCommand
    @Nullable
    Main main;

    @Spec
    @Nullable
    CommandSpec spec;

    @Mixin
    PortOptions ports = new PortOptions();

    @Option(
            names = "--sample",
            defaultValue = "${env:KDB_SAMPLE:-false}",
            description = "First load the sample tables, if the database is empty (KDB_SAMPLE).")
    boolean sample;

    @Mixin
    LakeFlags lake = new LakeFlags();

    @Mixin
    KafkaFlags kafka = new KafkaFlags();

    @Mixin
    DatabaseOptions database = new DatabaseOptions();

    @Override
    public Integer call() throws IOException {
        Streams streams = Objects.requireNonNull(main).streams();
        ServerOptions options =
                ports.toServerOptions(Objects.requireNonNull(spec).commandLine());
        lake.applyTo(options, spec.commandLine());
        kafka.applyTo(options, spec.commandLine());
        try (StopSignal stop = new StopSignal();
                Database db = database.open()) {
            if (sample) {
                try (Connection connection = LocalConnection.to(db)) {
                    SampleData.loadInto(connection, streams.err());
                }
            }
            try (Server server = Server.start(db, options)) {
                streams.err().println("KDB is ready at " + server.url() + " and " + server.pgUrl());
                stop.await();
            }
        }
        return ExitCode.OK;
    }
}
