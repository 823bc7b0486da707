package io.kdb.sql.parse;

import io.kdb.sql.error.Position;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The operands of operators: literals, columns, CASE, CAST, and whatever stands in brackets. */
final class PrimaryParser {
    private PrimaryParser() {}

    /** An operand with its subscripts and fields. */
    static Expression primary(Tokens in) {
        boolean hasFields = in.at("(");
        Expression value = atom(in);
        while (in.at("[") || (hasFields && in.at("."))) {
            Token sign = in.next();
            in.nesting().wrap(sign.at());
            value = sign.is("[")
                    ? subscript(in, sign.at(), value)
                    : new Expression.FieldOf(
                            sign.at(), value, in.label("a field name").text());
        }
        return value;
    }

    private static Expression subscript(Tokens in, Position at, Expression array) {
        Expression index = in.at(":") ? new Expression.NumberLiteral(at, "0") : ExpressionParser.expression(in);
        Expression last = null;
        if (in.accept(":")) {
            last = in.at("]")
                    ? new Expression.NumberLiteral(at, Integer.toString(Integer.MAX_VALUE))
                    : ExpressionParser.expression(in);
        }
        in.expect("]");
        return new Expression.Subscript(at, array, index, last);
    }

    private static Expression array(Tokens in) {
        Position at = in.next().at();
        if (!in.accept("[")) {
            return new Expression.ArrayQuery(at, QueryParser.subquery(in));
        }
        List<Expression> elements = in.at("]") ? List.of() : ExpressionParser.expressions(in);
        in.expect("]");
        return new Expression.ArrayOf(at, elements);
    }

    private static Expression atom(Tokens in) {
        Token token = in.peek();
        return switch (token.kind()) {
            case NUMBER -> new Expression.NumberLiteral(token.at(), in.next().text());
            case STRING -> new Expression.StringLiteral(token.at(), in.next().text());
            case PARAMETER -> in.parameter();
            case WORD -> word(in);
            case QUOTED_NAME -> columnOrCall(in);
            case SPAN ->
                throw in.error(
                        token.describe() + " is not a number; a span of time is written like INTERVAL '5 minutes'");
            case SYMBOL, END -> bracketed(in);
        };
    }

    /** A subquery, a row, or one value. */
    static Expression bracketed(Tokens in) {
        Position at = in.position();
        if (!in.at("(")) {
            throw in.expected("an expression");
        }
        if (QueryParser.startsQuery(in.peek(1))) {
            return new Expression.Subquery(at, QueryParser.subquery(in));
        }
        in.next();
        Expression value = ExpressionParser.expression(in);
        if (value instanceof Expression.Subquery(var _, Query first) && QueryParser.continuesQuery(in)) {
            value = new Expression.Subquery(at, QueryParser.queryAfter(in, first));
        } else if (in.accept(",")) {
            value = new Expression.Row(
                    at,
                    Stream.concat(Stream.of(value), ExpressionParser.expressions(in).stream())
                            .toList());
        }
        in.expect(")");
        return value;
    }

    static Expression.ColumnName column(Tokens in) {
        SchemaParser.skipBeforeColumnOrCall(in);
        Name first = in.columnName();
        return in.accept(".")
                ? new Expression.ColumnName(
                        first.at(), first.text(), in.label("a column name").text())
                : new Expression.ColumnName(first.at(), null, first.text());
    }

    private static Expression word(Tokens in) {
        return switch (in.peek().keyword()) {
            case "NULL" -> new Expression.NullLiteral(in.next().at());
            case "TRUE" -> new Expression.BooleanLiteral(in.next().at(), true);
            case "FALSE" -> new Expression.BooleanLiteral(in.next().at(), false);
            case "CASE" -> caseExpression(in);
            case "CAST" -> cast(in);
            case "CURRENT_DATE" -> withoutArguments(in, "current_date");
            case "CURRENT_TIMESTAMP" -> withoutArguments(in, "now");
            default -> {
                if (in.at("ARRAY", "[") || in.at("ARRAY", "(")) {
                    yield array(in);
                }
                if (in.at("EXISTS", "(")) {
                    yield exists(in);
                }
                if (in.at("ROW", "(")) {
                    in.next();
                    yield bracketed(in);
                }
                yield TypeParser.atLiteral(in) ? TypeParser.literal(in) : columnOrCall(in);
            }
        };
    }

    /** Its select list may be empty, as nothing reads it. */
    private static Expression exists(Tokens in) {
        Position at = in.next().at();
        if (in.at("(", "SELECT", "FROM")) {
            in.insert(2, new Token(Token.Kind.NUMBER, "1", "", at));
        }
        return new Expression.Exists(at, QueryParser.subquery(in));
    }

    private static Expression columnOrCall(Tokens in) {
        SchemaParser.skipBeforeColumnOrCall(in);
        if (in.at("LEFT", "(") || in.at("RIGHT", "(")) {
            return CallParser.call(in);
        }
        if (!in.peek().isName()) {
            throw in.expected("an expression");
        }
        return in.peek(1).is("(") ? CallParser.call(in) : column(in);
    }

    private static Expression withoutArguments(Tokens in, String function) {
        Position at = in.next().at();
        in.accept("(", ")");
        return new Expression.FunctionCall(at, function, List.of());
    }

    private static Expression caseExpression(Tokens in) {
        Position at = in.next().at();
        Expression operand = in.at("WHEN") ? null : ExpressionParser.expression(in);
        List<Expression.When> branches = new ArrayList<>();
        do {
            in.expect("WHEN");
            Expression test = ExpressionParser.expression(in);
            in.expect("THEN");
            branches.add(new Expression.When(test, ExpressionParser.expression(in)));
        } while (in.at("WHEN"));
        Expression otherwise = in.accept("ELSE") ? ExpressionParser.expression(in) : null;
        in.expect("END");
        return new Expression.Case(at, operand, List.copyOf(branches), otherwise);
    }

    private static Expression cast(Tokens in) {
        Position at = in.position();
        in.expect("CAST", "(");
        Expression operand = ExpressionParser.expression(in);
        in.expect("AS");
        TypeName type = TypeParser.type(in);
        in.expect(")");
        return new Expression.Cast(at, operand, type);
    }
}
