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
            case SessionStatement.Begin(boolean readOnly) -> execution.control().begin(readOnly);
            case SessionStatement.Commit _ -> execution.control().commit();
            case SessionStatement.Rollback _ -> execution.control().rollBack();
            case SessionStatement.Savepoint(Name name) -> execution.control().savepoint(name);
            case SessionStatement.RollbackTo(Name name) -> execution.control().rollBackTo(name);
            case SessionStatement.Release(Name name) -> execution.control().release(name);
        };
    }
}
