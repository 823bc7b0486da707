package io.kdb.sql.parse;

import io.kdb.sql.error.Position;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.FrameSpec;
import io.kdb.sql.syntax.FromItem;
import io.kdb.sql.syntax.FromItem.JoinType;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The sources of a SELECT and the joins between them. */
final class FromParser {
    private static final Set<String> JOIN_WORDS =
            Set.of("JOIN", "INNER", "LEFT", "RIGHT", "FULL", "CROSS", "NATURAL", "ASOF", "LT");

    private FromParser() {}

    static FromItem from(Tokens in) {
        int outer = in.nesting().begin();
        FromItem left = joins(in);
        while (in.at(",")) {
            Position at = in.next().at();
            in.nesting().wrap(at);
            left = new FromItem.Joined(at, JoinType.INNER, left, joins(in), new FromItem.Always());
        }
        in.nesting().end(outer);
        return left;
    }

    private static FromItem joins(Tokens in) {
        return joinsAfter(in, source(in));
    }

    private static boolean atJoin(Tokens in) {
        return JOIN_WORDS.contains(in.peek().keyword()) || in.at("WINDOW", "JOIN");
    }

    private static FromItem joinsAfter(Tokens in, FromItem first) {
        FromItem left = first;
        while (atJoin(in)) {
            in.nesting().wrap(in.position());
            left = switch (in.peek().keyword()) {
                case "ASOF", "LT" -> asofJoin(in, left);
                case "WINDOW" -> windowJoin(in, left);
                default -> join(in, left);
            };
        }
        return left;
    }

    private static FromItem join(Tokens in, FromItem left) {
        Position at = in.position();
        if (in.accept("CROSS")) {
            in.expect("JOIN");
            return new FromItem.Joined(at, JoinType.INNER, left, source(in), new FromItem.Always());
        }
        boolean natural = in.accept("NATURAL");
        JoinType type = in.at("JOIN") ? JoinType.INNER : in.oneOf(JoinType.values());
        if (type != JoinType.INNER) {
            in.accept("OUTER");
        }
        in.expect("JOIN");
        if (natural) {
            return new FromItem.Joined(at, type, left, source(in), new FromItem.Natural());
        }
        // In "a JOIN b JOIN c ON x ON y" the right side is a join itself.
        FromItem right = source(in);
        if (atJoin(in)) {
            int level = in.nesting().enter(in.position());
            right = joinsAfter(in, right);
            in.nesting().leave(level);
        }
        return new FromItem.Joined(at, type, left, right, match(in));
    }

    private static FromItem asofJoin(Tokens in, FromItem left) {
        Token word = in.next();
        in.accept("LEFT");
        in.expect("JOIN");
        FromItem right = source(in);
        FromItem.Match match = timeJoinMatch(in);
        Span tolerance = in.accept("TOLERANCE") ? SpanParser.span(in) : null;
        return new FromItem.AsofJoined(word.at(), word.is("LT"), left, right, match, tolerance);
    }

    private static FromItem windowJoin(Tokens in, FromItem left) {
        Position at = in.position();
        in.expect("WINDOW", "JOIN");
        FromItem right = source(in);
        FromItem.Match match = timeJoinMatch(in);
        if (!in.at("RANGE")) {
            throw in.expected("RANGE BETWEEN ... PRECEDING AND ... FOLLOWING");
        }
        FrameSpec frame = WindowParser.frame(in);
        boolean includePrevailing = !in.at("EXCLUDE");
        if (in.acceptAny("INCLUDE", "EXCLUDE")) {
            in.expect("PREVAILING");
        }
        return new FromItem.WindowJoined(at, left, right, match, frame, includePrevailing);
    }

    private static FromItem.Match match(Tokens in) {
        if (in.accept("USING")) {
            return new FromItem.Using(in.columnNames());
        }
        if (!in.accept("ON")) {
            throw in.expected("ON or USING");
        }
        return new FromItem.On(ExpressionParser.expression(in));
    }

    /** A time join needs no keys, and may give them as bare names: {@code ON (sym, venue)}. */
    private static FromItem.Match timeJoinMatch(Tokens in) {
        if (in.at("USING") || !in.at("ON")) {
            return in.at("USING") ? match(in) : new FromItem.Always();
        }
        in.next();
        Expression condition = ExpressionParser.expression(in);
        List<Name> names = new ArrayList<>();
        for (Expression key : condition instanceof Expression.Row row ? row.values() : List.of(condition)) {
            if (!(key instanceof Expression.ColumnName column) || column.qualifier() != null) {
                return new FromItem.On(condition);
            }
            names.add(new Name(column.at(), column.name()));
        }
        return new FromItem.SameNames(List.copyOf(names));
    }

    private static FromItem source(Tokens in) {
        Position at = in.position();
        if (in.at("(")) {
            return QueryParser.startsQuery(in.peek(1)) ? derived(in, at, QueryParser.subquery(in)) : bracketed(in);
        }
        if (in.at("LATERAL", "(")) {
            throw in.unsupported(
                    "LATERAL is not supported before a subquery; use a subquery in the select list, or ASOF JOIN");
        }
        if (in.at("LATERAL")
                && in.peek(1).isName()
                && (in.peek(2).is("(") || in.peek(2).is("."))) {
            in.next();
        }
        String schema = SchemaParser.optionalSchema(in);
        Name name = schema == null ? in.name("a table, a view or a subquery") : in.label("a table or a view");
        if (!in.accept("(")) {
            in.nesting().read(name.text(), name.at());
            return new FromItem.Named(schema, name, AliasParser.optionalAlias(in), samplePercent(in));
        }
        List<Expression> arguments = in.at(")") ? List.of() : ExpressionParser.expressions(in);
        in.expect(")");
        return new FromItem.FunctionSource(
                at,
                name.text().toLowerCase(Locale.ROOT),
                arguments,
                in.accept("WITH", "ORDINALITY"),
                AliasParser.optionalAlias(in));
    }

    private static @Nullable Expression samplePercent(Tokens in) {
        if (!in.accept("TABLESAMPLE")) {
            return null;
        }
        if (!in.acceptAny("SYSTEM", "BERNOULLI")) {
            throw in.expected("SYSTEM or BERNOULLI");
        }
        Expression percent = in.bracketed(() -> ExpressionParser.expression(in));
        if (in.at("REPEATABLE", "(")) {
            throw in.unsupported("REPEATABLE is not supported; each run of TABLESAMPLE takes other rows");
        }
        return percent;
    }

    /** Brackets around joins, or around a query that itself starts with a bracket. */
    private static FromItem bracketed(Tokens in) {
        Position at = in.next().at();
        int outer = in.nesting().enter(at);
        FromItem inner = joins(in);
        Query query = null;
        if (inner instanceof FromItem.Derived first && first.alias() == null && first.timeColumn() == null) {
            query = QueryParser.queryAfter(in, first.query());
        }
        in.expect(")");
        in.nesting().leave(outer);
        return query == null ? inner : derived(in, at, query);
    }

    private static FromItem derived(Tokens in, Position at, Query query) {
        Name timeColumn = timeColumn(in);
        FromItem.Alias alias = AliasParser.optionalAlias(in);
        return new FromItem.Derived(at, query, alias, timeColumn != null ? timeColumn : timeColumn(in));
    }

    private static @Nullable Name timeColumn(Tokens in) {
        return in.accept("TIMESTAMP") ? in.bracketed(in::columnName) : null;
    }
}
