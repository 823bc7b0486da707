package io.kdb.sql.bind;

import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.function.Casts;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.function.Functions;
import io.kdb.sql.function.Placeholder;
import io.kdb.sql.syntax.BinaryOperator;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Expressions;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The forms that give a truth value, written in terms of comparisons, {@code is_null}, AND, OR and NOT. */
final class Predicates {
    private final FunctionContext functions;
    private final Function<Expression, Expr> operands;

    Predicates(FunctionContext functions, Function<Expression, Expr> operands) {
        this.functions = functions;
        this.operands = operands;
    }

    /** A value that {@code place} needs to be a BOOLEAN. */
    Expr truth(Expr value, Position at, String place) {
        DataType type = value.type();
        boolean untyped = type.equals(DataType.NULL) || (value instanceof Literal && type.isText());
        if (!untyped && !type.equals(DataType.BOOLEAN)) {
            throw new SqlException(SqlState.DATATYPE_MISMATCH, at, place + " needs a condition, but this is " + type);
        }
        try {
            return Casts.implicit(value, DataType.BOOLEAN, functions);
        } catch (SqlException e) {
            throw e.at(at);
        }
    }

    Expr condition(Expression expression, String place) {
        return truth(operands.apply(expression), expression.at(), place);
    }

    List<Expr> conditions(List<Expression> expressions, String place) {
        List<Expr> conditions = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) {
            conditions.add(condition(expression, place));
        }
        return conditions;
    }

    Expr not(Expr condition) {
        return call("not", condition);
    }

    Expr is(Expression.Is is) {
        Expr test = switch (is.truth()) {
            case NULL -> call("is_null", operands.apply(is.operand()));
            case TRUE -> call("coalesce", condition(is.operand(), "IS TRUE"), Literal.FALSE);
            case FALSE -> not(call("coalesce", condition(is.operand(), "IS FALSE"), Literal.TRUE));
        };
        return negateIf(is.negated(), test);
    }

    Expr between(Expression.Between between) {
        Expr value = operands.apply(between.operand());
        Expr low = operands.apply(between.low());
        Expr high = operands.apply(between.high());
        return between.negated()
                ? Functions.or(List.of(call("<", value, low), call(">", value, high)))
                : Exprs.asOneCondition(Functions.and(List.of(call(">=", value, low), call("<=", value, high))));
    }

    Expr in(Expression.InList in) {
        Expr found = in.operand() instanceof Expression.Row
                ? Functions.or(in.values().stream()
                        .map(row -> compare(BinaryOperator.EQUAL, in.operand(), row))
                        .toList())
                : Functions.in(
                        operands.apply(in.operand()),
                        in.values().stream().map(operands).toList(),
                        functions);
        return negateIf(in.negated(), found);
    }

    Expr inPeriod(Expression.InPeriod in) {
        Expr time = operands.apply(in.operand());
        if (!(Placeholder.orText(operands.apply(in.period()), "2000") instanceof Literal(String period, var _))) {
            throw new SqlException(
                    SqlState.DATATYPE_MISMATCH,
                    in.period().at(),
                    "IN without brackets needs a period as text, such as '2026-09'");
        }
        return negateIf(in.negated(), Exprs.asOneCondition(Functions.inPeriod(time, period, functions)));
    }

    Expr like(Expression.Like like) {
        List<Expr> arguments = Expressions.children(like).stream().map(operands).toList();
        return negateIf(like.negated(), Functions.call(like.anyCase() ? "ilike" : "like", arguments, functions));
    }

    Expr compare(BinaryOperator operator, Expression left, Expression right) {
        if (!(left instanceof Expression.Row a && right instanceof Expression.Row b)) {
            return call(operator.symbol(), operands.apply(left), operands.apply(right));
        }
        if (a.values().size() != b.values().size()) {
            throw new SqlException(
                    SqlState.SYNTAX_ERROR,
                    right.at(),
                    "a row of " + a.values().size() + " values cannot be compared with one of "
                            + b.values().size());
        }
        return compareRows(
                operator,
                a.values().stream().map(operands).toList(),
                b.values().stream().map(operands).toList());
    }

    /** The first pair that differs decides. */
    private Expr compareRows(BinaryOperator operator, List<Expr> left, List<Expr> right) {
        List<Expr> equal = IntStream.range(0, left.size())
                .mapToObj(i -> call("=", left.get(i), right.get(i)))
                .toList();
        if (operator == BinaryOperator.EQUAL || operator == BinaryOperator.NOT_EQUAL) {
            return negateIf(operator == BinaryOperator.NOT_EQUAL, Functions.and(equal));
        }
        List<Expr> decides = equal.stream()
                .map(same -> not(call("coalesce", same, Literal.FALSE)))
                .toList();
        List<Expr> results = IntStream.range(0, left.size())
                .mapToObj(i -> call(operator.symbol(), left.get(i), right.get(i)))
                .toList();
        return Functions.choose(decides, results, results.getLast(), functions);
    }

    Expr call(String name, Expr... arguments) {
        return Functions.call(name, List.of(arguments), functions);
    }

    private Expr negateIf(boolean negated, Expr condition) {
        return negated ? not(condition) : condition;
    }
}
