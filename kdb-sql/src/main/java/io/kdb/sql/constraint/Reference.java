package io.kdb.sql.constraint;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.List;

/** A foreign key as its parent sees it. */
public record Reference(Table child, ForeignKey key) {
    /** The foreign keys that refer to a table, its own among them. */
    public static List<Reference> to(Table parent, Snapshot snapshot) {
        return to(parent.id(), snapshot);
    }

    public static List<Reference> to(int parentId, Snapshot snapshot) {
        List<Reference> references = new ArrayList<>();
        for (Table child : snapshot.tables()) {
            for (ForeignKey key : TableConstraints.of(child.schema()).foreignKeys()) {
                if (key.refersTo(parentId, child.id())) {
                    references.add(new Reference(child, key));
                }
            }
        }
        return references;
    }

    /**
     * Refuses what would remove a parent's rows without a look at its children.
     *
     * @param action completes "table 't' cannot ...", as {@code be dropped} does
     */
    public static void requireNone(Table parent, Snapshot snapshot, String action) {
        for (Reference reference : to(parent, snapshot)) {
            if (reference.child().id() != parent.id()) {
                throw new SqlException(
                        SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                        "table '" + parent.schema().name() + "' cannot " + action + " while a foreign key of table '"
                                + reference.child().schema().name() + "' refers to it");
            }
        }
    }
}
