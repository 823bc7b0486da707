package io.kdb.sql.function;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A regular expression with PostgreSQL's flags, on RE2/J, whose search takes time in proportion to the text. */
final class Regex {
    /** A count like {@code {2,5}}, with the bracket before it if it repeats a group. */
    private static final Pattern COUNT = Pattern.compile("(\\)?)\\{(\\d{1,4})(?:,(\\d{0,4}))?\\}");

    /** RE2/J writes counted repeats out, so nested ones multiply the size of its program. */
    private static final long LARGEST_EXPANSION = 10_000;

    private final Pattern pattern;
    private final boolean global;

    private Regex(String expression, String flags) {
        if (!flags.chars().allMatch(flag -> "gicn".indexOf(flag) >= 0)) {
            throw Failures.invalidArgument("unknown flag in '" + flags + "' (the flags are g, i, c and n)");
        }
        if (expansion(expression) > LARGEST_EXPANSION) {
            throw invalid(expression, "its counted repeats are too large");
        }
        int letters = flags.lastIndexOf('i') > flags.lastIndexOf('c') ? Pattern.CASE_INSENSITIVE : 0;
        try {
            pattern = Pattern.compile(expression, letters | (flags.contains("n") ? Pattern.MULTILINE : Pattern.DOTALL));
        } catch (PatternSyntaxException e) {
            throw invalid(expression, e.getDescription()).causedBy(e);
        }
        global = flags.contains("g");
    }

    /** The expression in one of a row's arguments. */
    static Regex of(Row row, int argument, String flags) {
        return row.prepared(row.text(argument), flags, Regex::new);
    }

    boolean occursIn(String text) {
        return pattern.matcher(text).find();
    }

    long count(String text) {
        long count = 0;
        for (Matcher matcher = pattern.matcher(text); matcher.find(); ) {
            count++;
        }
        return count;
    }

    /** The first group of the first match, or all of that match if the expression has no group. */
    @Nullable
    String extract(String text) {
        return group(text, Math.min(1, pattern.groupCount()));
    }

    @Nullable
    String match(String text) {
        return group(text, 0);
    }

    private @Nullable String group(String text, int group) {
        Matcher matcher = pattern.matcher(text);
        return matcher.find() ? matcher.group(group) : null;
    }

    String replace(String text, String replacement) {
        StringBuilder out = new StringBuilder();
        Matcher matcher = pattern.matcher(text);
        int copied = 0;
        for (boolean found = matcher.find(); found; found = global && matcher.find()) {
            out.append(text, copied, matcher.start());
            expand(replacement, matcher, out);
            copied = matcher.end();
        }
        return out.append(text, copied, text.length()).toString();
    }

    /** {@code \1} to {@code \9} are groups, {@code \&} is the whole match and {@code \\} is a backslash. */
    private static void expand(String replacement, Matcher match, StringBuilder out) {
        int i = 0;
        while (i < replacement.length()) {
            char character = replacement.charAt(i++);
            int group =
                    character == '\\' && i < replacement.length() ? "&123456789".indexOf(replacement.charAt(i)) : -1;
            if (group >= 0) {
                out.append(group <= match.groupCount() ? Objects.requireNonNullElse(match.group(group), "") : "");
                i++;
            } else {
                out.append(character);
                i += character == '\\' && replacement.startsWith("\\", i) ? 1 : 0;
            }
            Texts.checkLength(out.length());
        }
    }

    /** At least the number of times that any part is written out, as though all counted groups were nested. */
    private static double expansion(String expression) {
        double groups = 1;
        double single = 1;
        for (Matcher count = COUNT.matcher(expression); count.find(); ) {
            String upper = count.group(3);
            int times = Math.max(1, Integer.parseInt(upper == null || upper.isEmpty() ? count.group(2) : upper));
            if (count.group(1).isEmpty()) {
                single = Math.max(single, times);
            } else {
                groups *= times;
            }
        }
        return groups * single;
    }

    private static SqlException invalid(String expression, String reason) {
        return new SqlException(
                SqlState.INVALID_REGULAR_EXPRESSION, "invalid regular expression '" + expression + "': " + reason);
    }
}
