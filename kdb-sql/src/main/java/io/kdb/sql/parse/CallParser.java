package io.kdb.sql.parse;

import io.kdb.sql.error.Position;
import io.kdb.sql.syntax.CallOptions;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.OrderItem;
import io.kdb.sql.syntax.Precedence;
import io.kdb.sql.syntax.WindowSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Function calls: their arguments, the clauses of aggregates and windows, and the forms with words between arguments. */
final class CallParser {
    private CallParser() {}

    static Expression call(Tokens in) {
        Position at = in.position();
        String name = in.next().text().toLowerCase(Locale.ROOT);
        in.expect("(");
        Expression special = switch (name) {
            case "extract" -> extract(in, at);
            case "position" -> position(in, at);
            case "substring" -> new Expression.FunctionCall(at, name, substring(in));
            case "overlay" -> new Expression.FunctionCall(at, name, overlay(in));
            case "trim" -> trim(in, at);
            default -> null;
        };
        if (special == null) {
            return ordinary(in, at, name);
        }
        in.expect(")");
        return special;
    }

    private static Expression ordinary(Tokens in, Position at, String name) {
        boolean distinct = in.accept("DISTINCT");
        boolean quantified = distinct || in.accept("ALL");
        boolean star = !quantified && in.accept("*");
        List<Expression> arguments = star || (!quantified && in.at(")")) ? List.of() : ExpressionParser.expressions(in);
        List<OrderItem> orderBy = arguments.isEmpty() ? List.of() : WindowParser.optionalOrderBy(in);
        boolean ignoreNulls = ignoreNulls(in);
        in.expect(")");
        List<OrderItem> withinGroup =
                in.accept("WITHIN", "GROUP") ? in.bracketed(() -> WindowParser.orderBy(in)) : List.of();
        Expression filter = in.at("FILTER", "(") ? filter(in) : null;
        ignoreNulls |= ignoreNulls(in);
        WindowSpec over = in.accept("OVER") ? WindowParser.over(in) : null;
        return new Expression.FunctionCall(
                at, name, arguments, new CallOptions(star, distinct, orderBy, withinGroup, filter, ignoreNulls, over));
    }

    private static boolean ignoreNulls(Tokens in) {
        return !in.accept("RESPECT", "NULLS") && in.accept("IGNORE", "NULLS");
    }

    private static Expression filter(Tokens in) {
        in.expect("FILTER", "(", "WHERE");
        Expression condition = ExpressionParser.expression(in);
        in.expect(")");
        return condition;
    }

    /** {@code extract(year FROM x)}. */
    private static Expression extract(Tokens in, Position at) {
        Expression field = in.peek().is(Token.Kind.WORD) && in.peek(1).is("FROM")
                ? new Expression.StringLiteral(in.position(), in.next().text().toLowerCase(Locale.ROOT))
                : ExpressionParser.expression(in);
        separator(in, "FROM");
        return new Expression.FunctionCall(at, "extract", List.of(field, ExpressionParser.expression(in)));
    }

    /** {@code position(part IN text)}; with a comma the text comes first, as in QuestDB. */
    private static Expression position(Tokens in, Position at) {
        Expression first = ExpressionParser.expression(in, Precedence.OTHER);
        boolean partFirst = in.at("IN");
        separator(in, "IN");
        Expression second = ExpressionParser.expression(in);
        return new Expression.FunctionCall(at, "strpos", partFirst ? List.of(second, first) : List.of(first, second));
    }

    /** {@code substring(x [FROM start] [FOR count])}. */
    private static List<Expression> substring(Tokens in) {
        List<Expression> arguments = new ArrayList<>(ExpressionParser.expressions(in));
        if (arguments.size() == 1 && (in.at("FROM") || in.at("FOR"))) {
            arguments.add(
                    in.accept("FROM")
                            ? ExpressionParser.expression(in)
                            : new Expression.NumberLiteral(in.position(), "1"));
            if (in.accept("FOR")) {
                arguments.add(ExpressionParser.expression(in));
            }
        }
        return List.copyOf(arguments);
    }

    /** {@code overlay(x PLACING y FROM start [FOR count])}. */
    private static List<Expression> overlay(Tokens in) {
        List<Expression> arguments = new ArrayList<>(ExpressionParser.expressions(in));
        if (arguments.size() == 1 && in.accept("PLACING")) {
            arguments.addAll(substring(in));
        }
        return List.copyOf(arguments);
    }

    /** {@code trim([LEADING | TRAILING | BOTH] [characters] FROM x)}, or {@code trim(x [, characters])}. */
    private static Expression trim(Tokens in, Position at) {
        String name = "btrim";
        if (in.accept("LEADING")) {
            name = "ltrim";
        } else if (in.accept("TRAILING")) {
            name = "rtrim";
        } else {
            in.accept("BOTH");
        }
        in.accept("FROM");
        List<Expression> arguments = ExpressionParser.expressions(in);
        if (arguments.size() == 1 && in.accept("FROM")) {
            arguments = List.of(ExpressionParser.expression(in), arguments.getFirst());
        }
        return new Expression.FunctionCall(at, name, arguments);
    }

    private static void separator(Tokens in, String word) {
        if (!in.accept(",")) {
            in.expect(word);
        }
    }
}
