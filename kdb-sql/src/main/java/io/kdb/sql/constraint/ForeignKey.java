package io.kdb.sql.constraint;

import io.kdb.sql.error.StoredText;
import io.kdb.sql.syntax.TableStatement.OnDelete;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.List;

/**
 * Columns whose values, unless one of them is NULL, are the key of a row of a parent table.
 *
 * @param columns indexes into the child's schema, in the order of the parent's key
 * @param parentId a table's id, or {@link #SELF}
 */
public record ForeignKey(List<Integer> columns, int parentId, OnDelete onDelete) {
    /** Stands for the child itself, which has no id yet when its schema is made. */
    static final int SELF = -1;

    /** Whether this key of one table refers to another, or to the same. */
    public boolean refersTo(int tableId, int childId) {
        return (parentId == SELF ? childId : parentId) == tableId;
    }

    public Table parent(Snapshot snapshot, Table child) {
        Table parent = parentId == SELF ? child : snapshot.table(parentId);
        if (parent == null) {
            throw StoredText.damaged("a foreign key");
        }
        return parent;
    }
}
