package io.kdb.sql.parse;

import io.kdb.sql.error.Position;
import io.kdb.sql.parse.Token.Kind;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.TypeName;
import io.kdb.sql.syntax.Words;
import java.util.List;
import java.util.Locale;

/** Names of types, and literals that start with one. */
final class TypeParser {
    private TypeParser() {}

    static TypeName type(Tokens in) {
        Position at = in.position();
        SchemaParser.optionalSchema(in);
        String name = name(in);
        List<Integer> arguments =
                in.at("(") ? in.bracketed(() -> in.list(() -> in.integer("a whole number"))) : List.of();
        if (name.equals("TIMESTAMP") && (in.accept("WITH", "TIME") || in.accept("WITHOUT", "TIME"))) {
            in.expect("ZONE");
        }
        boolean array = in.accept("[", "]") || in.accept("ARRAY");
        if (in.at("[")) {
            throw in.unsupported("an array has one dimension and no fixed size; write its type like INT[]");
        }
        return new TypeName(at, array ? name + "[]" : name, arguments);
    }

    private static String name(Tokens in) {
        if (in.accept("DOUBLE", "PRECISION")) {
            return "DOUBLE";
        }
        if (in.accept("CHARACTER", "VARYING") || in.accept("CHAR", "VARYING")) {
            return "VARCHAR";
        }
        if (!in.peek().isName() || !Words.isPlainName(in.peek().text())) {
            throw in.expected("a type");
        }
        return in.next().text().toUpperCase(Locale.ROOT);
    }

    static boolean atLiteral(Tokens in) {
        return (in.peek().isName() && in.peek(1).is(Kind.STRING))
                || (in.at("INTERVAL")
                        && (in.peek(1).is(Kind.NUMBER) || in.peek(1).is(Kind.SPAN)))
                || in.at("TIMESTAMP", "WITH", "TIME")
                || in.at("TIMESTAMP", "WITHOUT", "TIME")
                || in.at("DOUBLE", "PRECISION");
    }

    /** {@code DATE '2026-09-10'}, {@code INTERVAL '1 day'}, {@code INTERVAL '1' DAY} or {@code INTERVAL 1 DAY}. */
    static Expression literal(Tokens in) {
        TypeName type = type(in);
        boolean interval = type.name().equals("INTERVAL");
        if (interval && !in.peek().is(Kind.STRING)) {
            return new Expression.TypedLiteral(
                    type.at(), type, SpanParser.span(in).inWords());
        }
        String text = in.string("a value").value();
        if (interval && SpanParser.isUnitWord(in.peek())) {
            text += " " + in.next().text().toLowerCase(Locale.ROOT);
        }
        return new Expression.TypedLiteral(type.at(), type, text);
    }
}
