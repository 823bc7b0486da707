package io.kdb.cli.shell;

import io.kdb.api.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** One part of what was entered at the prompt. A paste may hold many. */
sealed interface Step {
    Pattern BARE_COMMAND = Pattern.compile("(?i)\\s*(exit|quit|help)\\s*;?\\s*");

    /** Whole statements. */
    record Sql(String text) implements Step {}

    /**
     * A backslash command.
     *
     * @param unfinished the statement before it that had no semicolon yet, or the empty text
     */
    record Command(String name, String argument, String unfinished) implements Step {
        static Command of(String line, String unfinished) {
            String[] parts = line.replaceFirst(";\\s*$", "").strip().split("\\s+", 2);
            return new Command(parts[0], parts.length > 1 ? parts[1] : "", unfinished);
        }
    }

    static List<Step> of(String input) {
        if (BARE_COMMAND.matcher(input).matches()) {
            return List.of(Command.of(input.strip().matches("(?is)help.*") ? "\\help" : "\\q", ""));
        }
        List<Step> steps = new ArrayList<>();
        int start = 0;
        int finished = 0;
        for (Token token : Token.of(input)) {
            if (token.text().equals(";")) {
                finished = token.end();
            } else if (token.kind() == Token.Kind.COMMAND) {
                String unfinished = input.substring(finished, token.start());
                steps.add(new Sql(input.substring(start, finished)));
                steps.add(Command.of(token.text(), Script.isComplete(unfinished) ? "" : unfinished.strip()));
                start = token.end();
                finished = start;
            }
        }
        steps.add(new Sql(input.substring(start)));
        return steps;
    }

    /** Whether Enter runs the input, and does not just start another line of it. */
    static boolean isComplete(String input) {
        return !(of(input).getLast() instanceof Sql(String text)) || Script.isComplete(text);
    }
}
