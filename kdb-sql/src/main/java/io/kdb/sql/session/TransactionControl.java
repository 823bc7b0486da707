package io.kdb.sql.session;

import io.kdb.sql.access.Identity;
import io.kdb.sql.access.Permissions;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.setting.SessionOptions;
import io.kdb.sql.setting.Setting;
import io.kdb.sql.syntax.CopyStatement;
import io.kdb.sql.syntax.Role;
import io.kdb.sql.syntax.SessionStatement;
import io.kdb.sql.syntax.Statement;
import io.kdb.sql.syntax.TableStatement;
import io.kdb.sql.syntax.UserStatement;
import io.kdb.sql.syntax.ViewStatement;
import io.kdb.sql.syntax.WriteStatement;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A session's open transaction: the one that BEGIN asked for, or the implicit one that joins the statements of a message.
 * An implicit one gives way, by committing what it has, to a statement that cannot run inside it.
 */
final class TransactionControl {
    private static final String NONE_OPEN = "there is no transaction in progress";

    private final Engine engine;
    private final Supplier<Identity> caller;
    private final SessionOptions options;
    private final Cursors cursors = new Cursors();
    private volatile @Nullable TransactionBlock block;
    private boolean joinsStatements;

    TransactionControl(Engine engine, Supplier<Identity> caller, SessionOptions options) {
        this.engine = engine;
        this.caller = caller;
        this.options = options;
    }

    @Nullable
    TransactionBlock block() {
        return block;
    }

    /**
     * The block that a statement works in. Until an implicit or a READ COMMITTED one has written, each query takes a
     * snapshot of its own.
     */
    @Nullable
    TransactionBlock joined() {
        TransactionBlock open = block;
        if (open == null || open.hasSnapshot() || open.needed() != Role.READER) {
            return open;
        }
        return open.isImplicit() || readsCommitted() ? null : open;
    }

    /** Whether the isolation level lets a query see what was committed after the transaction began. */
    boolean readsCommitted() {
        return options.get(Setting.TRANSACTION_ISOLATION).startsWith("read ");
    }

    Cursors cursors() {
        return cursors;
    }

    TransactionStatus status() {
        TransactionBlock open = block;
        if (open == null || open.isImplicit()) {
            return TransactionStatus.IDLE;
        }
        return open.isFailed() ? TransactionStatus.FAILED : TransactionStatus.OPEN;
    }

    /** Returns false if a BEGIN has come already. */
    boolean begin() {
        TransactionBlock open = block;
        if (open == null) {
            block = new TransactionBlock(engine.store(), options, false);
            return true;
        }
        boolean wasImplicit = open.isImplicit();
        open.makeExplicit();
        return wasImplicit;
    }

    void beginImplicit() {
        joinsStatements = true;
    }

    /** Commits the implicit block, or discards it if a statement has failed. One that BEGIN took over stays. */
    void endImplicit() {
        joinsStatements = false;
        if (block instanceof TransactionBlock open && open.isImplicit()) {
            commit();
        }
    }

    /** Whatever the outcome, the block is over. */
    Reply commit() {
        TransactionBlock open = block;
        if (open == null) {
            return new Reply.Message("COMMIT", "nothing to commit", 0, List.of(NONE_OPEN));
        }
        boolean committed = false;
        try {
            if (open.isFailed()) {
                return new Reply.Message(
                        "ROLLBACK",
                        "transaction rolled back",
                        0,
                        List.of("a statement in it had failed, so nothing was committed"));
            }
            if (open.isAppending()) {
                throw new SqlException(
                        SqlState.OBJECT_IN_USE, "an appender was still writing, so the transaction was rolled back");
            }
            engine.accounts().require(caller.get(), open.needed(), "this COMMIT");
            open.commit();
            committed = true;
            return new Reply.Message("COMMIT", "transaction committed", 0, List.of());
        } finally {
            end(committed);
        }
    }

    Reply rollBack() {
        if (block == null) {
            return new Reply.Message("ROLLBACK", "nothing to roll back", 0, List.of(NONE_OPEN));
        }
        end(false);
        return new Reply.Message("ROLLBACK", "transaction rolled back", 0, List.of());
    }

