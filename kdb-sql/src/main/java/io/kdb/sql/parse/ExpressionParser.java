package io.kdb.sql.parse;

import io.kdb.sql.error.Position;
import io.kdb.sql.parse.Token.Kind;
import io.kdb.sql.syntax.BinaryOperator;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Precedence;
import io.kdb.sql.syntax.Query;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Operators, by precedence climbing. */
final class ExpressionParser {
    private static final Map<String, BinaryOperator> BY_SYMBOL = Arrays.stream(BinaryOperator.values())
            .collect(Collectors.toUnmodifiableMap(BinaryOperator::symbol, Function.identity()));
    private static final Set<String> MEMBERSHIP_WORDS = Set.of("BETWEEN", "IN", "LIKE", "ILIKE", "SIMILAR");

    private ExpressionParser() {}

    static Expression expression(Tokens in) {
        return expression(in, Precedence.OR);
    }

    /** An expression that holds no operator looser than {@code loosest} outside brackets. */
    static Expression expression(Tokens in, Precedence loosest) {
        int outer = in.nesting().enter(in.position());
        Expression value = climb(in, loosest);
        in.nesting().leave(outer);
        return value;
    }

    static List<Expression> expressions(Tokens in) {
        return in.list(() -> expression(in));
    }

    /** A value that is to be stored in a column. */
    static Expression valueOrDefault(Tokens in) {
        return in.at("DEFAULT") ? new Expression.Default(in.next().at()) : expression(in);
    }

    /** An operand and the brackets around it are one level of nesting, not two. */
    private static Expression operand(Tokens in, Precedence loosest) {
        if (!in.at("(")) {
            return expression(in, loosest);
        }
        int outer = in.nesting().begin();
        Expression value = climb(in, loosest);
        in.nesting().end(outer);
        return value;
    }

    private static Expression climb(Tokens in, Precedence loosest) {
        Expression left = prefixed(in);
        for (Precedence next = nextOperator(in); next != null && !next.isLooserThan(loosest); next = nextOperator(in)) {
            in.nesting().wrap(in.position());
            left = switch (next) {
                case OR, AND -> chain(in, left, next);
                case IS -> is(in, left);
                case MEMBERSHIP -> membership(in, left);
                case PRIMARY -> castOrCollate(in, left);
                default -> binary(in, left, next);
            };
        }
        return left;
    }

    private static @Nullable Precedence nextOperator(Tokens in) {
        String keyword = in.peek().keyword();
        return switch (keyword) {
            case "OR" -> Precedence.OR;
            case "AND" -> Precedence.AND;
            case "IS", "ISNULL", "NOTNULL" -> Precedence.IS;
            case "BETWEEN", "IN", "LIKE", "ILIKE" -> Precedence.MEMBERSHIP;
            case "SIMILAR" -> in.peek(1).is("TO") ? Precedence.MEMBERSHIP : null;
            case "NOT" -> MEMBERSHIP_WORDS.contains(in.peek(1).keyword()) ? Precedence.MEMBERSHIP : null;
            case "AT" -> in.at("AT", "TIME", "ZONE") ? Precedence.TIME_ZONE : null;
            case "::" -> Precedence.PRIMARY;
            case "COLLATE" -> in.peek(1).isName() || in.peek(1).is("DEFAULT") ? Precedence.PRIMARY : null;
            case "OPERATOR" -> in.peek(1).is("(") ? Precedence.OTHER : null;
            default -> {
                BinaryOperator operator = BY_SYMBOL.get(keyword);
                yield operator == null ? null : operator.precedence();
            }
        };
    }

    private static Expression prefixed(Tokens in) {
        Position at = in.position();
        if (in.accept("NOT")) {
            return new Expression.Not(at, operand(in, Precedence.NOT));
        }
        if (in.accept("~")) {
            return new Expression.Binary(
                    at,
                    BinaryOperator.BIT_XOR,
                    operand(in, Precedence.OTHER.tighter()),
                    new Expression.NumberLiteral(at, "-1"));
        }
        if (in.accept("+")) {
            return operand(in, Precedence.SIGN);
        }
        if (!in.accept("-")) {
            return PrimaryParser.primary(in);
        }
        // The sign joins a number, as the smallest LONG has no positive twin.
        Expression operand = operand(in, Precedence.SIGN);
        return operand instanceof Expression.NumberLiteral(var _, String text) && !text.startsWith("-")
                ? new Expression.NumberLiteral(at, "-" + text)
                : new Expression.Negate(at, operand);
    }

    private static Expression chain(Tokens in, Expression first, Precedence level) {
        Position at = in.position();
        List<Expression> operands = new ArrayList<>(links(first, level));
        while (in.accept(level.name())) {
            operands.addAll(links(operand(in, level.tighter()), level));
        }
        return level == Precedence.AND
                ? new Expression.And(at, List.copyOf(operands))
                : new Expression.Or(at, List.copyOf(operands));
    }

    private static List<Expression> links(Expression operand, Precedence level) {
        return switch (operand) {
            case Expression.And and when level == Precedence.AND -> and.operands();
            case Expression.Or or when level == Precedence.OR -> or.operands();
            default -> List.of(operand);
        };
    }

