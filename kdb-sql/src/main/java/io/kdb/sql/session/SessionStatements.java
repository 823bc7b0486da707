package io.kdb.sql.session;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.setting.Setting;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.SessionStatement;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The statements about a session's settings and its transaction. */
final class SessionStatements {
    private SessionStatements() {}

    static Reply run(SessionStatement statement, Execution execution) {
        TransactionControl control = execution.control();
        return switch (statement) {
            case SessionStatement.SetOption set -> set(set, execution);
            case SessionStatement.SetModes(SessionStatement.Modes modes, boolean forSession) -> {
                setModes(modes, forSession, execution);
                yield execution.message("transaction modes set");
            }
            case SessionStatement.ResetAll _ -> {
                execution.options().resetAll();
                yield execution.message("all settings reset");
            }
            case SessionStatement.DiscardAll _ -> {
                execution.options().resetAll();
                execution.session().namedStatements().clear();
                control.cursors().close(null);
                yield execution.message("settings and prepared statements discarded");
            }
            case SessionStatement.UnlistenAll _ -> execution.message("the session listens to nothing");
            case SessionStatement.Deallocate(Name name) -> deallocate(name, execution);
            case SessionStatement.Begin(SessionStatement.Modes modes) -> begin(modes, execution);
            case SessionStatement.Commit _ -> control.commit();
            case SessionStatement.Rollback _ -> control.rollBack();
            case SessionStatement.Savepoint(Name name) -> {
                control.require("SAVEPOINT").savepoint(name, control.cursors());
                yield execution.message("savepoint '" + name + "' set");
            }
            case SessionStatement.RollbackTo(Name name) -> {
                control.require("ROLLBACK TO SAVEPOINT").rollBackTo(name, control.cursors());
                yield execution.message("rolled back to savepoint '" + name + "'");
            }
            case SessionStatement.Release(Name name) -> {
                control.require("RELEASE SAVEPOINT").release(name);
                yield execution.message("savepoint '" + name + "' released");
            }
        };
    }

    static Setting setting(Name name) {
        try {
            return Setting.named(name.text());
        } catch (SqlException e) {
            throw e.at(name.at());
        }
    }

    private static Reply set(SessionStatement.SetOption set, Execution execution) {
        Setting setting = setting(set.name());
        change(setting, set.value(), set.local(), execution);
        return execution.message(set.name() + " set to " + execution.options().get(setting));
    }

    private static void change(Setting setting, @Nullable String value, boolean local, Execution execution) {
        execution.options().set(setting, value, local);
        if ((local || setting.isOfTransaction()) && execution.control().block() == null) {
            execution.notice("there is no transaction in progress, so this has no effect on " + setting);
        }
    }

    private static void setModes(SessionStatement.Modes modes, boolean forSession, Execution execution) {
        if (modes.isolation() != null) {
            change(
                    forSession ? Setting.DEFAULT_TRANSACTION_ISOLATION : Setting.TRANSACTION_ISOLATION,
                    modes.isolation(),
                    false,
                    execution);
        }
        if (modes.readOnly() != null) {
            change(
                    forSession ? Setting.DEFAULT_TRANSACTION_READ_ONLY : Setting.TRANSACTION_READ_ONLY,
                    modes.readOnly().toString(),
                    false,
                    execution);
        }
    }

    /** A BEGIN whose modes are refused opens nothing. */
    private static Reply begin(SessionStatement.Modes modes, Execution execution) {
        if (modes.isolation() != null) {
            execution.options().set(Setting.TRANSACTION_ISOLATION, modes.isolation(), true);
        }
        if (modes.readOnly() != null) {
            execution
                    .options()
                    .set(Setting.TRANSACTION_READ_ONLY, modes.readOnly().toString(), true);
        }
        if (!execution.control().begin()) {
            execution.notice("there is already a transaction in progress");
        }
        return execution.message("transaction started");
    }

    private static Reply deallocate(@Nullable Name name, Execution execution) {
        Set<String> names = execution.session().namedStatements();
        if (name == null) {
            names.clear();
            return execution.message("all prepared statements deallocated");
        }
        if (!names.remove(name.text()) && !names.removeIf(name::matches)) {
            throw new SqlException(
                    SqlState.INVALID_SQL_STATEMENT_NAME, name.at(), "prepared statement '" + name + "' does not exist");
        }
        return execution.message("prepared statement '" + name + "' deallocated");
    }
}
