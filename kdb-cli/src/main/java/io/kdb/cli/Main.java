package io.kdb.cli;

import io.kdb.api.KdbException;
import io.kdb.cli.connection.ConnectionException;
import io.kdb.cli.print.Streams;
import io.kdb.server.Server;
import io.kdb.server.StartException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point. The exit status is 0 when all went well, 1 when a statement or a file failed, 2 for wrong usage. */
@Command(
        name = "kdb",
        description = "A time-series database for market data.",
        synopsisSubcommandLabel = "COMMAND",
        versionProvider = Main.Version.class)
public final class Main {
    static final int FAILED = 1;

    private final Streams streams;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    /** The version in the jar's manifest. */
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "kdb "
                        + Objects.requireNonNullElse(
                                Main.class.getPackage().getImplementationVersion(), "(not packaged)")
            };
        }
    }

    private Main(Streams streams) {
        this.streams = streams;
    }

    public static void main(String[] arguments) {
        if (arguments.length > 0 && arguments[0].equals("serve")) {
            Server.preload();
        }
        System.exit(run(Streams.standard(), arguments));
    }

    /** Runs one command and returns its exit status. */
    static int run(Streams streams, String... arguments) {
        if (isGarbled(arguments)) {
            streams.err()
                    .println(
                            "Error: an argument is not valid text in this locale; set LC_ALL=C.UTF-8 and give it in UTF-8");
            return ExitCode.USAGE;
        }
        CommandLine commands = commands(streams, arguments);
        commands.setOut(new PrintWriter(streams.out()))
                .setErr(streams.err())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((problem, _) -> misuse(problem, streams.err()))
                .setExecutionExceptionHandler((failure, _, _) -> fail(failure, streams.err()));
        try {
            int status = commands.execute(arguments);
            streams.out().flush();
            return status;
        } catch (IOException | VirtualMachineError e) {
            return fail(e, streams.err());
        }
    }

    /** With the subcommands that the arguments need; without arguments, with all. */
    static CommandLine commands(Streams streams, String... arguments) {
        CommandLine commands = new CommandLine(new Main(streams));
        subcommandsFor(arguments).forEach(commands::addSubcommand);
        return commands;
    }

    /** Reading a subcommand's annotations takes long, so all are read only for what tells of them all. */
    private static List<Class<?>> subcommandsFor(String[] arguments) {
        return switch (arguments.length == 0 ? "" : arguments[0]) {
            case "sql" -> List.of(SqlCommand.class);
            case "import" -> List.of(ImportCommand.class);
            case "export" -> List.of(ExportCommand.class);
            case "serve" -> List.of(ServeCommand.class);
            default ->
                List.of(
                        DemoCommand.class,
                        SqlCommand.class,
                        ImportCommand.class,
                        ExportCommand.class,
                        ServeCommand.class,
                        BackupCommand.class,
                        RestoreCommand.class,
                        SalvageCommand.class,
                        CheckCommand.class,
                        CompletionCommand.class);
        };
    }

    /** Where a subcommand reads and writes. */
    Streams streams() {
        return streams;
    }

    /** The JVM puts the replacement character for bytes that it cannot decode, and a statement would store it. */
    private static boolean isGarbled(String[] arguments) {
        return String.join("", arguments).indexOf('\uFFFD') >= 0;
    }

    private static int misuse(CommandLine.ParameterException problem, PrintWriter err) {
        CommandLine command = problem.getCommandLine();
        err.println("Error: " + String.valueOf(problem.getMessage()).replaceFirst("^Error: ", ""));
        if (command.getSubcommands().isEmpty()) {
            CommandLine.UnmatchedArgumentException.printSuggestions(problem, err);
            err.println("See: " + command.getCommandSpec().qualifiedName() + " --help");
        } else {
            command.usage(err);
        }
        return ExitCode.USAGE;
    }

    private static int fail(Throwable failure, PrintWriter err) {
        Throwable cause = failure instanceof UncheckedIOException wrapper ? wrapper.getCause() : failure;
        // A reader that has seen enough, such as `head`, needs no explanation.
        if (!(cause instanceof IOException && "Broken pipe".equals(cause.getMessage()))) {
            err.println("Error: " + describe(cause));
        }
        return FAILED;
    }

    private static String describe(@Nullable Throwable failure) {
        return switch (failure) {
            case KdbException known -> String.valueOf(known.getMessage());
            case StartException refusal -> String.valueOf(refusal.getMessage());
            case ConnectionException lost -> String.valueOf(lost.getMessage());
            case NoSuchFileException missing -> "no such file: " + missing.getFile();
            case AccessDeniedException denied -> "permission denied: " + denied.getFile();
            case IOException other -> String.valueOf(other.getMessage());
            case OutOfMemoryError _ -> "the Java heap is full; raise it with KDB_JAVA_OPTS=-Xmx8g";
            case null, default -> "internal error: " + failure;
        };
    }
}
