package io.kdb.cli.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A piece of what is being typed. Any text has tokens, since most of the time it is unfinished. */
record Token(Kind kind, int start, String text) {
    /** The first whose pattern matches is taken. A quote that is not closed runs to the end. */
    enum Kind {
        SPACE("\\s+"),
        COMMENT("--.*|/\\*"),
        STRING("[eE]'(?:[^'\\\\]++|\\\\(?s:.)?|'')*+'?|'[^']*+'?|(\\$(?:\\p{L}\\w*)?\\$)(?s:.*?)(?:\\1|\\z)"),
        QUOTED_NAME("\"(?:[^\"]++|\"\")*+\"?"),
        /** A backslash and the rest of its line. */
        COMMAND("\\\\.*"),
        NUMBER("\\d[\\w.]*"),
        WORD("[\\p{L}_][\\p{L}\\p{M}\\p{N}_$]*"),
        SIGN("(?s:.)");

        @SuppressWarnings("ImmutableEnumChecker") // A pattern is immutable.
        private final Pattern pattern;

        Kind(String pattern) {
            this.pattern = Pattern.compile(pattern);
        }
    }

    static List<Token> of(String text) {
        List<Token> tokens = new ArrayList<>();
        for (int at = 0; at < text.length(); at = tokens.getLast().end()) {
            tokens.add(first(text, at));
        }
        return tokens;
    }

    private static Token first(String text, int at) {
        for (Kind kind : Kind.values()) {
            Matcher match = kind.pattern.matcher(text).region(at, text.length());
            if (match.lookingAt()) {
                int end = match.group().equals("/*") ? endOfComment(text, match.end()) : match.end();
                return new Token(kind, at, text.substring(at, end));
            }
        }
        throw new AssertionError("every character is at least a sign");
    }

    /** Such comments nest. */
    private static int endOfComment(String text, int from) {
        int at = from;
        for (int open = 1; open > 0 && at < text.length(); ) {
            int change = text.startsWith("/*", at) ? 1 : text.startsWith("*/", at) ? -1 : 0;
            open += change;
            at += change == 0 ? 1 : 2;
        }
        return at;
    }

    int end() {
        return start + text.length();
    }

    boolean isBlank() {
        return kind == Kind.SPACE || kind == Kind.COMMENT;
    }

    boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
    }

    /** The word or the name without its quotes, in lower case, since names ignore case. */
    String name() {
        String bare = kind == Kind.QUOTED_NAME ? text.replaceAll("^\"|\"$", "").replace("\"\"", "\"") : text;
        return bare.toLowerCase(Locale.ROOT);
    }
}
