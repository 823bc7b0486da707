package io.kdb.server.pg;

import io.kdb.sql.error.Position;

/** A statement within the text that a client sent, from the char at which its first word begins. */
record Excerpt(String text, int start) {
    /** The number of the character at a place in the statement, from 1 at the start of the whole text. */
    int characterAt(Position place) {
        int at = start;
        for (int line = 1; line < place.line() && at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '\n' || (c == '\r' && !text.startsWith("\n", at + 1))) {
                line++;
            }
        }
        return text.codePointCount(0, at) + place.column();
    }
}
