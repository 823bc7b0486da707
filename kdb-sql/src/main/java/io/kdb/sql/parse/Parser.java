package io.kdb.sql.parse;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.SessionStatement;
import io.kdb.sql.syntax.Statement;
import io.kdb.sql.syntax.TypeName;
import java.util.function.Function;

/**
 * Reads the text of one statement, or of a part of one. Bad text gives a {@link SqlException} with its position.
 * Only {@link #parse} has limits; the other methods are for text that KDB has stored.
 */
public final class Parser {
    /** A statement, and the highest number among its bind parameters. */
    public record Parsed(Statement statement, int parameterCount) {}

    private Parser() {}

    /** The text may end with a semicolon. */
    public static Parsed parse(String sql, ParseLimits limits) {
        Tokens in = new Tokens(sql, limits);
        Statement statement = whole(in, Parser::anyStatement);
        return new Parsed(statement, in.parameterCount());
    }

    public static Statement statement(String sql) {
        return parse(sql, ParseLimits.NONE).statement();
    }

    public static Query query(String sql) {
        return whole(new Tokens(sql, ParseLimits.NONE), QueryParser::query);
    }

    public static Expression expression(String sql) {
        return whole(new Tokens(sql, ParseLimits.NONE), ExpressionParser::expression);
    }

    public static TypeName type(String sql) {
        return whole(new Tokens(sql, ParseLimits.NONE), TypeParser::type);
    }

    private static <T> T whole(Tokens in, Function<Tokens, T> rule) {
        T tree;
        try {
            tree = rule.apply(in);
        } catch (StackOverflowError _) {
            // The limit fits the launcher's stacks; a program that embeds KDB may have smaller ones.
            throw new SqlException(
                    SqlState.STATEMENT_TOO_COMPLEX,
                    "the statement is nested too deeply for this thread's stack; raise -Xss");
        }
        if (in.accept(";") && !in.peek().is(Token.Kind.END)) {
            throw in.error("only one statement can be given here");
        }
        if (!in.peek().is(Token.Kind.END)) {
            throw in.expected("the end of the statement");
        }
        return tree;
    }

    private static Statement anyStatement(Tokens in) {
        return switch (in.peek().keyword()) {
            case "CREATE", "ALTER", "DROP" -> UserParser.isNext(in) ? UserParser.statement(in) : definition(in);
            case "COPY" -> CopyParser.copy(in);
            case "TRUNCATE" -> TableParser.truncate(in);
            case "RENAME" -> TableParser.rename(in);
            case "REFRESH" -> ViewParser.refresh(in);
            case "SYSTEM" -> ViewParser.control(in);
            case "VERIFY" -> ViewParser.verify(in);
            case "BEGIN", "START", "COMMIT", "END", "ROLLBACK", "ABORT", "SAVEPOINT", "RELEASE" ->
                SessionParser.transaction(in);
            case "SET", "RESET" -> SessionParser.set(in);
            case "SHOW", "DESCRIBE" -> SessionParser.show(in);
            case "DISCARD", "DEALLOCATE" -> SessionParser.discard(in);
            case "DECLARE", "FETCH", "MOVE", "CLOSE" -> CursorParser.statement(in);
            case "UNLISTEN" -> {
                in.expect("UNLISTEN", "*");
                yield new SessionStatement.UnlistenAll();
            }
            case "CANCEL" -> {
                in.expect("CANCEL", "QUERY");
                yield new Statement.CancelQuery(ExpressionParser.expression(in));
            }
            case "EXPLAIN" -> explain(in);
            case "CHECKPOINT" -> {
                in.next();
                yield new Statement.Checkpoint();
            }
            default -> queryOrWrite(in, "a statement such as SELECT, INSERT, CREATE or SHOW");
        };
    }

    private static Statement queryOrWrite(Tokens in, String wanted) {
        return switch (in.peek().keyword()) {
            case "SELECT", "WITH", "VALUES", "(" -> QueryParser.query(in);
            case "INSERT" -> WriteParser.insert(in);
            case "UPDATE" -> WriteParser.update(in);
            case "DELETE" -> WriteParser.delete(in);
            default -> throw in.expected(wanted);
        };
    }

    private static Statement definition(Tokens in) {
        int scope = in.peek(1).is("LOCAL") || in.peek(1).is("GLOBAL") ? 2 : 1;
        if (in.peek(scope).is("TEMP") || in.peek(scope).is("TEMPORARY")) {
            throw in.unsupported(
                    "temporary tables and views are not supported; use WITH, or create a table and drop it");
        }
        if (in.at("CREATE", "INDEX") || in.at("CREATE", "UNIQUE")) {
            return TableParser.createIndex(in);
        }
        boolean table = in.peek(1).is("TABLE");
        return switch (in.next().keyword()) {
            case "CREATE" -> table ? TableParser.create(in) : ViewParser.create(in);
            case "ALTER" -> table ? TableParser.alter(in) : ViewParser.alter(in);
            default -> table ? TableParser.drop(in) : ViewParser.drop(in);
        };
    }

    /** Whether the option asks for ANALYZE. The others choose among details of PostgreSQL's plans, and change nothing. */
    private static boolean explainOption(Tokens in) {
        if (in.accept("FORMAT")) {
            if (!in.accept("TEXT")) {
                throw in.unsupported("EXPLAIN has only the format TEXT");
            }
            return false;
        }
        boolean analyze = in.acceptAny("ANALYZE", "ANALYSE");
        if (!analyze && !in.acceptAny("VERBOSE", "COSTS", "BUFFERS", "TIMING", "SUMMARY", "SETTINGS", "WAL")) {
            throw in.expected("an option such as ANALYZE");
        }
        boolean on = in.acceptAny("TRUE", "ON") || !in.acceptAny("FALSE", "OFF");
        return analyze && on;
    }

    private static Statement explain(Tokens in) {
        in.expect("EXPLAIN");
        boolean analyze = in.acceptAny("ANALYZE", "ANALYSE");
        in.accept("VERBOSE");
        if (in.at("(") && !in.peek(1).is("(") && !QueryParser.startsQuery(in.peek(1))) {
            analyze |= in.bracketed(() -> in.list(() -> explainOption(in))).contains(true);
        }
        if (in.at("CREATE", "MATERIALIZED") || in.at("CREATE", "OR", "REPLACE", "MATERIALIZED")) {
            if (analyze) {
                throw in.unsupported(
                        "EXPLAIN ANALYZE cannot create a view; use EXPLAIN, or EXPLAIN ANALYZE of its query");
            }
            return new Statement.Explain(false, definition(in));
        }
        return new Statement.Explain(
                analyze, queryOrWrite(in, "SELECT, INSERT, UPDATE, DELETE or CREATE MATERIALIZED VIEW"));
    }
}
