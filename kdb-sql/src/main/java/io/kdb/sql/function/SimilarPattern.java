package io.kdb.sql.function;

/** The patterns of SIMILAR TO: regular expressions over the whole text, with the wildcards of LIKE. */
final class SimilarPattern {
    private SimilarPattern() {}

    static String toRegex(String pattern, String escape) {
        if (escape.length() > 1) {
            throw Failures.invalidArgument("ESCAPE takes one character, or none");
        }
        StringBuilder regex = new StringBuilder("^(?:");
        int openClasses = 0;
        int next = 0;
        while (next < pattern.length()) {
            char c = pattern.charAt(next++);
            if (escape.indexOf(c) >= 0 && next < pattern.length()) {
                regex.append('\\').append(pattern.charAt(next++));
            } else {
                regex.append(openClasses > 0 && c != '\\' ? String.valueOf(c) : translate(c));
                if (c == '[' && (openClasses == 0 || pattern.startsWith(":", next))) {
                    openClasses++;
                } else if (c == ']' && openClasses > 0) {
                    openClasses--;
                }
            }
        }
        return regex.append(")$").toString();
    }

    private static String translate(char c) {
        return switch (c) {
            case '%' -> ".*";
            case '_' -> ".";
            case '.', '^', '$', '\\' -> "\\" + c;
            default -> String.valueOf(c);
        };
    }
}
