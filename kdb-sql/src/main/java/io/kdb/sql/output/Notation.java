package io.kdb.sql.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;

/** How a format writes the values that are not plain numbers. */
public enum Notation {
    JSON,
    /** NULL is an empty field, and the empty text is {@code ""}. */
    CSV,
    /** CSV in which a text that a spreadsheet would run as a formula has an apostrophe before it. */
    SPREADSHEET;

    private static final String FORMULA_STARTS = "=+-@\uff1d\uff0b\uff0d\uff20";

    /** A text as one value of the format, quoted and escaped as needed. */
    public byte[] encode(String text) {
        String encoded = switch (this) {
            case JSON -> '"' + escaped(text) + '"';
            case CSV -> needsQuotes(text) ? quoted(text) : text;
            case SPREADSHEET -> quoted(isFormula(text) ? "'" + text : text);
        };
        return encoded.getBytes(UTF_8);
    }

    private static String escaped(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c == '"' || c == '\\') {
                return new String(JsonStringEncoder.getInstance().quoteAsString(text));
            }
        }
        return text;
    }

    private static boolean needsQuotes(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == ',' || c == '"' || c == '\n' || c == '\r') {
                return true;
            }
        }
        // Some readers take a line that starts with # for a comment.
        return text.isEmpty() || text.charAt(0) == '#';
    }

    private static String quoted(String text) {
        return '"' + text.replace("\"", "\"\"") + '"';
    }

    private static boolean isFormula(String text) {
        String visible = text.stripLeading();
        return text.startsWith("\t")
                || text.startsWith("\r")
                || (!visible.isEmpty() && FORMULA_STARTS.indexOf(visible.charAt(0)) >= 0);
    }
}
