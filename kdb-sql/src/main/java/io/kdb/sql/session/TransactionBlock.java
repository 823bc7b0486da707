package io.kdb.sql.session;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.setting.SessionOptions;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.Role;
import io.kdb.store.Store;
import io.kdb.store.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The statements from BEGIN to COMMIT or ROLLBACK. Its snapshot is taken by the first of them that needs one. It holds
 * that, and its files, until it has ended and the last of its results is closed.
 */
final class TransactionBlock {
    /** A savepoint takes no snapshot, so one from before the snapshot has no state. */
    private record Mark(
            Name name, Transaction.@Nullable Savepoint state, SessionOptions.State settings, long cursorsDeclared) {}

    private final Store store;
    private final SessionOptions options;
    private final SessionOptions.State settingsBefore;
    private final List<Mark> marks = new ArrayList<>();
    private @Nullable Transaction transaction;
    private Transaction.@Nullable Savepoint start;
    private volatile boolean failed;
    private int holders = 1;
    private volatile boolean implicit;
    private boolean appending;
    private Role needed = Role.READER;

    /** @param implicit whether it only joins the statements of one message, and no BEGIN has asked for it */
    TransactionBlock(Store store, SessionOptions options, boolean implicit) {
        this.store = store;
        this.options = options;
        this.implicit = implicit;
        settingsBefore = options.state();
    }

    boolean isImplicit() {
        return implicit;
    }

    void makeExplicit() {
        implicit = false;
    }

    /** Refuses a statement after a failure. One that can run will read what those before it wrote. */
    void step(Role role) {
        requireSound();
        if (appending) {
            throw new SqlException(
                    SqlState.OBJECT_IN_USE, "an appender is writing in this transaction; commit or close it first");
        }
        needed = needed.includes(role) ? needed : role;
        showWrites();
    }

    void requireSound() {
        if (failed) {
            throw new SqlException(
                    SqlState.IN_FAILED_SQL_TRANSACTION,
                    "current transaction is aborted, commands ignored until end of transaction block; run ROLLBACK");
        }
    }

    /** The role that its writes need, which the caller must still have at the commit. */
    Role needed() {
        return needed;
    }

    /** While an appender has rows here whose keys are not checked yet, nothing else can run. */
    void setAppending(boolean on) {
        appending = on;
    }

    boolean isAppending() {
        return appending;
    }

    /** Makes the writes so far a part of the snapshot. */
    void showWrites() {
        if (transaction != null && !failed && !appending) {
            transaction.step();
        }
    }

    void restoreSettings() {
        options.restore(settingsBefore);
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
            start = transaction.savepoint();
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

    void savepoint(Name name, Cursors cursors) {
        marks.add(new Mark(
                name, transaction == null ? null : transaction.savepoint(), options.state(), cursors.declared()));
    }

    /** The savepoint stays, and can be gone back to again. */
    void rollBackTo(Name name, Cursors cursors) {
        int index = indexOf(name);
        Mark mark = marks.get(index);
        cursors.closeAfter(mark.cursorsDeclared());
        if (transaction != null) {
            transaction.rollBackTo(Objects.requireNonNullElse(mark.state(), start));
        }
        options.restore(mark.settings());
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
