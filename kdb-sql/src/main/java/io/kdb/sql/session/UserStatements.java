package io.kdb.sql.session;

import io.kdb.sql.access.Account;
import io.kdb.sql.access.Accounts;
import io.kdb.sql.access.Identity;
import io.kdb.sql.access.Verifier;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.UserStatement;
import io.kdb.store.column.DataType;

/** CREATE, ALTER and DROP USER, and SHOW USERS. */
final class UserStatements {
    private UserStatements() {}

    static Reply run(UserStatement statement, Execution execution) {
        return execution.message("user '" + statement.user() + "' "
                + switch (statement) {
                    case UserStatement.CreateUser create -> create(create, execution);
                    case UserStatement.AlterUser alter -> alter(alter, execution);
                    case UserStatement.DropUser drop -> drop(drop, execution);
                });
    }

    static Listing list(Accounts accounts) {
        Listing listing = new Listing().column("name", DataType.STRING).column("role", DataType.STRING);
        accounts.all()
                .forEach(account -> listing.row(account.name(), account.role().toString()));
        return listing;
    }

    private static String create(UserStatement.CreateUser create, Execution execution) {
        Accounts accounts = execution.engine().accounts();
        if (!accounts.create(create.user().text(), create.role(), verifier(create.password(), execution))) {
            String taken = "user '" + create.user() + "' already exists";
            if (create.ifNotExists()) {
                execution.notice(taken);
                return "already exists";
            }
            throw new SqlException(SqlState.DUPLICATE_OBJECT, taken);
        }
        execution.session().keepRights();
        cancelStatementsOf(Identity.GUEST, execution);
        if (!accounts.hasAdmin()) {
            execution.notice("the ports now ask for a password, and no user is an admin; create one with ROLE admin");
        }
        return "created";
    }

    private static String alter(UserStatement.AlterUser alter, Execution execution) {
        Verifier verifier = alter.password() == null ? null : verifier(alter.password(), execution);
        if (!execution.engine().accounts().alter(alter.user().text(), alter.role(), verifier)) {
            throw missing(alter.user());
        }
        return "altered";
    }

    private static String drop(UserStatement.DropUser drop, Execution execution) {
        Account dropped = execution.engine().accounts().drop(drop.user().text());
        if (dropped == null) {
            if (drop.ifExists()) {
                return "does not exist";
            }
            throw missing(drop.user());
        }
        cancelStatementsOf(dropped.identity(), execution);
        return "dropped";
    }

    private static void cancelStatementsOf(Identity caller, Execution execution) {
        execution.engine().running().stream()
                .filter(other -> other.session().caller().equals(caller))
                .forEach(Execution::cancel);
    }

    private static Verifier verifier(Expression password, Execution execution) {
        if (execution.bind(binder -> binder.constant(password)) instanceof Literal(String text, var _)) {
            return Verifier.of(text);
        }
        throw new SqlException(SqlState.DATATYPE_MISMATCH, password.at(), "a password is a text that is not NULL");
    }

    private static SqlException missing(Name user) {
        return new SqlException(SqlState.UNDEFINED_OBJECT, "user '" + user + "' does not exist");
    }
}
