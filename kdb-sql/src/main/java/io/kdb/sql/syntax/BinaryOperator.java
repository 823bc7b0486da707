package io.kdb.sql.syntax;

/** The operators that stand between two operands, other than AND and OR. */
public enum BinaryOperator {
    IS_DISTINCT_FROM("IS DISTINCT FROM", Precedence.IS),
    IS_NOT_DISTINCT_FROM("IS NOT DISTINCT FROM", Precedence.IS),
    EQUAL("=", Precedence.COMPARISON),
    NOT_EQUAL("<>", Precedence.COMPARISON),
    LESS("<", Precedence.COMPARISON),
    LESS_OR_EQUAL("<=", Precedence.COMPARISON),
    GREATER(">", Precedence.COMPARISON),
    GREATER_OR_EQUAL(">=", Precedence.COMPARISON),
    CONCAT("||", Precedence.OTHER),
    MATCHES("~", Precedence.OTHER),
    MATCHES_ANY_CASE("~*", Precedence.OTHER),
    NOT_MATCHES("!~", Precedence.OTHER),
    NOT_MATCHES_ANY_CASE("!~*", Precedence.OTHER),
    LIKE("~~", Precedence.OTHER),
    ILIKE("~~*", Precedence.OTHER),
    NOT_LIKE("!~~", Precedence.OTHER),
    NOT_ILIKE("!~~*", Precedence.OTHER),
    CONTAINS("@>", Precedence.OTHER),
    CONTAINED("<@", Precedence.OTHER),
    OVERLAPS("&&", Precedence.OTHER),
    BIT_AND("&", Precedence.OTHER),
    BIT_OR("|", Precedence.OTHER),
    BIT_XOR("#", Precedence.OTHER),
    SHIFT_LEFT("<<", Precedence.OTHER),
    SHIFT_RIGHT(">>", Precedence.OTHER),
    ADD("+", Precedence.SUM),
    SUBTRACT("-", Precedence.SUM),
    MULTIPLY("*", Precedence.PRODUCT),
    DIVIDE("/", Precedence.PRODUCT),
    MODULO("%", Precedence.PRODUCT),
    POWER("^", Precedence.POWER),
    AT_TIME_ZONE("AT TIME ZONE", Precedence.TIME_ZONE);

    private final String symbol;
    private final Precedence precedence;

    BinaryOperator(String symbol, Precedence precedence) {
        this.symbol = symbol;
        this.precedence = precedence;
    }

    public String symbol() {
        return symbol;
    }

    public Precedence precedence() {
        return precedence;
    }
}
