package io.kdb.cli;

import io.kdb.api.Database;
import io.kdb.api.Session;
import io.kdb.api.Settings;
import io.kdb.cli.demo.Demo;
import io.kdb.cli.print.Streams;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** {@code kdb demo}. */
@Command(
        name = "demo",
        description = "Stream an invented market into a temporary database, and watch its candles follow.")
final class DemoCommand implements Callable<Integer> {
    @ParentCommand
    @Nullable
    Main main;

    @Option(
            names = "--seconds",
            paramLabel = "N",
            converter = Quantities.Count.class,
            description = "How long to run; 20 by default.")
    long seconds = 20;

    @Override
    public Integer call() throws IOException {
        Streams streams = Objects.requireNonNull(main).streams();
        boolean draws = streams.terminal() && !"dumb".equals(System.getenv("TERM"));
        try (Interruption interruption = new Interruption();
                Database database = Database.temporary(Settings.defaults());
                Session session = database.session()) {
            Demo.run(session, streams.out(), draws, Duration.ofSeconds(seconds), interruption::isRequested);
        }
        return ExitCode.OK;
    }
}