    private static Expression castOrCollate(Tokens in, Expression left) {
        Token word = in.next();
        if (word.is("::")) {
            return new Expression.Cast(word.at(), left, TypeParser.type(in));
        }
        SchemaParser.collation(in);
        return left;
    }

    /** A sign, AT TIME ZONE, or {@code OPERATOR(pg_catalog.~)}. */
    private static BinaryOperator operator(Tokens in) {
        if (in.accept("AT", "TIME", "ZONE")) {
            return BinaryOperator.AT_TIME_ZONE;
        }
        boolean spelled = in.accept("OPERATOR", "(");
        SchemaParser.optionalSchema(in);
        BinaryOperator operator = BY_SYMBOL.get(in.peek().keyword());
        if (operator == null) {
            throw in.expected("an operator");
        }
        in.next();
        if (spelled) {
            in.expect(")");
        }
        return operator;
    }

    private static Expression binary(Tokens in, Expression left, Precedence level) {
        Position at = in.position();
        BinaryOperator operator = operator(in);
        return atQuantifier(in)
                ? quantified(in, at, operator, left)
                : new Expression.Binary(at, operator, left, operand(in, level.tighter()));
    }

    private static boolean atQuantifier(Tokens in) {
        return in.at("ALL", "(") || in.at("ANY", "(") || in.at("SOME", "(");
    }

    private static Expression quantified(Tokens in, Position at, BinaryOperator operator, Expression left) {
        boolean all = in.next().is("ALL");
        Expression among = PrimaryParser.bracketed(in);
        if (!(among instanceof Expression.Subquery(var _, Query query))) {
            return new Expression.QuantifiedArray(at, operator, left, all, among);
        }
        return operator.precedence() == Precedence.COMPARISON
                ? new Expression.Quantified(at, operator, left, all, query)
                : new Expression.QuantifiedArray(at, operator, left, all, new Expression.ArrayQuery(among.at(), query));
    }

    private static Expression is(Tokens in, Expression left) {
        Token word = in.next();
        if (!word.is("IS")) {
            return new Expression.Is(word.at(), left, Expression.Truth.NULL, word.is("NOTNULL"));
        }
        boolean negated = in.accept("NOT");
        if (in.accept("DISTINCT")) {
            in.expect("FROM");
            BinaryOperator operator = negated ? BinaryOperator.IS_NOT_DISTINCT_FROM : BinaryOperator.IS_DISTINCT_FROM;
            return new Expression.Binary(word.at(), operator, left, operand(in, Precedence.IS.tighter()));
        }
        Expression.Truth truth = in.accept("UNKNOWN") ? Expression.Truth.NULL : in.oneOf(Expression.Truth.values());
        return new Expression.Is(word.at(), left, truth, negated);
    }

    private static Expression membership(Tokens in, Expression left) {
        Position at = in.position();
        boolean negated = in.accept("NOT");
        Token word = in.next();
        if (word.is("IN")) {
            return inList(in, at, left, negated);
        }
        if (word.is("SIMILAR")) {
            return similar(in, at, left, negated);
        }
        if (!word.is("BETWEEN") && atQuantifier(in)) {
            return quantified(in, at, BinaryOperator.valueOf((negated ? "NOT_" : "") + word.keyword()), left);
        }
        Expression right = operand(in, Precedence.OTHER);
        if (word.is("BETWEEN")) {
            in.expect("AND");
            return new Expression.Between(at, left, right, operand(in, Precedence.OTHER), negated);
        }
        Expression escape = in.accept("ESCAPE") ? operand(in, Precedence.OTHER) : null;
        return new Expression.Like(at, left, right, escape, word.is("ILIKE"), negated);
    }

    private static Expression similar(Tokens in, Position at, Expression left, boolean negated) {
        in.expect("TO");
        Expression pattern = operand(in, Precedence.OTHER);
        List<Expression> arguments =
                in.accept("ESCAPE") ? List.of(pattern, operand(in, Precedence.OTHER)) : List.of(pattern);
        return new Expression.Binary(
                at,
                negated ? BinaryOperator.NOT_MATCHES : BinaryOperator.MATCHES,
                left,
                new Expression.FunctionCall(at, "similar_to_escape", arguments));
    }

    private static Expression inList(Tokens in, Position at, Expression left, boolean negated) {
        if (in.peek().is(Kind.STRING) || in.peek().is(Kind.PARAMETER)) {
            return new Expression.InPeriod(at, left, PrimaryParser.primary(in), negated);
        }
        if (!in.at("(")) {
            throw in.expected("a list or a query in brackets, or a period such as '2026-09'");
        }
        return switch (PrimaryParser.bracketed(in)) {
            case Expression.Subquery subquery -> new Expression.InQuery(at, left, subquery.query(), negated);
            case Expression.Row row when !isOneRow(left, row) -> new Expression.InList(at, left, row.values(), negated);
            case Expression only -> new Expression.InList(at, left, List.of(only), negated);
        };
    }

    /** In {@code (a, b) IN ((1, 2))} the outer brackets hold one row, not the values 1 and 2. */
    private static boolean isOneRow(Expression left, Expression.Row right) {
        return left instanceof Expression.Row && !(right.values().getFirst() instanceof Expression.Row);
    }
}
