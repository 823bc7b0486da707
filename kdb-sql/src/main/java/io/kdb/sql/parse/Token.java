package io.kdb.sql.parse;

import io.kdb.sql.error.Position;
import io.kdb.sql.syntax.Words;

/**
 * One word, value or symbol.
 *
 * @param text as written, less quotes and escapes
 * @param keyword what the grammar matches: a word in upper case, a symbol as it is, and empty for all else
 */
record Token(Kind kind, String text, String keyword, Position at) {
    enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        NUMBER,
        /** A number with letters attached, such as {@code 5m}. */
        SPAN,
        PARAMETER,
        SYMBOL,
        END
    }

    private static final int LONGEST_SHOWN = 40;

    boolean is(String wanted) {
        return keyword.equals(wanted);
    }

    boolean is(Kind wanted) {
        return kind == wanted;
    }

    boolean isName() {
        return kind == Kind.QUOTED_NAME || (kind == Kind.WORD && !Words.RESERVED.contains(keyword));
    }

    /** The token as an error message names it. */
    String describe() {
        String shown = text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text;
        return switch (kind) {
            case END -> "the end of the statement";
            case STRING -> "the string '" + shown + "'";
            case QUOTED_NAME -> "the name \"" + shown + "\"";
            case WORD, NUMBER, SPAN, PARAMETER, SYMBOL -> "'" + shown + "'";
        };
    }
}
