package io.kdb.sql.session;

import io.kdb.sql.syntax.CopyStatement;
import io.kdb.sql.syntax.CursorStatement;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.SessionStatement;
import io.kdb.sql.syntax.ShowStatement;
import io.kdb.sql.syntax.Statement;
import io.kdb.sql.syntax.TableStatement;
import io.kdb.sql.syntax.UserStatement;
import io.kdb.sql.syntax.ViewStatement;
import io.kdb.sql.syntax.WriteStatement;

/** What PostgreSQL calls each kind of statement. Clients act on these words. */
final class Commands {
    private Commands() {}

    static String of(Statement statement) {
        return switch (statement) {
            case Query _ -> "SELECT";
            case WriteStatement.Insert _ -> "INSERT";
            case WriteStatement.Update _ -> "UPDATE";
            case WriteStatement.Delete _ -> "DELETE";
            case CopyStatement _ -> "COPY";
            case TableStatement.CreateTable _, TableStatement.CreateTableAs _ -> "CREATE TABLE";
            case TableStatement.CreateIndex _ -> "CREATE INDEX";
            case TableStatement.DropTable _ -> "DROP TABLE";
            case TableStatement.Truncate _ -> "TRUNCATE TABLE";
            case TableStatement _ -> "ALTER TABLE";
            case ViewStatement view -> of(view);
            case SessionStatement session -> of(session);
            case UserStatement.CreateUser _ -> "CREATE USER";
            case UserStatement.AlterUser _ -> "ALTER USER";
            case UserStatement.DropUser _ -> "DROP USER";
            case CursorStatement.Declare _ -> "DECLARE CURSOR";
            case CursorStatement.Fetch fetch -> fetch.shown() ? "FETCH" : "MOVE";
            case CursorStatement.Close close -> close.name() == null ? "CLOSE CURSOR ALL" : "CLOSE CURSOR";
            case ShowStatement _ -> "SHOW";
            case Statement.Explain _ -> "EXPLAIN";
            case Statement.CancelQuery _ -> "CANCEL QUERY";
            case Statement.Checkpoint _ -> "CHECKPOINT";
        };
    }

    private static String of(ViewStatement statement) {
        return switch (statement) {
            case ViewStatement.CreateView _ -> "CREATE VIEW";
            case ViewStatement.AlterView _ -> "ALTER VIEW";
            case ViewStatement.CreateMaterializedView _, ViewStatement.ReplaceMaterializedView _ ->
                "CREATE MATERIALIZED VIEW";
            case ViewStatement.VerifyView _ -> "VERIFY MATERIALIZED VIEW";
            case ViewStatement.SetViewTtl _, ViewStatement.ModifyRefresh _ -> "ALTER MATERIALIZED VIEW";
            case ViewStatement.RefreshView refresh ->
                refresh.materialized() ? "REFRESH MATERIALIZED VIEW" : "REFRESH VIEW";
            case ViewStatement.ControlView control -> "SYSTEM " + control.action() + " VIEW";
            case ViewStatement.DropView drop -> drop.materialized() ? "DROP MATERIALIZED VIEW" : "DROP VIEW";
        };
    }

    private static String of(SessionStatement statement) {
        return switch (statement) {
            case SessionStatement.Begin _ -> "BEGIN";
            case SessionStatement.Commit _ -> "COMMIT";
            case SessionStatement.Rollback _, SessionStatement.RollbackTo _ -> "ROLLBACK";
            case SessionStatement.Savepoint _ -> "SAVEPOINT";
            case SessionStatement.Release _ -> "RELEASE";
            case SessionStatement.SetOption set -> set.value() == null ? "RESET" : "SET";
            case SessionStatement.SetModes _ -> "SET";
            case SessionStatement.ResetAll _ -> "RESET";
            case SessionStatement.UnlistenAll _ -> "UNLISTEN";
            case SessionStatement.DiscardAll _ -> "DISCARD ALL";
            case SessionStatement.Deallocate drop -> drop.name() == null ? "DEALLOCATE ALL" : "DEALLOCATE";
        };
    }
}