    /** The one gate for statements. Returns the notices that it has for the statement. */
    List<String> admit(Statement statement) {
        if (statement instanceof SessionStatement.Commit
                || statement instanceof SessionStatement.Rollback
                || (statement instanceof SessionStatement.RollbackTo
                        && !(block instanceof TransactionBlock open && open.isAppending()))) {
            return List.of();
        }
        Role role = Permissions.needed(statement, caller.get());
        authorize(role, Commands.of(statement), writes(statement));
        if (statement instanceof TableStatement.DropTable drop
                && drop.cascade()
                && status() == TransactionStatus.IDLE) {
            return giveWay("CASCADE may drop views");
        }
        String alone = runsAlone(statement);
        if (alone == null) {
            enter(writes(statement) ? role : Role.READER);
            return List.of();
        }
        if (status() != TransactionStatus.IDLE) {
            throw TransactionBlock.refusal(alone);
        }
        return giveWay(Commands.of(statement) + " cannot be part of a transaction");
    }

    /** The same gate for rows that come without a statement. */
    void admitRows(String what) {
        authorize(Role.WRITER, what, true);
        enter(Role.WRITER);
    }

    /** Refuses what the caller may not do, or not now. */
    void authorize(Role role, String what, boolean writes) {
        if (block instanceof TransactionBlock open) {
            open.requireSound();
        }
        engine.accounts().require(caller.get(), role, what);
        if (writes && options.isOn(Setting.TRANSACTION_READ_ONLY)) {
            throw new SqlException(SqlState.READ_ONLY_SQL_TRANSACTION, "cannot write in a READ ONLY transaction");
        }
    }

    /** Commits the implicit block early, and has a notice if it had written. */
    List<String> giveWay(String reason) {
        TransactionBlock open = block;
        if (open == null) {
            return List.of();
        }
        SessionOptions.State settings = options.state();
        commit();
        options.restore(settings);
        return open.needed() == Role.READER
                ? List.of()
                : List.of("the statements before this one were committed, because " + reason);
    }

    /** Refuses what commits by itself. */
    void requireNone(String what) {
        if (block != null) {
            throw TransactionBlock.refusal(what);
        }
    }

    /** Notes that a statement failed. */
    void fail() {
        if (block instanceof TransactionBlock open) {
            open.fail();
        }
    }

    /** Outside a block, what is set for the transaction lasts for one statement. */
    void statementEnded() {
        if (block == null) {
            options.endTransaction();
        }
    }

    /** Discards whatever has not been committed. */
    void end(boolean committed) {
        TransactionBlock open = block;
        block = null;
        if (open != null) {
            if (!committed) {
                open.restoreSettings();
            }
            options.endTransaction();
            cursors.transactionEnded(committed);
            open.letGo();
        }
    }

    TransactionBlock require(String statement) {
        TransactionBlock open = block;
        if (open == null || open.isImplicit()) {
            throw new SqlException(
                    SqlState.NO_ACTIVE_SQL_TRANSACTION,
                    statement + " can only be used in a transaction; run BEGIN first");
        }
        return open;
    }

    private void enter(Role role) {
        if (block == null && joinsStatements) {
            block = new TransactionBlock(engine.store(), options, true);
        }
        if (block instanceof TransactionBlock open) {
            open.step(role);
        }
    }

    private static boolean writes(Statement statement) {
        return switch (statement) {
            case ViewStatement.VerifyView _ -> false;
            case WriteStatement _, CopyStatement.In _, TableStatement _, ViewStatement _, UserStatement _ -> true;
            case Statement.Explain explain -> explain.analyze() && writes(explain.target());
            default -> false;
        };
    }

    /** What to call a statement that a rollback could not undo; otherwise {@code null}. */
    private static @Nullable String runsAlone(Statement statement) {
        return switch (statement) {
            case TableStatement.CreateTable _,
                    TableStatement.CreateTableAs _,
                    TableStatement.CreateIndex _,
                    TableStatement.DropTable _ -> null;
            case TableStatement.Truncate _ -> "TRUNCATE";
            case TableStatement _, UserStatement _, SessionStatement.DiscardAll _ -> Commands.of(statement);
            case ViewStatement.VerifyView _ -> "VERIFY";
            case ViewStatement _ -> "a statement that creates, alters, refreshes or drops a view";
            default -> null;
        };
    }
}
