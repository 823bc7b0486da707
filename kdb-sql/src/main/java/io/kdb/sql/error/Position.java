package io.kdb.sql.error;

/** A place in a statement. Both numbers start at 1, at the statement's first token. */
public record Position(int line, int column) {
    /** The first token; also the place of syntax that was built by code and not parsed. */
    public static final Position START = new Position(1, 1);

    @Override
    public String toString() {
        return "line " + line + ", column " + column;
    }
}
