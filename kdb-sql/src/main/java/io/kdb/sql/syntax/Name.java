package io.kdb.sql.syntax;

import io.kdb.sql.error.Position;

/** An identifier without its quotes, in the spelling that was written. Names ignore case, quoted or not. */
public record Name(Position at, String text) {
    /** A name for syntax that is built by code. */
    public static Name of(String text) {
        return new Name(Position.START, text);
    }

    public boolean matches(String other) {
        return text.equalsIgnoreCase(other);
    }

    @Override
    public String toString() {
        return text;
    }
}
