package io.kdb.sql.parse;

import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.parse.Token.Kind;
import io.kdb.sql.syntax.Words;
import java.util.List;
import java.util.Locale;

/** Cuts one statement into tokens, on demand. {@link ScriptSplitter} must agree with it on quotes and comments. */
final class Lexer {
    /** Longer ones first, so that the first match is the longest. */
    private static final List<String> SYMBOLS = List.of(
            ",", "(", ")", "!~~*", "!~~", "~~*", "~~", "!~*", "!~", "~*", "::", "<=", ">=", "<>", "!=", "<<", ">>",
            "||", "@>", "<@", "&&", "[", "]", ":", ";", ".", "+", "-", "*", "/", "%", "^", "=", "<", ">", "~", "&", "|",
            "#");

    private final String sql;
    private int next;

    /** The line and column of {@code sql[counted]}. Counting starts at the first token. */
    private int counted = -1;

    private int line = 1;
    private int column = 1;

    Lexer(String sql) {
        this.sql = sql;
    }

    /** Includes the byte order mark and the no-break space, which editors and web pages leave in a script. */
    static boolean isBlank(int c) {
        return Character.isWhitespace(c) || c == '\uFEFF' || c == '\u00A0';
    }

    Token read() {
        int endOfPrevious = next;
        skipBlanksAndComments();
        if (next == sql.length()) {
            return new Token(Kind.END, "", "", position(endOfPrevious));
        }
        Position at = position(next);
        char c = sql.charAt(next);
        if (c == '\'') {
            return new Token(Kind.STRING, quoted(at, false), "", at);
        }
        if ("EeNn".indexOf(c) >= 0 && charAt(next + 1) == '\'') {
            next++;
            return new Token(Kind.STRING, quoted(at, c == 'E' || c == 'e'), "", at);
        }
        if (c == '"') {
            return quotedName(at);
        }
        if (c == '$' && !isDigit(charAt(next + 1))) {
            return dollarQuoted(at);
        }
        if (isDigit(c) || (c == '.' && isDigit(charAt(next + 1)))) {
            return number(at);
        }
        if (c == '?' || (c == '$' && isDigit(charAt(next + 1)))) {
            return parameter(at);
        }
        return Words.isStart(sql.codePointAt(next)) ? word(at) : symbol(at);
    }

    private void skipBlanksAndComments() {
        while (next < sql.length()) {
            if (isBlank(sql.charAt(next))) {
                next++;
            } else if (sql.startsWith("--", next)) {
                while (next < sql.length() && sql.charAt(next) != '\n' && sql.charAt(next) != '\r') {
                    next++;
                }
            } else if (sql.startsWith("/*", next)) {
                skipBlockComment();
            } else {
                return;
            }
        }
    }

    private void skipBlockComment() {
        int start = next;
        int open = 0;
        do {
            if (next >= sql.length()) {
                throw error(position(start), "the comment that starts here is not closed with */");
            }
            int change = sql.startsWith("/*", next) ? 1 : sql.startsWith("*/", next) ? -1 : 0;
            open += change;
            next += change == 0 ? 1 : 2;
        } while (open > 0);
    }

    private Token word(Position at) {
        int start = next;
        skipWord();
        String text = sql.substring(start, next);
        return new Token(Kind.WORD, text, text.toUpperCase(Locale.ROOT), at);
    }

    private Token number(Position at) {
        int start = next;
        skipDigits();
        if (charAt(next) == '.') {
            next++;
            skipDigits();
        }
        if (charAt(next) == 'e' || charAt(next) == 'E') {
            int digits = next + (charAt(next + 1) == '+' || charAt(next + 1) == '-' ? 2 : 1);
            if (isDigit(charAt(digits))) {
                next = digits;
                skipDigits();
            }
        }
        int endOfNumber = next;
        skipWord();
        return next == endOfNumber
                ? new Token(Kind.NUMBER, sql.substring(start, next).replace("_", ""), "", at)
                : new Token(Kind.SPAN, sql.substring(start, next), "", at);
    }

    private Token parameter(Position at) {
        int start = next++;
        while (sql.charAt(start) == '$' && isDigit(charAt(next))) {
            next++;
        }
        return new Token(Kind.PARAMETER, sql.substring(start, next), "", at);
    }

