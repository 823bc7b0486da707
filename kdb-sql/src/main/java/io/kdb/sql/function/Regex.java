package io.kdb.sql.function;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.kdb.sql.budget.Allowance;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A regular expression with PostgreSQL's flags, on RE2/J, whose search takes time in proportion to the text. */
final class Regex {
    /** A search keeps each part of the expression, and for each the places of all groups. */
    private static final int MOST_PARTS = 20_000;

    private static final int MOST_GROUPS = 100;

    /** From so many steps on, a search looks at whether its statement is to stop. */
    private static final double MANY_STEPS = 1e8;

    private final Pattern pattern;
    private final double parts;
    private final boolean global;

    private Regex(String expression, String flags) {
        if (!flags.chars().allMatch(flag -> "gicn".indexOf(flag) >= 0)) {
            throw Failures.invalidArgument("unknown flag in '" + flags + "' (the flags are g, i, c and n)");
        }
        parts = RegexSize.of(expression);
        if (parts > MOST_PARTS) {
            throw invalid(
                    expression, "it is too large, with over " + MOST_PARTS + " parts once its repeats are written out");
        }
        int letters = flags.lastIndexOf('i') > flags.lastIndexOf('c') ? Pattern.CASE_INSENSITIVE : 0;
        try {
            pattern = Pattern.compile(expression, letters | (flags.contains("n") ? Pattern.MULTILINE : Pattern.DOTALL));
        } catch (PatternSyntaxException e) {
            throw invalid(expression, e.getDescription()).causedBy(e);
        }
        if (pattern.groupCount() > MOST_GROUPS) {
            throw invalid(
                    expression, "it has over " + MOST_GROUPS + " groups; write (?:...) for those that are not read");
        }
        global = flags.contains("g");
    }

    /** The expression in one of a row's arguments. */
    static Regex of(Row row, int argument, String flags) {
        return row.prepared(row.text(argument), flags, Regex::new);
    }

    boolean occursIn(String text) {
        return matcher(text).find();
    }

    long count(String text) {
        long count = 0;
        for (Matcher matcher = matcher(text); matcher.find(); ) {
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
        Matcher matcher = matcher(text);
        return matcher.find() ? matcher.group(group) : null;
    }

    String replace(String text, String replacement) {
        StringBuilder out = new StringBuilder();
        Matcher matcher = matcher(text);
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

    /** At worst each character starts a search, which takes each part to each later character. */
    private Matcher matcher(String text) {
        return pattern.matcher(
                parts * text.length() * text.length() < MANY_STEPS ? text : new Watched(text, Allowance.current()));
    }

    private static SqlException invalid(String expression, String reason) {
        return new SqlException(
                SqlState.INVALID_REGULAR_EXPRESSION, "invalid regular expression '" + expression + "': " + reason);
    }

    /** A text whose reader stops with its statement. */
    private record Watched(String text, Allowance allowance) implements CharSequence {
        @Override
        public char charAt(int index) {
            if (index % 256 == 0) {
                allowance.checkCancelled();
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
