package io.kdb.sql.plan;

/** Which sides of a join keep their rows that have no match, with NULL for the other side's columns. */
public enum JoinKind {
    INNER,
    LEFT,
    RIGHT,
    FULL;

    public boolean keepsLeft() {
        return this == LEFT || this == FULL;
    }

    public boolean keepsRight() {
        return this == RIGHT || this == FULL;
    }
}
