package io.kdb.sql.write;

import io.kdb.sql.constraint.ForeignKey;
import io.kdb.sql.constraint.TableConstraints;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.table.Table;

/** Makes sure that the rows which one statement writes have their parents under one foreign key. */
final class ParentCheck {
    private final Destination child;
    private final ForeignKey key;
    private final ProbeBuffer waiting;

    /** In a table that refers to itself, the keys whose rows may yet come. */
    private final BatchBuilder awaited;

    ParentCheck(Destination child, ForeignKey key) {
        this.child = child;
        this.key = key;
        waiting = new ProbeBuffer(child.typesOf(key.columns()));
        awaited = new BatchBuilder(child.typesOf(key.columns()));
    }

    /** Takes rows that have been written. */
    void add(Batch rows) {
        waiting.add(Rows.complete(Rows.columns(rows, key.columns())));
        if (waiting.isDue()) {
            check(key.refersTo(child.id(), child.id()));
        }
    }

    void finish() {
        waiting.add(awaited.build());
        if (!waiting.isEmpty()) {
            check(false);
        }
    }

    private void check(boolean mayAwait) {
        Table parent = key.parent(child.transaction().current(), child.current());
        KeyProbe probe =
                new KeyProbe(parent, TableConstraints.of(parent.schema()).key());
        Batch missing = probe.absent(waiting.take());
        waiting.noteScanned(probe.scanned());
        if (mayAwait) {
            awaited.append(missing);
        } else if (missing.size() > 0) {
            throw new SqlException(
                            SqlState.FOREIGN_KEY_VIOLATION,
                            "foreign key violation: " + child.describe(key.columns(), missing, 0) + " of table '"
                                    + child.schema().name() + "' is not in table '"
                                    + parent.schema().name() + "'")
                    .causedBy(new BrokenKeyException(key.columns(), missing, 0));
        }
    }
}
