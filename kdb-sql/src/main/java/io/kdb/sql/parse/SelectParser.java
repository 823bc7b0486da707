package io.kdb.sql.parse;

import io.kdb.sql.error.Position;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.FromItem;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.SampleBy;
import io.kdb.sql.syntax.Select;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One SELECT and its clauses. */
final class SelectParser {
    private SelectParser() {}

    static Select select(Tokens in) {
        Position at = in.next().at();
        boolean distinct = !in.accept("ALL") && in.accept("DISTINCT");
        List<Expression> distinctOn =
                distinct && in.accept("ON") ? in.bracketed(() -> ExpressionParser.expressions(in)) : List.of();
        List<Select.Item> items = in.list(() -> item(in));
        if (in.at("INTO")) {
            throw in.unsupported("SELECT INTO and temporary tables are not supported; use CREATE TABLE name AS SELECT");
        }
        FromItem from = in.accept("FROM") ? FromParser.from(in) : null;
        Expression where = condition(in, "WHERE");
        Select.LatestOn latestOn = in.at("LATEST") ? latestOn(in) : null;
        SampleBy sampleBy = in.at("SAMPLE") ? SampleByParser.sampleBy(in) : null;
        boolean groupByAll = in.accept("GROUP", "BY", "ALL");
        List<Expression> groupBy = !groupByAll && in.at("GROUP") ? groupBy(in) : List.of();
        Expression having = condition(in, "HAVING");
        Expression qualify = condition(in, "QUALIFY");
        List<Select.NamedWindow> windows = in.accept("WINDOW") ? in.list(() -> namedWindow(in)) : List.of();
        if (qualify == null) {
            qualify = condition(in, "QUALIFY");
        }
        if (where == null && in.at("WHERE")) {
            throw in.error("WHERE must come right after FROM, before LATEST ON, SAMPLE BY and GROUP BY");
        }
        return new Select(
                at,
                distinct,
                distinctOn,
                items,
                from,
                where,
                latestOn,
                sampleBy,
                groupBy,
                groupByAll,
                having,
                windows,
                qualify);
    }

    /** The condition after {@code word}, if that word is next. */
    static @Nullable Expression condition(Tokens in, String word) {
        return in.accept(word) ? ExpressionParser.expression(in) : null;
    }

    private static Select.Item item(Tokens in) {
        Position at = in.position();
        if (in.accept("*")) {
            return new Select.Star(at, null);
        }
        if (in.peek().isName()
                && in.peek(1).is(".")
                && in.peek(3).is(".")
                && (in.peek(4).is("*") || (in.peek(5).is(".") && in.peek(6).is("*")))) {
            SchemaParser.optionalSchema(in);
        }
        if (in.peek().isName() && in.peek(1).is(".") && in.peek(2).is("*")) {
            String qualifier = in.next().text();
            in.expect(".", "*");
            return new Select.Star(at, qualifier);
        }
        return new Select.Output(ExpressionParser.expression(in), AliasParser.optionalName(in));
    }

    private static List<Expression> groupBy(Tokens in) {
        in.expect("GROUP", "BY");
        if (in.at("ROLLUP", "(") || in.at("CUBE", "(") || in.at("GROUPING", "SETS")) {
            throw in.unsupported("ROLLUP, CUBE and GROUPING SETS are not supported; join the groupings with UNION ALL");
        }
        return ExpressionParser.expressions(in).stream()
                .flatMap(key -> key instanceof Expression.Row row ? row.values().stream() : Stream.of(key))
                .toList();
    }

    private static Select.LatestOn latestOn(Tokens in) {
        Position at = in.position();
        in.expect("LATEST", "ON");
        Expression.ColumnName time = PrimaryParser.column(in);
        in.expect("PARTITION", "BY");
        return new Select.LatestOn(at, time, ExpressionParser.expressions(in));
    }

    private static Select.NamedWindow namedWindow(Tokens in) {
        Name name = in.name("a window name");
        in.expect("AS");
        return new Select.NamedWindow(name, WindowParser.window(in));
    }
}
