package io.kdb.sql.parse;

import io.kdb.sql.error.Position;
import io.kdb.sql.parse.Token.Kind;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.SessionStatement;
import io.kdb.sql.syntax.ShowStatement;
import java.util.Locale;

/** Transactions, SET and SHOW. */
final class SessionParser {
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
            case "BEGIN", "START" -> begin(in);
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

    private static SessionStatement begin(Tokens in) {
        boolean readOnly = false;
        while (true) {
            if (in.accept("READ", "ONLY")) {
                readOnly = true;
            } else if (in.accept("READ", "WRITE")) {
                readOnly = false;
            } else if (in.accept("ISOLATION", "LEVEL")) {
                isolationLevel(in);
            } else {
                return new SessionStatement.Begin(readOnly);
            }
            in.accept(",");
        }
    }

    /** Snapshot isolation is at least as strict as each level that is accepted. */
    private static void isolationLevel(Tokens in) {
        if (in.at("SERIALIZABLE")) {
            throw in.unsupported(
                    "SERIALIZABLE is not supported; transactions have snapshot isolation (REPEATABLE READ)");
        }
        if (!in.accept("REPEATABLE", "READ") && !in.accept("READ", "COMMITTED") && !in.accept("READ", "UNCOMMITTED")) {
            throw in.expected("REPEATABLE READ or READ COMMITTED");
        }
    }

    static SessionStatement set(Tokens in) {
        if (in.next().is("RESET")) {
            return new SessionStatement.SetOption(optionName(in), null);
        }
        if (in.peek(1).isName() && !in.peek(1).is("TO")) {
            in.accept("SESSION");
        }
        boolean timeZone = in.at("TIME", "ZONE");
        Name name = optionName(in);
        if (!in.acceptAny("=", "TO") && !timeZone) {
            throw in.expected("'=' or TO");
        }
        boolean reset = in.accept("DEFAULT") || (timeZone && in.accept("LOCAL"));
        return new SessionStatement.SetOption(name, reset ? null : String.join(", ", in.list(() -> optionValue(in))));
    }

    private static Name optionName(Tokens in) {
        Position at = in.position();
        return new Name(
                at,
                in.accept("TIME", "ZONE")
                        ? SessionStatement.TIME_ZONE
                        : in.name("the name of a setting").text().toLowerCase(Locale.ROOT));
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
            throw in.expected("TABLES, VIEWS, COLUMNS, PARTITIONS, CREATE TABLE or the name of a setting");
        }
        return new ShowStatement.ShowOption(optionName(in));
    }

    private static Name fromTable(Tokens in) {
        in.expect("FROM");
        return TableParser.tableName(in);
    }
}
