package io.kdb.sql.access;

import io.kdb.sql.syntax.CopyStatement;
import io.kdb.sql.syntax.CursorStatement;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.Role;
import io.kdb.sql.syntax.SessionStatement;
import io.kdb.sql.syntax.ShowStatement;
import io.kdb.sql.syntax.Statement;
import io.kdb.sql.syntax.TableStatement;
import io.kdb.sql.syntax.UserStatement;
import io.kdb.sql.syntax.ViewStatement;
import io.kdb.sql.syntax.WriteStatement;

/** The role that each statement needs. A new family of statements does not compile until it is listed here. */
public final class Permissions {
    private Permissions() {}

    /** A user may change their own password. Whose query may be cancelled is known only when CANCEL QUERY runs. */
    public static Role needed(Statement statement, Identity caller) {
        return switch (statement) {
            case ShowStatement.ShowUsers _ -> Role.ADMIN;
            case UserStatement.AlterUser alter
            when alter.role() == null && Accounts.key(alter.user().text()).equals(Accounts.key(caller.name())) ->
                Role.READER;
            case Query _, ShowStatement _, SessionStatement _, CursorStatement _, Statement.CancelQuery _ ->
                Role.READER;
            case Statement.Explain explain -> needed(explain.target(), caller);
            case WriteStatement _, CopyStatement.In _ -> Role.WRITER;
            case CopyStatement.TableOut _, CopyStatement.QueryOut _ -> Role.READER;
            case TableStatement _, ViewStatement _, UserStatement _, Statement.Checkpoint _ -> Role.ADMIN;
        };
    }
}
