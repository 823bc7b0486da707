package io.kdb.sql.syntax;

import io.kdb.sql.error.Position;

/** An identifier without its quotes, in the spelling that was written. Names ignore case, quoted or not. */
public record Name(Position at, String text) {
    /** The schema of all tables and views but the system's. */
    public static final String PUBLIC = "public";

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
