package io.kdb.sql.parse;

import io.kdb.sql.error.Position;
import io.kdb.sql.parse.Token.Kind;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.SessionStatement;
import io.kdb.sql.syntax.ShowStatement;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Transactions, SET and SHOW. */
final class SessionParser {
    /** The settings that SQL has words of its own for. */
    private static final Map<String, String> PHRASES = Map.of(
            "TIME ZONE", SessionStatement.TIME_ZONE,
            "TRANSACTION ISOLATION LEVEL", SessionStatement.ISOLATION,
            "SESSION AUTHORIZATION", "session_authorization",
            "NAMES", "client_encoding",
            "SCHEMA", "search_path");

    private SessionParser() {}

    static SessionStatement transaction(Tokens in) {
        String word = in.next().keyword();
        if (word.equals("SAVEPOINT")) {
            return new SessionStatement.Savepoint(in.name("a savepoint name"));
        }
        if (word.equals("RELEASE")) {
            return new SessionStatement.Release(savepoint(in));
        }
        if (word.equals("START")) {
            in.expect("TRANSACTION");
        } else {
            in.acceptAny("TRANSACTION", "WORK");
        }
        return switch (word) {
            case "BEGIN", "START" -> new SessionStatement.Begin(modes(in));
            case "COMMIT", "END" -> new SessionStatement.Commit();
            default ->
                in.accept("TO") ? new SessionStatement.RollbackTo(savepoint(in)) : new SessionStatement.Rollback();
        };
    }

    private static Name savepoint(Tokens in) {
        if (in.peek(1).isName()) {
            in.accept("SAVEPOINT");
        }
        return in.name("a savepoint name");
    }

    private static SessionStatement.Modes modes(Tokens in) {
        String isolation = null;
        Boolean readOnly = null;
        while (true) {
            if (in.accept("READ", "ONLY")) {
                readOnly = true;
            } else if (in.accept("READ", "WRITE")) {
                readOnly = false;
            } else if (in.accept("ISOLATION", "LEVEL")) {
                isolation = isolationLevel(in);
            } else if (!in.accept("DEFERRABLE") && !in.accept("NOT", "DEFERRABLE")) {
                return new SessionStatement.Modes(isolation, readOnly);
            }
            in.accept(",");
        }
    }

    private static String isolationLevel(Tokens in) {
        for (String level : List.of("REPEATABLE READ", "READ COMMITTED", "READ UNCOMMITTED", "SERIALIZABLE")) {
            if (in.accept(level.split(" "))) {
                return level.toLowerCase(Locale.ROOT);
            }
        }
        throw in.expected("REPEATABLE READ or READ COMMITTED");
    }

    static SessionStatement set(Tokens in) {
        if (in.next().is("RESET")) {
            return in.accept("ALL")
                    ? new SessionStatement.ResetAll()
                    : new SessionStatement.SetOption(optionName(in), null, false);
        }
        boolean hasScope = in.peek(1).isName() && !in.peek(1).is("TO") && !in.at("SESSION", "AUTHORIZATION");
        boolean local = hasScope && !in.accept("SESSION") && in.accept("LOCAL");
        boolean forSession = in.accept("CHARACTERISTICS", "AS", "TRANSACTION");
        return forSession || in.accept("TRANSACTION") ? setModes(in, forSession) : setOption(in, local);
    }

    private static SessionStatement setModes(Tokens in, boolean forSession) {
        SessionStatement.Modes modes = modes(in);
        if (modes.isolation() == null && modes.readOnly() == null) {
            throw in.expected("ISOLATION LEVEL, READ ONLY or READ WRITE");
        }
        return new SessionStatement.SetModes(modes, forSession);
    }

    private static SessionStatement setOption(Tokens in, boolean local) {
        boolean timeZone = in.at("TIME", "ZONE");
        boolean isPhrase =
                timeZone || in.at("SESSION", "AUTHORIZATION") || in.at("NAMES") || in.at("SCHEMA") || in.at("ROLE");
        Name name = optionName(in);
        if (!in.acceptAny("=", "TO") && !isPhrase) {
            throw in.expected("'=' or TO");
        }
        boolean reset = in.accept("DEFAULT") || (timeZone && in.accept("LOCAL"));
        return new SessionStatement.SetOption(
                name, reset ? null : String.join(", ", in.list(() -> optionValue(in))), local);
    }

    private static Name optionName(Tokens in) {
        Position at = in.position();
        for (Map.Entry<String, String> phrase : PHRASES.entrySet()) {
            if (in.accept(phrase.getKey().split(" "))) {
                return new Name(at, phrase.getValue());
            }
        }
        return new Name(at, in.name("the name of a setting").text().toLowerCase(Locale.ROOT));
    }

    static SessionStatement discard(Tokens in) {
        if (in.next().is("DISCARD")) {
            in.expect("ALL");
            return new SessionStatement.DiscardAll();
        }
        in.accept("PREPARE");
        return new SessionStatement.Deallocate(in.accept("ALL") ? null : in.name("the name of a prepared statement"));
    }

    private static String optionValue(Tokens in) {
        String sign = in.peek(1).is(Kind.NUMBER) && (in.at("-") || in.at("+"))
                ? in.next().text()
                : "";
        return switch (in.peek().kind()) {
            case WORD, QUOTED_NAME, STRING, NUMBER, SPAN -> sign + in.next().text();
            case PARAMETER, SYMBOL, END -> throw in.expected("a value");
        };
    }

    static ShowStatement show(Tokens in) {
        if (in.next().is("DESCRIBE")) {
            return new ShowStatement.ShowColumns(TableParser.tableName(in));
        }
        if (in.accept("TABLES")) {
            return new ShowStatement.ShowTables();
        }
        if (in.accept("VIEWS")) {
            return new ShowStatement.ShowViews();
        }
        if (in.accept("USERS")) {
            return new ShowStatement.ShowUsers();
        }
        if (in.accept("ALL")) {
            return new ShowStatement.ShowOptions();
        }
        if (in.accept("COLUMNS")) {
            return new ShowStatement.ShowColumns(fromTable(in));
        }
        if (in.accept("PARTITIONS")) {
            return new ShowStatement.ShowPartitions(fromTable(in));
        }
        if (in.accept("CREATE")) {
            if (!in.acceptAny("TABLE", "VIEW") && !in.accept("MATERIALIZED", "VIEW")) {
                throw in.expected("TABLE, VIEW or MATERIALIZED VIEW");
            }
            return new ShowStatement.ShowCreate(SchemaParser.ownName(in, "a table or view name"));
        }
        if (!in.peek().isName()) {
            throw in.expected("TABLES, VIEWS, USERS, COLUMNS, PARTITIONS, CREATE TABLE or the name of a setting");
        }
        return new ShowStatement.ShowOption(optionName(in));
    }

    private static Name fromTable(Tokens in) {
        in.expect("FROM");
        return TableParser.tableName(in);
    }
}
