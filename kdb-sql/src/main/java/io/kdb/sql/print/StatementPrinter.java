package io.kdb.sql.print;

import io.kdb.sql.syntax.CopyStatement;
import io.kdb.sql.syntax.CursorStatement;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.SessionStatement;
import io.kdb.sql.syntax.ShowStatement;
import io.kdb.sql.syntax.Statement;
import io.kdb.sql.syntax.TableStatement;
import io.kdb.sql.syntax.UserStatement;
import io.kdb.sql.syntax.ViewStatement;
import io.kdb.sql.syntax.WriteStatement;
import java.util.List;
import java.util.Locale;

/** Statements that write rows, show something or concern the session. */
final class StatementPrinter {
    private StatementPrinter() {}

    static void statement(SqlText out, Statement statement) {
        switch (statement) {
            case Query query -> out.query(query);
            case WriteStatement write -> write(out, write);
            case CopyStatement copy -> CopyPrinter.copy(out, copy);
            case TableStatement table -> DefinitionPrinter.table(out, table);
            case ViewStatement view -> DefinitionPrinter.view(out, view);
            case SessionStatement session -> session(out, session);
            case ShowStatement show -> show(out.add("SHOW "), show);
            case Statement.Explain explain ->
                statement(out.add("EXPLAIN ").addIf(explain.analyze(), "ANALYZE "), explain.target());
            case UserStatement user -> user(out, user);
            case CursorStatement cursor -> cursor(out, cursor);
            case Statement.CancelQuery cancel -> out.expression("CANCEL QUERY ", cancel.id());
            case Statement.Checkpoint _ -> out.add("CHECKPOINT");
        }
    }

    private static void cursor(SqlText out, CursorStatement statement) {
        switch (statement) {
            case CursorStatement.Declare declare ->
                out.name("DECLARE ", declare.name())
                        .add(" CURSOR")
                        .addIf(declare.hold(), " WITH HOLD")
                        .add(" FOR ")
                        .query(declare.query());
            case CursorStatement.Fetch fetch ->
                out.add(fetch.shown() ? "FETCH " : "MOVE ")
                        .add(fetch.count() == Long.MAX_VALUE ? "ALL" : Long.toString(fetch.count()))
                        .name(" FROM ", fetch.name());
            case CursorStatement.Close close ->
                out.add("CLOSE").name(" ", close.name()).addIf(close.name() == null, " ALL");
        }
    }

    private static void write(SqlText out, WriteStatement statement) {
        switch (statement) {
            case WriteStatement.Insert insert -> {
                out.name("INSERT INTO ", insert.table())
                        .names(" ", insert.columns())
                        .add(" ")
                        .query(insert.source());
                if (insert.onConflict() != null) {
                    onConflict(out, insert.onConflict());
                }
            }
            case WriteStatement.Update update ->
                assignments(out.name("UPDATE ", update.table()).name(" AS ", update.alias()), update.assignments())
                        .expression(" WHERE ", update.where());
            case WriteStatement.Delete delete ->
                out.name("DELETE FROM ", delete.table())
                        .name(" AS ", delete.alias())
                        .expression(" WHERE ", delete.where());
        }
    }

    private static void onConflict(SqlText out, WriteStatement.OnConflict conflict) {
        out.add(" ON CONFLICT")
                .names(" ", conflict.key())
                .add(conflict.assignments().isEmpty() ? " DO NOTHING" : " DO UPDATE");
        assignments(out, conflict.assignments()).expression(" WHERE ", conflict.where());
    }

    private static SqlText assignments(SqlText out, List<WriteStatement.Assignment> assignments) {
        return out.list(
                " SET ",
                assignments,
                assignment -> out.name(assignment.column()).expression(" = ", assignment.value()));
    }

    private static void session(SqlText out, SessionStatement statement) {
        switch (statement) {
            case SessionStatement.Begin begin -> modes(out.add("BEGIN"), begin.modes());
            case SessionStatement.SetModes set ->
                modes(
                        out.add("SET ")
                                .addIf(set.forSession(), "SESSION CHARACTERISTICS AS ")
                                .add("TRANSACTION"),
                        set.modes());
            case SessionStatement.ResetAll _ -> out.add("RESET ALL");
            case SessionStatement.UnlistenAll _ -> out.add("UNLISTEN *");
            case SessionStatement.DiscardAll _ -> out.add("DISCARD ALL");
            case SessionStatement.Deallocate drop ->
                out.add("DEALLOCATE").name(" ", drop.name()).addIf(drop.name() == null, " ALL");
            case SessionStatement.Commit _ -> out.add("COMMIT");
            case SessionStatement.Rollback _ -> out.add("ROLLBACK");
            case SessionStatement.Savepoint savepoint -> out.name("SAVEPOINT ", savepoint.name());
            case SessionStatement.RollbackTo rollback -> out.name("ROLLBACK TO SAVEPOINT ", rollback.savepoint());
            case SessionStatement.Release release -> out.name("RELEASE SAVEPOINT ", release.savepoint());
            case SessionStatement.SetOption set ->
                option(out.add("SET ").addIf(set.local(), "LOCAL "), set.name())
                        .addIf(!set.name().matches(SessionStatement.TIME_ZONE), " =")
                        .string(" ", set.value())
                        .addIf(set.value() == null, " DEFAULT");
        }
    }

    private static void modes(SqlText out, SessionStatement.Modes modes) {
        if (modes.isolation() != null) {
            out.add(" ISOLATION LEVEL " + modes.isolation().toUpperCase(Locale.ROOT));
        }
        if (modes.readOnly() != null) {
            out.add(modes.readOnly() ? " READ ONLY" : " READ WRITE");
        }
    }

    private static void user(SqlText out, UserStatement statement) {
        switch (statement) {
            case UserStatement.CreateUser create ->
                out.add("CREATE USER ")
                        .addIf(create.ifNotExists(), "IF NOT EXISTS ")
                        .name(create.user())
                        .expression(" WITH PASSWORD ", create.password())
                        .word(" ROLE ", create.role());
            case UserStatement.AlterUser alter ->
                out.name("ALTER USER ", alter.user())
                        .expression(" WITH PASSWORD ", alter.password())
                        .word(" ROLE ", alter.role());
            case UserStatement.DropUser drop ->
                out.add("DROP USER ").addIf(drop.ifExists(), "IF EXISTS ").name(drop.user());
        }
    }

    private static void show(SqlText out, ShowStatement statement) {
        switch (statement) {
            case ShowStatement.ShowTables _ -> out.add("TABLES");
            case ShowStatement.ShowViews _ -> out.add("VIEWS");
            case ShowStatement.ShowUsers _ -> out.add("USERS");
            case ShowStatement.ShowOptions _ -> out.add("ALL");
            case ShowStatement.ShowColumns show -> out.name("COLUMNS FROM ", show.table());
            case ShowStatement.ShowPartitions show -> out.name("PARTITIONS FROM ", show.table());
            case ShowStatement.ShowCreate show -> out.name("CREATE TABLE ", show.name());
            case ShowStatement.ShowOption show -> option(out, show.name());
        }
    }

    private static SqlText option(SqlText out, Name name) {
        return name.matches(SessionStatement.TIME_ZONE) ? out.add("TIME ZONE") : out.name(name);
    }
}
