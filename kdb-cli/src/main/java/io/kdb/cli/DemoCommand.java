package io.kdb.cli;

import io.kdb.api.Database;
import io.kdb.api.Session;
import io.kdb.api.Settings;
import io.kdb.cli.demo.Demo;
import io.kdb.cli.print.Streams;
import io.kdb.server.Server;
import io.kdb.server.ServerOptions;
import io.kdb.server.StartException;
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
        description =
                "Stream an invented market into a temporary database, and watch its candles follow, here and in the web console.")
final class DemoCommand implements Callable<Integer> {
    /** Long enough to open the console and try it. */
    private static final Duration ON_A_TERMINAL = Duration.ofMinutes(10);

    private static final Duration INTO_A_PIPE = Duration.ofSeconds(20);

    @ParentCommand
    @Nullable
    Main main;

    @Option(
            names = "--seconds",
            paramLabel = "N",
            converter = Quantities.Count.class,
            description = "How long to run; by default 600 on a terminal, else 20.")
    @Nullable
    Long seconds;

    @Override
    public Integer call() throws IOException {
        Streams streams = Objects.requireNonNull(main).streams();
        boolean draws = streams.terminal() && !"dumb".equals(System.getenv("TERM"));
        Server.preload();
        try (Interruption interruption = new Interruption();
                Database database = Database.temporary(Settings.defaults());
                Session session = database.session();
                Server server = serve(database)) {
            Duration length = seconds != null ? Duration.ofSeconds(seconds) : draws ? ON_A_TERMINAL : INTO_A_PIPE;
            Demo.run(session, server.url(), streams.out(), draws, length, interruption::isRequested);
        }
        return ExitCode.OK;
    }

    /** On the usual ports, or on free ones if those are taken. */
    private static Server serve(Database database) {
        try {
            return Server.start(database, new ServerOptions());
        } catch (StartException _) {
            return Server.start(database, new ServerOptions().httpPort(0).pgPort(0));
        }
    }
}