    private Token symbol(Position at) {
        for (String symbol : SYMBOLS) {
            if (sql.startsWith(symbol, next)) {
                next += symbol.length();
                return new Token(Kind.SYMBOL, symbol, symbol.equals("!=") ? "<>" : symbol, at);
            }
        }
        int c = sql.codePointAt(next);
        throw error(
                at,
                "unexpected character "
                        + (Character.isISOControl(c) ? "U+%04X".formatted(c) : "'" + Character.toString(c) + "'"));
    }

    /** Whether a character can be in the tag of {@code $tag$text$tag$}. */
    static boolean isInTag(int c) {
        return c > 0 && c != '$' && Words.isPart(c);
    }

    private Token dollarQuoted(Position at) {
        int end = next + 1;
        while (isInTag(charAt(end))) {
            end++;
        }
        if (charAt(end) != '$') {
            return symbol(at);
        }
        String quote = sql.substring(next, end + 1);
        int close = sql.indexOf(quote, end + 1);
        if (close < 0) {
            throw error(at, "the string that starts here is not closed with " + quote);
        }
        next = close + quote.length();
        return new Token(Kind.STRING, sql.substring(end + 1, close), "", at);
    }

    private Token quotedName(Position at) {
        String name = quoted(at, false);
        if (name.isEmpty()) {
            throw error(at, "a name cannot be empty; an empty string is written ''");
        }
        return new Token(Kind.QUOTED_NAME, name, "", at);
    }

    /** Reads from the quote at {@code next} to its partner. A doubled quote stands for one. */
    private String quoted(Position at, boolean escapes) {
        char quote = sql.charAt(next++);
        StringBuilder text = new StringBuilder();
        while (next < sql.length()) {
            char c = sql.charAt(next++);
            if (c == '\\' && escapes && next < sql.length()) {
                text.appendCodePoint(escape(at));
            } else if (c != quote) {
                text.append(c);
            } else if (charAt(next) == quote) {
                text.append(sql.charAt(next++));
            } else {
                return text.toString();
            }
        }
        throw error(at, "the " + (quote == '"' ? "name" : "string") + " that starts here is not closed with " + quote);
    }

    private int escape(Position at) {
        char c = sql.charAt(next++);
        return switch (c) {
            case 'b' -> '\b';
            case 'f' -> '\f';
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case 'x' -> codePoint(at, 16, 1, 2);
            case 'u' -> codePoint(at, 16, 4, 4);
            case 'U' -> codePoint(at, 16, 8, 8);
            case '0', '1', '2', '3', '4', '5', '6', '7' -> {
                next--;
                yield codePoint(at, 8, 1, 3);
            }
            default -> c;
        };
    }

    private int codePoint(Position at, int radix, int fewestDigits, int mostDigits) {
        int start = next;
        long value = 0;
        while (next - start < mostDigits && Character.digit(charAt(next), radix) >= 0) {
            value = value * radix + Character.digit(sql.charAt(next++), radix);
        }
        if (next - start < fewestDigits || value > Character.MAX_CODE_POINT) {
            throw error(at, "the string has a backslash escape that names no character");
        }
        return (int) value;
    }

    private void skipWord() {
        while (next < sql.length() && Words.isPart(sql.codePointAt(next))) {
            next = sql.offsetByCodePoints(next, 1);
        }
    }

    /** An underscore may stand between digits: {@code 1_000}. */
    private void skipDigits() {
        while (isDigit(charAt(next)) || (charAt(next) == '_' && isDigit(charAt(next + 1)))) {
            next++;
        }
    }

    private Position position(int index) {
        if (counted < 0) {
            counted = index;
        }
        for (; counted < index; counted++) {
            char c = sql.charAt(counted);
            if (c == '\n' || (c == '\r' && charAt(counted + 1) != '\n')) {
                line++;
                column = 1;
            } else if (!Character.isLowSurrogate(c)) {
                column++;
            }
        }
        return new Position(line, column);
    }

    private char charAt(int index) {
        return index < sql.length() ? sql.charAt(index) : '\0';
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static SqlException error(Position at, String cause) {
        return new SqlException(SqlState.SYNTAX_ERROR, at, cause);
    }
}
