package io.kdb.sql.session;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.Statement;
import io.kdb.store.Store;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A session's BEGIN, COMMIT, ROLLBACK and savepoints, and the block that they leave open. */
final class TransactionControl {
    private static final String NONE_OPEN = "there is no transaction in progress";

    private final Store store;
    private volatile @Nullable TransactionBlock block;

    TransactionControl(Store store) {
        this.store = store;
    }

    @Nullable
    TransactionBlock block() {
        return block;
    }

    Reply begin(boolean readOnly) {
        if (block != null) {
            return new Reply.Message("transaction started", List.of("there is already a transaction in progress"));
        }
        block = new TransactionBlock(store, readOnly);
        return message("transaction started");
    }

    /** Whatever the outcome, the block is over. */
    Reply commit() {
        TransactionBlock open = block;
        if (open == null) {
            return new Reply.Message("nothing to commit", List.of(NONE_OPEN));
        }
        try {
            if (open.isFailed()) {
                return new Reply.Message(
                        "transaction rolled back", List.of("a statement in it had failed, so nothing was committed"));
            }
            open.commit();
            return message("transaction committed");
        } finally {
            end();
        }
    }

    Reply rollBack() {
        if (block == null) {
            return new Reply.Message("nothing to roll back", List.of(NONE_OPEN));
        }
        end();
        return message("transaction rolled back");
    }

    Reply savepoint(Name name) {
        require("SAVEPOINT").savepoint(name);
        return message("savepoint '" + name + "' set");
    }

    Reply rollBackTo(Name name) {
        require("ROLLBACK TO SAVEPOINT").rollBackTo(name);
        return message("rolled back to savepoint '" + name + "'");
    }

    Reply release(Name name) {
        require("RELEASE SAVEPOINT").release(name);
        return message("savepoint '" + name + "' released");
    }

    /** Readies the open block, if there is one, for a statement. */
    void admit(Statement statement) {
        TransactionBlock open = block;
        if (open != null) {
            open.admit(statement);
        }
    }

    /** Refuses what commits by itself. */
    void requireNone(String what) {
        if (block != null) {
            throw TransactionBlock.refusal(what);
        }
    }

    /** Notes that a statement failed. */
    void fail() {
        TransactionBlock open = block;
        if (open != null) {
            open.fail();
        }
    }

    /** Discards whatever has not been committed. */
    void end() {
        TransactionBlock open = block;
        block = null;
        if (open != null) {
            open.letGo();
        }
    }

    private TransactionBlock require(String statement) {
        TransactionBlock open = block;
        if (open == null) {
            throw new SqlException(
                    SqlState.NO_ACTIVE_SQL_TRANSACTION,
                    statement + " can only be used in a transaction; run BEGIN first");
        }
        return open;
    }

    private static Reply message(String text) {
        return new Reply.Message(text, List.of());
    }
}
