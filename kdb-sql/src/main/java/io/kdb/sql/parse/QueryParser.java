package io.kdb.sql.parse;

import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.OrderItem;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.QueryBody;
import io.kdb.sql.syntax.QueryBody.SetOperator;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What surrounds a SELECT: WITH, set operators, VALUES, ORDER BY and LIMIT. */
final class QueryParser {
    private static final Set<String> FIRST_WORDS = Set.of("SELECT", "WITH", "VALUES");
    private static final Set<String> FOLLOWING_WORDS =
            Set.of("UNION", "INTERSECT", "EXCEPT", "ORDER", "LIMIT", "OFFSET", "FETCH");

    private QueryParser() {}

    static boolean startsQuery(Token token) {
        return FIRST_WORDS.contains(token.keyword());
    }

    /** Whether the bracketed query that was just read is the first part of a longer one. */
    static boolean continuesQuery(Tokens in) {
        return FOLLOWING_WORDS.contains(in.peek().keyword());
    }

    static Query query(Tokens in) {
        Position at = in.position();
        List<Query.NamedQuery> with = List.of();
        if (in.accept("WITH")) {
            if (in.at("RECURSIVE") && in.peek(1).isName()) {
                throw in.unsupported("WITH RECURSIVE is not supported");
            }
            with = in.list(() -> namedQuery(in));
        }
        return finish(in, at, with, unions(in, operand(in)));
    }

    /** The rest of a query whose first operand has been read. */
    static Query queryAfter(Tokens in, Query first) {
        return finish(in, first.at(), List.of(), unions(in, unwrapped(first)));
    }

    /** A query in brackets, one level down. */
    static Query subquery(Tokens in) {
        int outer = in.nesting().enter(in.position());
        in.expect("(");
        Query query = query(in);
        in.expect(")");
        in.nesting().leave(outer);
        return query;
    }

    private static Query.NamedQuery namedQuery(Tokens in) {
        Name name = in.name("a name for the query");
        List<Name> columns = in.optionalColumnNames();
        in.expect("AS");
        if (!in.accept("MATERIALIZED")) {
            in.accept("NOT", "MATERIALIZED");
        }
        int outer = in.nesting().begin();
        Query query = subquery(in);
        in.nesting().endEntry(name.text(), outer);
        return new Query.NamedQuery(name, columns, query);
    }

    private static QueryBody unions(Tokens in, QueryBody first) {
        QueryBody left = intersections(in, first);
        while (in.at("UNION") || in.at("EXCEPT")) {
            left = chain(in, left, () -> unionOperand(in));
        }
        return left;
    }

    private static QueryBody unionOperand(Tokens in) {
        int outer = in.nesting().begin();
        QueryBody operand = intersections(in, operand(in));
        in.nesting().end(outer);
        return operand;
    }

    private static QueryBody intersections(Tokens in, QueryBody first) {
        QueryBody left = first;
        while (in.at("INTERSECT")) {
            left = chain(in, left, () -> operand(in));
        }
        return left;
    }

    /** Takes operands for as long as the operator stays the same. */
    private static QueryBody chain(Tokens in, QueryBody first, Supplier<QueryBody> operand) {
        Position at = in.position();
        in.nesting().wrap(at);
        SetOperator operator = SetOperator.valueOf(in.peek().keyword());
        boolean all = in.peek(1).is("ALL");
        List<QueryBody> operands = new ArrayList<>(List.of(first));
        while (in.at(operator.name()) && in.peek(1).is("ALL") == all) {
            in.next();
            in.acceptAny("ALL", "DISTINCT");
            operands.add(operand.get());
        }
        return new QueryBody.Compound(at, operator, all, List.copyOf(operands));
    }

    private static QueryBody operand(Tokens in) {
        return switch (in.peek().keyword()) {
            case "SELECT" -> SelectParser.select(in);
            case "VALUES" -> values(in);
            case "(" -> unwrapped(subquery(in));
            default -> throw in.expected("SELECT or VALUES");
        };
    }

    private static QueryBody unwrapped(Query query) {
        return query.isBare() ? query.body() : query;
    }

    private static QueryBody values(Tokens in) {
        Position at = in.next().at();
        List<List<Expression>> rows = new ArrayList<>();
        do {
            Position rowAt = in.position();
            List<Expression> row = in.bracketed(() -> in.list(() -> ExpressionParser.valueOrDefault(in)));
            if (!rows.isEmpty() && row.size() != rows.getFirst().size()) {
                throw new SqlException(
                        SqlState.SYNTAX_ERROR,
                        rowAt,
                        "row %d has %d value(s), but the first row has %d"
                                .formatted(
                                        rows.size() + 1,
                                        row.size(),
                                        rows.getFirst().size()));
            }
            rows.add(row);
        } while (in.accept(","));
        return new QueryBody.Values(at, List.copyOf(rows));
    }

    private static Query finish(Tokens in, Position at, List<Query.NamedQuery> with, QueryBody body) {
        List<OrderItem> orderBy = WindowParser.optionalOrderBy(in);
        Expression offset = offset(in);
        Expression limit = limit(in);
        Query query = new Query(at, with, body, orderBy, limit, offset != null ? offset : offset(in));
        return Query.of(unwrapped(query));
    }

    private static @Nullable Expression offset(Tokens in) {
        if (!in.accept("OFFSET")) {
            return null;
        }
        Expression offset = ExpressionParser.expression(in);
        in.acceptAny("ROW", "ROWS");
        return offset;
    }

    private static @Nullable Expression limit(Tokens in) {
        if (in.accept("FETCH", "FIRST") || in.accept("FETCH", "NEXT")) {
            Expression count = in.at("ROW") || in.at("ROWS")
                    ? new Expression.NumberLiteral(in.position(), "1")
                    : ExpressionParser.expression(in);
            in.acceptAny("ROW", "ROWS");
            in.expect("ONLY");
            return count;
        }
        if (!in.accept("LIMIT") || in.accept("ALL")) {
            return null;
        }
        Expression count = ExpressionParser.expression(in);
        if (in.at(",")) {
            throw in.unsupported("LIMIT takes one number; write LIMIT count OFFSET start");
        }
        return count;
    }
}
