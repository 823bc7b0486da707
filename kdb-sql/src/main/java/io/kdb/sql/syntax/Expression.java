package io.kdb.sql.syntax;

import io.kdb.sql.error.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value as written. Brackets leave no node. An operator's position is that of the operator itself. */
public sealed interface Expression {
    Position at();

    record NullLiteral(Position at) implements Expression {}

    record BooleanLiteral(Position at, boolean value) implements Expression {}

    /** Digits, perhaps with a point or an exponent. A minus sign before a number is part of its text. */
    record NumberLiteral(Position at, String text) implements Expression {}

    record StringLiteral(Position at, String value) implements Expression {}

    /** {@code TIMESTAMP '2026-09-10'}, {@code INTERVAL '5 minutes'}. */
    record TypedLiteral(Position at, TypeName type, String text) implements Expression {}

    /** {@code $1}, or the first {@code ?}. Numbers start at 1. */
    record Parameter(Position at, int number) implements Expression {}

    /** The word DEFAULT, as a whole value of VALUES or of an assignment. */
    record Default(Position at) implements Expression {}

    record ColumnName(Position at, @Nullable String qualifier, String name) implements Expression {}

    /** {@code (a, b)}: two or more values, compared together. */
    record Row(Position at, List<Expression> values) implements Expression {}

    record Negate(Position at, Expression operand) implements Expression {}

    record Not(Position at, Expression operand) implements Expression {}

    /** A chain of two or more operands. */
    record And(Position at, List<Expression> operands) implements Expression {}

    /** A chain of two or more operands. */
    record Or(Position at, List<Expression> operands) implements Expression {}

    record Binary(Position at, BinaryOperator operator, Expression left, Expression right) implements Expression {}

    /** {@code IS [NOT] NULL}, {@code TRUE} or {@code FALSE}. */
    record Is(Position at, Expression operand, Truth truth, boolean negated) implements Expression {}

    /** What IS tests for. */
    enum Truth {
        NULL,
        TRUE,
        FALSE
    }

    record Between(Position at, Expression operand, Expression low, Expression high, boolean negated)
            implements Expression {}

    record InList(Position at, Expression operand, List<Expression> values, boolean negated) implements Expression {}

    record InQuery(Position at, Expression operand, Query query, boolean negated) implements Expression {}

    /** {@code ts IN '2026-09'}. The period is a string or a parameter. */
    record InPeriod(Position at, Expression operand, Expression period, boolean negated) implements Expression {}

    /** {@code x > ALL (query)}, or ANY. */
    record Quantified(Position at, BinaryOperator operator, Expression operand, boolean all, Query query)
            implements Expression {}

    /** {@code x = ANY (array)}, or ALL. */
    record QuantifiedArray(Position at, BinaryOperator operator, Expression operand, boolean all, Expression array)
            implements Expression {}

    /** {@code ARRAY[a, b]}. */
    record ArrayOf(Position at, List<Expression> elements) implements Expression {}

    /** {@code ARRAY(query)}. */
    record ArrayQuery(Position at, Query query) implements Expression {}

    /** {@code array[index]}, or the slice {@code array[index:last]}. */
    record Subscript(
            Position at,
            Expression array,
            Expression index,
            @Nullable Expression last) implements Expression {}

    /** {@code (operand).name}. */
    record FieldOf(Position at, Expression operand, String name) implements Expression {}

    record Like(
            Position at,
            Expression operand,
            Expression pattern,
            @Nullable Expression escape,
            boolean anyCase,
            boolean negated)
            implements Expression {}

    /** With an operand, each branch holds a value to compare it with; without one, a condition. */
    record Case(
            Position at,
            @Nullable Expression operand,
            List<When> branches,
            @Nullable Expression otherwise) implements Expression {}

    record When(Expression test, Expression result) {}

    /** {@code CAST(x AS type)} or {@code x::type}. */
    record Cast(Position at, Expression operand, TypeName type) implements Expression {}

    record Subquery(Position at, Query query) implements Expression {}

    record Exists(Position at, Query query) implements Expression {}

    /**
     * A call of a scalar, aggregate or window function. The forms with words between their arguments arrive as plain
     * calls: {@code extract('year', x)}, {@code substring(x, from, count)}, {@code strpos(text, part)}, {@code btrim},
     * {@code ltrim}, {@code rtrim}, {@code overlay}, {@code now()} and {@code current_date()}.
     *
     * @param name in lower case
     */
    record FunctionCall(Position at, String name, List<Expression> arguments, CallOptions options)
            implements Expression {
        public FunctionCall(Position at, String name, List<Expression> arguments) {
            this(at, name, arguments, CallOptions.NONE);
        }
    }
}
