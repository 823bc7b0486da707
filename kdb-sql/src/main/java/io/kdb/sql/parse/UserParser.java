package io.kdb.sql.parse;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.Role;
import io.kdb.sql.syntax.UserStatement;
import java.util.Objects;

/** CREATE, ALTER and DROP USER. */
final class UserParser {
    private UserParser() {}

    static boolean isNext(Tokens in) {
        return in.at("CREATE", "USER") || in.at("ALTER", "USER") || in.at("DROP", "USER");
    }

    /** In a mistyped statement any word may be the password, so an error quotes none and gives the form instead. */
    static UserStatement statement(Tokens in) {
        String verb = in.next().keyword();
        in.expect("USER");
        try {
            UserStatement statement = switch (verb) {
                case "CREATE" -> create(in);
                case "ALTER" -> alter(in);
                default -> drop(in);
            };
            if (!in.at(";") && !in.peek().is(Token.Kind.END)) {
                throw in.expected("the end of the statement");
            }
            return statement;
        } catch (SqlException e) {
            throw new SqlException(SqlState.SYNTAX_ERROR, e.position().orElse(null), "expected " + form(verb));
        }
    }

    private static String form(String verb) {
        return switch (verb) {
            case "CREATE" -> "CREATE USER name WITH PASSWORD '...' [ROLE reader|writer|admin]";
            case "ALTER" -> "ALTER USER name [WITH PASSWORD '...'] [ROLE reader|writer|admin]";
            default -> "DROP USER [IF EXISTS] name";
        };
    }

    private static UserStatement create(Tokens in) {
        boolean ifNotExists = in.accept("IF", "NOT", "EXISTS");
        UserStatement.AlterUser given = alter(in);
        if (given.password() == null) {
            throw in.expected("PASSWORD");
        }
        return new UserStatement.CreateUser(
                given.user(), ifNotExists, given.password(), Objects.requireNonNullElse(given.role(), Role.READER));
    }

    private static UserStatement.AlterUser alter(Tokens in) {
        Name user = in.name("a user name");
        Expression password = null;
        Role role = null;
        do {
            in.acceptAny("WITH", "SET");
            if (in.accept("ROLE")) {
                role = in.once("ROLE", role, () -> in.oneOf(Role.values()));
            } else {
                in.expect("PASSWORD");
                password = in.once("PASSWORD", password, () -> password(in));
            }
        } while (in.peek().is(Token.Kind.WORD));
        return new UserStatement.AlterUser(user, password, role);
    }

    private static Expression password(Tokens in) {
        return in.peek().is(Token.Kind.PARAMETER) ? in.parameter() : in.string("a password");
    }

    private static UserStatement drop(Tokens in) {
        boolean ifExists = in.accept("IF", "EXISTS");
        return new UserStatement.DropUser(in.name("a user name"), ifExists);
    }
}
