package io.kdb.sql.parse;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.parse.Token.Kind;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Span;
import io.kdb.sql.syntax.TypeName;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spans of time: {@code 5m}, {@code 5 minutes}, and QuestDB's {@code '5' minute}. */
final class SpanParser {
    private static final Pattern COUNT_AND_UNIT = Pattern.compile("(\\d{1,18}) ?(\\p{Alpha}+)");

    private SpanParser() {}

    static boolean atSpan(Tokens in) {
        return in.peek().is(Kind.SPAN)
                || ((in.peek().is(Kind.NUMBER) || in.peek().is(Kind.STRING)) && isUnit(in.peek(1)));
    }

    static Span span(Tokens in) {
        if (!atSpan(in)) {
            throw in.expected("a span of time such as 5m or 30 DAYS");
        }
        Token first = in.next();
        String text = first.is(Kind.SPAN)
                ? first.text()
                : first.text() + " " + in.next().text();
        Matcher parts = COUNT_AND_UNIT.matcher(text);
        Span.Unit unit = parts.matches() ? unit(parts.group(2)) : null;
        if (unit == null) {
            throw new SqlException(
                    SqlState.SYNTAX_ERROR,
                    first.at(),
                    "'" + text
                            + "' is not a span of time: write a whole number and one of the units n, U, T, s, m, h, d, w, M, y");
        }
        return new Span(first.at(), Long.parseLong(parts.group(1)), unit);
    }

    static Expression interval(Tokens in) {
        Span span = span(in);
        return new Expression.TypedLiteral(span.at(), new TypeName(span.at(), "INTERVAL", List.of()), span.inWords());
    }

    /** The span after the word TTL, which is absent where rows are to be kept for ever. */
    static @Nullable Span ttl(Tokens in) {
        if (in.accept("NONE") || (!atSpan(in) && acceptZero(in))) {
            return null;
        }
        Span span = span(in);
        return span.count() == 0 ? null : span;
    }

    private static boolean acceptZero(Tokens in) {
        boolean zero = in.peek().is(Kind.NUMBER) && in.peek().text().equals("0");
        if (zero) {
            in.next();
        }
        return zero;
    }

    /** Whether the token is a unit written in full, singular or plural. */
    static boolean isUnitWord(Token token) {
        return isUnit(token) && token.text().length() > 2;
    }

    private static boolean isUnit(Token token) {
        return token.is(Kind.WORD) && unit(token.text()) != null;
    }

    private static Span.@Nullable Unit unit(String word) {
        for (Span.Unit unit : Span.Unit.values()) {
            if (word.equals(String.valueOf(unit.letter()))
                    || word.equalsIgnoreCase(unit.name())
                    || word.equalsIgnoreCase(unit.name() + "s")) {
                return unit;
            }
        }
        return switch (word) {
            case "ns" -> Span.Unit.NANOSECOND;
            case "us" -> Span.Unit.MICROSECOND;
            case "ms" -> Span.Unit.MILLISECOND;
            default -> null;
        };
    }
}
