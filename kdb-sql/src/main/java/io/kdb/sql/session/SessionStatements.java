package io.kdb.sql.session;

import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.SessionStatement;

/** The statements about a session's settings and its transaction. */
final class SessionStatements {
    private SessionStatements() {}

    static Reply run(SessionStatement statement, Execution execution) {
        return switch (statement) {
            case SessionStatement.SetOption(Name name, String value) -> {
                execution.options().set(name, value);
                yield execution.message(name + " set to " + execution.options().get(name));
            }
            case SessionStatement.Begin _,
                    SessionStatement.Commit _,
                    SessionStatement.Rollback _,
                    SessionStatement.Savepoint _,
                    SessionStatement.RollbackTo _,
                    SessionStatement.Release _ ->
                throw Failures.unsupported(null, "a transaction of several statements");
        };
    }
}
