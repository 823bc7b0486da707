package io.kdb.sql.session;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.SessionStatement;
import io.kdb.sql.syntax.Statement;
import io.kdb.sql.syntax.TableStatement;
import io.kdb.sql.syntax.ViewStatement;
import io.kdb.sql.syntax.WriteStatement;
import io.kdb.store.Store;
import io.kdb.store.Transaction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The statements from BEGIN to COMMIT or ROLLBACK. Its snapshot is taken by the first of them that needs one. It holds
 * that, and its files, until it has ended and the last of its results is closed.
 */
final class TransactionBlock {
    private record Mark(Name name, Transaction.Savepoint state) {}

    private final Store store;
    private final boolean readOnly;
    private final List<Mark> marks = new ArrayList<>();
    private @Nullable Transaction transaction;
    private volatile boolean failed;
    private int holders = 1;

    TransactionBlock(Store store, boolean readOnly) {
        this.store = store;
        this.readOnly = readOnly;
    }

    /** Refuses a statement that cannot run here. One that can will read what those before it wrote. */
    void admit(Statement statement) {
        if (statement instanceof SessionStatement.Commit
                || statement instanceof SessionStatement.Rollback
                || statement instanceof SessionStatement.RollbackTo) {
            return;
        }
        if (failed) {
            throw new SqlException(
                    SqlState.IN_FAILED_SQL_TRANSACTION,
                    "current transaction is aborted, commands ignored until end of transaction block; run ROLLBACK");
        }
        switch (statement) {
            case WriteStatement _,
                    TableStatement.CreateTable _,
                    TableStatement.CreateTableAs _,
                    TableStatement.DropTable _ -> requireWritable();
            case Statement.Explain explain
            when explain.analyze() && explain.target() instanceof WriteStatement -> requireWritable();
            case TableStatement.Truncate _ -> throw refusal("TRUNCATE");
            case TableStatement _ -> throw refusal("ALTER TABLE");
            case ViewStatement _ -> throw refusal("a statement that creates, alters, refreshes or drops a view");
            default -> {}
        }
        if (transaction != null) {
            transaction.step();
        }
    }

    static SqlException refusal(String what) {
        return new SqlException(
                SqlState.ACTIVE_SQL_TRANSACTION,
                what + " cannot run inside a transaction; end it with COMMIT or ROLLBACK first");
    }

    boolean hasSnapshot() {
        return transaction != null;
    }

    Transaction transaction() {
        if (transaction == null) {
            transaction = store.begin();
        }
        return transaction;
    }

    /** Gives up a snapshot that nothing has rested on yet. */
    void forgetSnapshot() {
        try (Transaction _ = transaction) {
            transaction = null;
        }
    }

    void fail() {
        failed = true;
    }

    boolean isFailed() {
        return failed;
    }

    void savepoint(Name name) {
        marks.add(new Mark(name, transaction().savepoint()));
    }

    /** The savepoint stays, and can be gone back to again. */
    void rollBackTo(Name name) {
        int index = indexOf(name);
        transaction().rollBackTo(marks.get(index).state());
        marks.subList(index + 1, marks.size()).clear();
        failed = false;
    }

    void release(Name name) {
        marks.subList(indexOf(name), marks.size()).clear();
    }

    void commit() {
        if (transaction != null) {
            transaction.commit();
        }
    }

    void hold() {
        holders++;
    }

    void letGo() {
        if (--holders == 0) {
            forgetSnapshot();
        }
    }

    private void requireWritable() {
        if (readOnly) {
            throw new SqlException(SqlState.READ_ONLY_SQL_TRANSACTION, "cannot write in a READ ONLY transaction");
        }
    }

    private int indexOf(Name name) {
        for (int i = marks.size() - 1; i >= 0; i--) {
            if (name.matches(marks.get(i).name().text())) {
                return i;
            }
        }
        throw new SqlException(
                SqlState.INVALID_SAVEPOINT_SPECIFICATION, name.at(), "savepoint '" + name + "' does not exist");
    }
}
