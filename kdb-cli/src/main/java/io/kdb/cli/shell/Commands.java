package io.kdb.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.api.Script;
import io.kdb.cli.connection.Connection;
import io.kdb.cli.print.Format;
import io.kdb.cli.print.ScriptRunner;
import io.kdb.cli.print.TableShape.Expansion;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Carries out what is entered: statements, and the commands that start with a backslash. */
final class Commands {
    static final List<String> NAMES =
            List.of("\\chart \\d \\dm \\dt \\dv \\help \\i \\pager \\q \\timing \\watch \\x".split(" "));

    private static final Pattern SECONDS = Pattern.compile("(?s)(\\d{0,6}\\.?\\d+)s?(?:\\s+(.*))?");
    private static final Duration USUAL_PAUSE = Duration.ofSeconds(2);
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(10);

    private final Connection connection;
    private final Screen screen;
    private final Interrupt interrupt;
    private final Display display;
    private final ScriptRunner runner;
    private final Descriptions descriptions;
    private final Set<Path> including = new HashSet<>();

    /** The last statement or chart, which {@code \watch} repeats. */
    private Watch.@Nullable Action last;

    private boolean leaving;

    Commands(Connection connection, Screen screen, Format format, Interrupt interrupt) {
        this.connection = connection;
        this.screen = screen;
        this.interrupt = interrupt;
        display = new Display(screen, format, interrupt);
        runner = new ScriptRunner(connection, display);
        descriptions = new Descriptions(connection, screen, display);
    }

    /** A file's name, in which {@code ~/} is the home directory. */
    static Path path(String name) {
        String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
        return name.startsWith("~/") ? Path.of(home, name.substring(2)) : Path.of(name);
    }

    boolean isLeaving() {
        return leaving;
    }

    /** Returns whether the next step should follow. */
    boolean run(Step step) throws IOException {
        boolean succeeded = switch (step) {
            case Step.Sql(String text) -> sql(text);
            case Step.Command command -> command(command);
        };
        return succeeded && !leaving && !interrupt.isRaised();
    }

    private boolean command(Step.Command command) throws IOException {
        String argument = command.argument();
        if (!command.unfinished().isEmpty() && !command.name().matches("\\\\(watch|chart)")) {
            screen.println("Notice: the statement before " + command.name() + " had no semicolon, and was not run");
        }
        switch (command.name()) {
            case "\\q", "\\quit" -> leaving = true;
            case "\\?", "\\h", "\\help" -> display.lines(Help.on(argument, connection));
            case "\\d", "\\d+" -> descriptions.describe(argument);
            case "\\dt" -> descriptions.tables(argument);
            case "\\dv" -> descriptions.views(argument);
            case "\\dm" -> descriptions.materializedViews(argument);
            case "\\x" -> expand(argument.toLowerCase(Locale.ROOT));
            case "\\timing" -> display.timed = switched("Timing", display.timed, argument);
            case "\\pager" -> display.paged = switched("Paging", display.paged, argument);
            case "\\chart" ->
                chart(argument.isEmpty() ? command.unfinished() : argument).run();
            case "\\watch" -> watch(argument, command.unfinished());
            case "\\i" -> {
                return include(argument.replaceAll("^(['\"])(.*)\\1$", "$2"));
            }
            default -> throw new CommandException("unknown command " + command.name() + "; \\help lists them");
        }
        return true;
    }

    private boolean sql(String text) throws IOException {
        if (Token.of(text).stream()
                .allMatch(token -> token.isBlank() || token.text().equals(";"))) {
            return true;
        }
        try {
            return runner.run(new StringReader(text), false);
        } finally {
            String statement = display.statement();
            last = () -> sql(statement);
        }
    }

