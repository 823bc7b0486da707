package io.kdb.sql.function;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.store.column.DataType;
import java.util.List;

/** The six comparisons, and how one is bound. */
enum Comparison {
    EQUAL("="),
    NOT_EQUAL("<>"),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">=");

    private final String sign;

    Comparison(String sign) {
        this.sign = sign;
    }

    String sign() {
        return sign;
    }

    /** Whether it holds for operands whose order is this, as {@code compareTo} gives it. */
    boolean holds(int order) {
        return switch (this) {
            case EQUAL -> order == 0;
            case NOT_EQUAL -> order != 0;
            case LESS -> order < 0;
            case LESS_OR_EQUAL -> order <= 0;
            case GREATER -> order > 0;
            case GREATER_OR_EQUAL -> order >= 0;
        };
    }

    /** A constant goes to the right and takes the other side's form, which is the shape that scans prune on. */
    Expr bind(Expr left, Expr right, FunctionContext context) {
        if (Bound.isConstant(left) && !Bound.isConstant(right)) {
            return mirrored().bind(right, left, context);
        }
        Bound bound = Bound.of(right, left.type(), context.zone());
        if (bound != null) {
            return against(left, bound, context);
        }
        if (Bound.of(left, right.type(), context.zone()) != null) {
            return mirrored().bind(right, left, context);
        }
        DataType type = Coercions.comparisonType(List.of(left, right));
        return call(Coercions.comparable(left, type, context), Coercions.comparable(right, type, context), context);
    }

    /** Nothing equals a bound that lies between two values; the test for that keeps a NULL operand NULL. */
    private Expr against(Expr left, Bound bound, FunctionContext context) {
        if (bound.side() == 0) {
            return call(left, bound.value(), context);
        }
        Literal greatest = new Literal(Long.MAX_VALUE, bound.value().type());
        boolean above = bound.side() > 0;
        return switch (this) {
            case EQUAL -> GREATER.call(left, greatest, context);
            case NOT_EQUAL -> LESS_OR_EQUAL.call(left, greatest, context);
            case LESS, LESS_OR_EQUAL -> (above ? LESS_OR_EQUAL : LESS).call(left, bound.value(), context);
            case GREATER, GREATER_OR_EQUAL -> (above ? GREATER : GREATER_OR_EQUAL).call(left, bound.value(), context);
        };
    }

    private Expr call(Expr left, Expr right, FunctionContext context) {
        DataType.Form form = left.type().form();
        return new CallSite(sign, List.of(left, right), context)
                .kernel(DataType.BOOLEAN, () -> new ComparisonKernel(this, form));
    }

    /** The comparison that says the same with its operands exchanged. */
    Comparison mirrored() {
        return switch (this) {
            case EQUAL, NOT_EQUAL -> this;
            case LESS -> GREATER;
            case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
            case GREATER -> LESS;
            case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
        };
    }
}
