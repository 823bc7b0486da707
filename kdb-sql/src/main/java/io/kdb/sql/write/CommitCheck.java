package io.kdb.sql.write;

import io.kdb.sql.constraint.ForeignKey;
import io.kdb.sql.constraint.Reference;
import io.kdb.sql.constraint.TableConstraints;
import io.kdb.sql.constraint.Ttl;
import io.kdb.store.column.Batch;
import io.kdb.store.commit.Merge;
import io.kdb.store.commit.Transition;
import io.kdb.store.io.StoreException;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.function.Consumer;

/**
 * A statement checks keys against its own snapshot. These check them again at the commit, against what others have
 * committed since. They compare the very keys, so writers of different keys never conflict, and they read nothing of a
 * table that nobody else has written.
 */
public sealed interface CommitCheck extends Consumer<Merge> {
    /** Nobody has taken a key that this commit adds. */
    record KeysFree(int tableId) implements CommitCheck {
        @Override
        public void accept(Merge merge) {
            Table table = merge.kept().table(tableId);
            if (table == null || !merge.isChangedByOthers(table)) {
                return;
            }
            byKey(merge.added(table)).forEachPiece(keys -> {
                if (byKey(table).present(keys).size() > 0) {
                    throw Transition.conflict(table.definition(), "wrote the same key to");
                }
            });
        }
    }

    /** Nobody has removed a row that the rows of this commit refer to. */
    record ParentsRemain(int childId) implements CommitCheck {
        @Override
        public void accept(Merge merge) {
            Table child = merge.kept().table(childId);
            if (child == null) {
                return;
            }
            for (ForeignKey key : TableConstraints.of(child.schema()).foreignKeys()) {
                Table parent = key.parent(merge.kept(), child);
                if (merge.isChangedByOthers(parent)) {
                    new KeyProbe(merge.added(child), key.columns()).forEachPiece(keys -> {
                        if (absent(Rows.complete(keys), parent, merge).size() > 0) {
                            throw Transition.conflict(parent.definition(), "removed a referenced row from");
                        }
                    });
                }
            }
        }
    }

    /** Nobody has added a row that refers to one of the keys that this commit removes. */
    record NoOrphans(int parentId, Batch keys) implements CommitCheck {
        @Override
        public void accept(Merge merge) {
            Table parent = merge.kept().table(parentId);
            if (parent == null) {
                return;
            }
            for (Reference reference : Reference.to(parent, merge.kept())) {
                if (merge.isChangedByOthers(reference.child())) {
                    Batch referred =
                            new KeyProbe(reference.child(), reference.key().columns()).present(Rows.complete(keys));
                    if (absent(referred, parent, merge).size() > 0) {
                        throw newReference(reference.child());
                    }
                }
            }
        }
    }

    /** A table that had no children when its keys were removed, and so kept no list of them, still has no rows below it. */
    record StillChildless(int parentId) implements CommitCheck {
        @Override
        public void accept(Merge merge) {
            for (Reference reference : Reference.to(parentId, merge.kept())) {
                if (reference.child().rowCount() > 0) {
                    throw newReference(reference.child());
                }
            }
        }
    }

    /** Every foreign key still has a table that keeps its rows, once this commit has created or dropped one. */
    record ParentsExist() implements CommitCheck {
        @Override
        public void accept(Merge merge) {
            Snapshot tables = merge.kept();
            for (Table child : tables.tables()) {
                for (ForeignKey key : TableConstraints.of(child.schema()).foreignKeys()) {
                    Table parent = key.refersTo(child.id(), child.id()) ? child : tables.table(key.parentId());
                    if (parent == null || Ttl.of(parent.schema()) != null) {
                        throw Transition.conflict(child.definition(), "created, or changed the parent of,");
                    }
                }
            }
        }
    }

    private static KeyProbe byKey(Table table) {
        return new KeyProbe(table, TableConstraints.of(table.schema()).key());
    }

    /** The keys that a table will lack after the commit. */
    private static Batch absent(Batch keys, Table table, Merge merge) {
        Batch notKept = byKey(table).absent(keys);
        return notKept.size() == 0 ? notKept : byKey(merge.added(table)).absent(notKept);
    }

    private static StoreException newReference(Table child) {
        return Transition.conflict(child.definition(), "referred to a removed row from");
    }
}