    private boolean include(String name) throws IOException {
        Path file = path(name);
        if (name.isEmpty() || Files.isDirectory(file) || !Files.isReadable(file)) {
            throw new CommandException(name.isEmpty() ? "\\i needs a file of statements" : "cannot read " + name);
        }
        Path real = file.toAbsolutePath().normalize();
        if (!including.add(real)) {
            throw new CommandException(name + " includes itself");
        }
        try (BufferedReader lines = Files.newBufferedReader(file, UTF_8)) {
            return runLines(lines);
        } catch (CharacterCodingException _) {
            throw new CommandException(name + " is not valid UTF-8");
        } finally {
            including.remove(real);
        }
    }

    /** In a file, a command has a line of its own between two statements. */
    private boolean runLines(BufferedReader lines) throws IOException {
        StringBuilder pending = new StringBuilder();
        boolean goesOn = true;
        for (String line = nextLine(lines); goesOn && !line.isEmpty(); line = nextLine(lines)) {
            String bare = line.strip();
            boolean isCommand = bare.startsWith("\\") && Script.isComplete(pending.toString());
            pending.append(isCommand ? "" : line);
            if (isCommand || (bare.endsWith(";") && Script.isComplete(pending.toString()))) {
                goesOn = runner.run(new StringReader(pending.toString()), false)
                        && !interrupt.isRaised()
                        && (!isCommand || run(Step.Command.of(bare, "")));
                pending.setLength(0);
            }
        }
        return goesOn && runner.run(new StringReader(pending.toString()), false);
    }

    /** With its line end as it is, which may be part of a text. Empty at the end of the file. */
    private static String nextLine(BufferedReader lines) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int c = lines.read(); c >= 0; c = c == '\n' ? -1 : lines.read()) {
            line.append((char) c);
        }
        return line.toString();
    }

    private Watch.Action chart(String given) {
        String source = given.isEmpty() ? display.statement() : given;
        // The last statement is run again, so it must be one that only reads.
        if (given.isEmpty() && !source.matches("(?is)[(\\s]*(select|with|values)\\b.*")) {
            throw new CommandException("\\chart needs a table, a view or a query; see \\help chart");
        }
        Watch.Action draw = () -> {
            display.lines(new Chart(connection, screen).draw(source));
            return true;
        };
        last = draw;
        return draw;
    }

    private void watch(String argument, String unfinished) throws IOException {
        Matcher seconds = SECONDS.matcher(argument);
        Duration pause = USUAL_PAUSE;
        String what = argument;
        if (seconds.matches()) {
            pause = Duration.ofMillis(Math.round(Math.min(Double.parseDouble(seconds.group(1)), 1e6) * 1000));
            what = seconds.group(2) == null ? "" : seconds.group(2);
        }
        if (pause.compareTo(SHORTEST_PAUSE) < 0) {
            throw new CommandException("\\watch needs a pause of at least 0.01 seconds");
        }
        new Watch(screen, display, interrupt).repeat(watched(what.isEmpty() ? unfinished : what), pause);
    }

    private Watch.Action watched(String text) {
        if (text.startsWith("\\chart")) {
            return chart(Step.Command.of(text, "").argument());
        }
        if (!text.isEmpty()) {
            return () -> sql(text);
        }
        if (last == null) {
            throw new CommandException("\\watch repeats the last query or chart, and there is none yet");
        }
        return last;
    }

    private void expand(String choice) {
        display.expansion = switch (choice) {
            case "" -> display.expansion == Expansion.ON ? Expansion.AUTO : Expansion.ON;
            case "on", "off", "auto" -> Expansion.valueOf(choice.toUpperCase(Locale.ROOT));
            default -> throw new CommandException("\\x takes on, off or auto");
        };
        screen.println("Expanded rows: " + display.expansion.name().toLowerCase(Locale.ROOT));
    }

    private boolean switched(String setting, boolean before, String choice) {
        boolean on = switch (choice.toLowerCase(Locale.ROOT)) {
            case "" -> !before;
            case "on" -> true;
            case "off" -> false;
            default -> throw new CommandException(setting.toLowerCase(Locale.ROOT) + " is on or off");
        };
        screen.println(setting + ": " + (on ? "on" : "off"));
        return on;
    }
}
