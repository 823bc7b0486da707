package io.kdb.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.api.Script;
import io.kdb.cli.connection.Connection;
import io.kdb.cli.print.ScriptRunner;
import java.io.IOException;
import java.io.StringReader;
import java.util.regex.Pattern;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** The prompt. A statement ends with a semicolon; Ctrl-C drops what was typed, or cancels what is running. */
public final class Shell {
    private static final Pattern QUIT = Pattern.compile("(?i)\\s*(exit|quit|\\\\q)\\s*;?\\s*");

    private final Connection session;
    private final ScriptRunner runner;

    public Shell(Connection session, ScriptRunner runner) {
        this.session = session;
        this.runner = runner;
    }

    public void run(boolean keepsData) throws IOException {
        try (Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .encoding(UTF_8)
                .dumb(true)
                .build()) {
            terminal.handle(Terminal.Signal.INT, _ -> session.cancel());
            LineReader lines = LineReaderBuilder.builder()
                    .terminal(terminal)
                    .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                    .option(LineReader.Option.INSERT_TAB, true)
                    .build();
            lines.printAbove("End each statement with ; and leave with Ctrl-D.");
            if (!keepsData) {
                lines.printAbove("This database is temporary. To keep one, use: kdb sql --db DIR");
            }
            for (String text = read(lines); text != null; text = read(lines)) {
                runner.run(new StringReader(text), false);
            }
        }
    }

    /** Lines up to one that ends a statement, or {@code null} to leave. */
    private @Nullable String read(LineReader lines) {
        StringBuilder text = new StringBuilder();
        try {
            do {
                String line = lines.readLine(text.isEmpty() ? "kdb> " : "...> ");
                if (text.isEmpty() && QUIT.matcher(line).matches()) {
                    return null;
                }
                text.append(line).append('\n');
            } while (!Script.isComplete(text.toString()));
            return text.toString();
        } catch (UserInterruptException _) {
            return "";
        } catch (EndOfFileException _) {
            return null;
        }
    }
}
