package io.kdb.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.cli.connection.Connection;
import io.kdb.cli.print.TerminalText;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** {@code \help}. In {@code help.txt}, a line that starts with {@code #} gives the names of the page below it. */
final class Help {
    private static final String COMMANDS = "commands";
    private static final int NAMES_IN_A_LINE = 6;
    private static final Map<List<String>, List<String>> PAGES = load();

    private Help() {}

    /** Each page's first name. */
    static List<String> topics() {
        return PAGES.keySet().stream().map(List::getFirst).toList();
    }

    /** The page of a topic, or else what the database says of the functions that match. */
    static List<String> on(String asked, Connection connection) {
        String topic = asked.isEmpty()
                ? COMMANDS
                : asked.toLowerCase(Locale.ROOT)
                        .replaceAll("^\\\\|\\(\\)?$", "")
                        .replaceAll("\\s+", " ");
        List<String> lines = new ArrayList<>();
        PAGES.forEach((names, page) -> lines.addAll(names.contains(topic) ? page : List.of()));
        if (topic.equals(COMMANDS)) {
            lines.add("\nTopics, besides the name of any function:");
            List<String> all = topics();
            for (int i = 0; i < all.size(); i += NAMES_IN_A_LINE) {
                lines.add("  " + String.join(", ", all.subList(i, Math.min(all.size(), i + NAMES_IN_A_LINE))));
            }
        }
        String literal = Vocabulary.literal(topic);
        if (!topic.equals(COMMANDS)) {
            lines.addAll(functions(connection, "name = " + literal));
        }
        if (lines.isEmpty()) {
            lines.addAll(
                    functions(connection, "strpos(lower(concat(name, ' ', aliases, ' ', help)), " + literal + ") > 0"));
        }
        if (lines.isEmpty()) {
            throw new CommandException("there is no help on '" + asked + "'; \\help lists the topics");
        }
        return lines;
    }

    private static List<String> functions(Connection connection, String condition) {
        List<String> lines = new ArrayList<>();
        for (List<String> function :
                connection.lookUp("SELECT signatures, help FROM functions() WHERE " + condition + " ORDER BY name")) {
            lines.addAll(List.of(TerminalText.printable(function.getFirst()).split("; ")));
            lines.add("    " + TerminalText.printable(function.getLast()));
        }
        return lines;
    }

    private static Map<List<String>, List<String>> load() {
        Map<List<String>, List<String>> pages = new LinkedHashMap<>();
        try (InputStream text = Objects.requireNonNull(Help.class.getResourceAsStream("help.txt"))) {
            for (String page :
                    new String(text.readAllBytes(), UTF_8).substring(2).split("(?m)^# ", -1)) {
                List<String> lines = page.strip().lines().toList();
                pages.put(List.of(lines.getFirst().split(", ")), lines.subList(1, lines.size()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return pages;
    }
}
