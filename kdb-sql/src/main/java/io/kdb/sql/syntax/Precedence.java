package io.kdb.sql.syntax;

/** How tightly operators hold their operands, loosest first. The order is PostgreSQL's. */
public enum Precedence {
    OR,
    AND,
    NOT,
    IS,
    COMPARISON,
    /** BETWEEN, IN and LIKE. */
    MEMBERSHIP,
    /** Concatenation, regular expressions and bit operators. */
    OTHER,
    SUM,
    PRODUCT,
    POWER,
    TIME_ZONE,
    SIGN,
    PRIMARY;

    public boolean isLooserThan(Precedence other) {
        return compareTo(other) < 0;
    }

    /** The next level, which the right operand of a left-associative operator must have. */
    public Precedence tighter() {
        return this == PRIMARY ? this : values()[ordinal() + 1];
    }
}
