package io.kdb.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.api.KdbException;
import io.kdb.cli.connection.Connection;
import io.kdb.cli.connection.ConnectionException;
import io.kdb.cli.print.Format;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReader.Option;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** The prompt. A statement ends with a semicolon; Ctrl-C drops what was typed, or cancels what is running. */
public final class Shell {
    private static final int HISTORY_ENTRIES = 5000;

    private final Connection connection;
    private final Screen screen;
    private final Interrupt interrupt;
    private final Catalog catalog;
    private final Commands commands;

    private Shell(Connection connection, Terminal terminal, Format format) {
        this.connection = connection;
        screen = new Screen(terminal);
        interrupt = new Interrupt(connection);
        catalog = new Catalog(connection);
        commands = new Commands(connection, screen, format, interrupt);
        terminal.handle(Terminal.Signal.INT, _ -> interrupt.raise());
    }

    /** Prompts until the user leaves. The greeting says which database this is. */
    public static void run(Connection connection, Format format, String greeting) throws IOException {
        try (Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .encoding(UTF_8)
                .dumb(true)
                .build()) {
            new Shell(connection, terminal, format).converse(greeting);
        }
    }

    private void converse(String greeting) throws IOException {
        screen.println(greeting);
        screen.println("End a statement with ; and leave with Ctrl-D. \\help tells more.");
        LineReader reader = reader();
        while (!commands.isLeaving()) {
            try {
                catalog.forget();
                run(reader.readLine(connection.inTransaction() ? "kdb*> " : "kdb> "));
            } catch (UserInterruptException _) {
                // What was typed is dropped.
            } catch (EndOfFileException _) {
                return;
            }
        }
    }

    private void run(String input) throws IOException {
        try {
            for (Step step : Step.of(input)) {
                if (!commands.run(step)) {
                    break;
                }
            }
        } catch (KdbException | CommandException | InvalidPathException e) {
            screen.println("Error: " + e.getMessage());
        } catch (ConnectionException e) {
            screen.println("Error: " + e.getMessage());
            screen.println("The next statement starts a new session.");
        } finally {
            interrupt.clear();
        }
    }

    private LineReader reader() {
        LineReaderBuilder builder = LineReaderBuilder.builder()
                .terminal(screen.terminal())
                .appName("kdb")
                .parser(new InputParser())
                .highlighter(new SqlHighlighter())
                .completer(new SqlCompleter(catalog))
                .history(new PrivateHistory())
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P.> ")
                .variable(LineReader.HISTORY_SIZE, HISTORY_ENTRIES)
                .option(Option.DISABLE_EVENT_EXPANSION, true)
                .option(Option.INSERT_TAB, true)
                .option(Option.CASE_INSENSITIVE, true)
                .option(Option.CASE_INSENSITIVE_SEARCH, true);
        try {
            PrivateHistory.file().ifPresent(file -> builder.variable(LineReader.HISTORY_FILE, file));
        } catch (IOException e) {
            screen.println("Notice: the history will not be kept, since " + e.getMessage() + " cannot be written");
        }
        return builder.build();
    }
}
