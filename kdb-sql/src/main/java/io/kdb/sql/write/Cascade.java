package io.kdb.sql.write;

import io.kdb.sql.constraint.Reference;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.syntax.TableStatement.OnDelete;
import io.kdb.store.Transaction;
import io.kdb.store.column.Batch;
import java.util.ArrayList;
import java.util.List;

/**
 * Follows the keys that a statement took from their tables to the rows that refer to them. All deletes come first, then
 * SET NULL, then RESTRICT, so the outcome does not depend on the order of the foreign keys.
 */
final class Cascade {
    /**
     * Keys that rows no longer have.
     *
     * @param deleted whether the rows are gone. If they only took other keys, no action applies, and nothing may be left
     *     that refers to the old ones.
     */
    record Vacated(Destination parent, Batch keys, boolean deleted) {}

    private final Transaction transaction;
    private final FunctionContext functions;
    private final Runnable checkCancelled;
    private final List<Vacated> vacated;

    Cascade(Transaction transaction, FunctionContext functions, Runnable checkCancelled, List<Vacated> first) {
        this.transaction = transaction;
        this.functions = functions;
        this.checkCancelled = checkCancelled;
        vacated = new ArrayList<>(first);
    }

    void run() {
        for (OnDelete action : List.of(OnDelete.CASCADE, OnDelete.SET_NULL, OnDelete.RESTRICT)) {
            // The list grows as it is walked.
            for (int i = 0; i < vacated.size(); i++) {
                Vacated each = vacated.get(i);
                for (Reference reference : Reference.to(each.parent().current(), transaction.current())) {
                    if (action == (each.deleted() ? reference.key().onDelete() : OnDelete.RESTRICT)) {
                        checkCancelled.run();
                        follow(each, reference, action);
                    }
                }
            }
        }
        vacated.forEach(each ->
                transaction.require(new CommitCheck.NoOrphans(each.parent().id(), each.keys())));
    }

    private void follow(Vacated from, Reference reference, OnDelete action) {
        TableWriter writer = new TableWriter(
                transaction, reference.child().id(), reference.child().schema(), functions, checkCancelled);
        Destination child = writer.destination();
        List<Integer> columns = reference.key().columns();
        KeyProbe children = new KeyProbe(child.current(), columns);
        KeySet keys = new KeySet(Rows.complete(from.keys()));
        switch (action) {
            case CASCADE ->
                children.find(keys, child.identityAnd(child.constraints().key()), (rows, _) -> writer.delete(rows));
            case SET_NULL ->
                children.find(keys, child.identityAnd(child.allColumns()), (rows, _) -> writer.setNull(rows, columns));
            case RESTRICT -> restrict(from, children.present(keys.keys()), child);
        }
        vacated.addAll(writer.finishTable());
    }

    private static void restrict(Vacated from, Batch referred, Destination child) {
        Destination parent = from.parent();
        List<Integer> key = parent.constraints().key();
        Batch lost = new KeyProbe(parent.current(), key).absent(referred);
        if (lost.size() > 0) {
            throw new SqlException(
                    SqlState.FOREIGN_KEY_VIOLATION,
                    "foreign key violation: table '" + child.schema().name() + "' still refers to "
                            + parent.describe(key, lost, 0) + " of table '"
                            + parent.schema().name() + "'");
        }
    }
}
