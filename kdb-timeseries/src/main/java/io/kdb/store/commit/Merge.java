package io.kdb.store.commit;

import io.kdb.store.table.Catalog;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.List;

/**
 * A commit at the moment when it meets those that came in since its transaction began. The layer above looks at it to
 * keep what must hold between rows, such as a key. No other commit can happen meanwhile.
 */
public final class Merge {
    private final Catalog read;
    private final Catalog kept;
    private final List<Operation> operations;

    Merge(Catalog read, Catalog kept, List<Operation> operations) {
        this.read = read;
        this.kept = kept;
        this.operations = operations;
    }

    /** The newest state with all of this commit but the rows that it appends. */
    public Snapshot kept() {
        return new Snapshot(kept, () -> {});
    }

    /** The rows that this commit appends to a table of {@link #kept}, as a table. */
    public Table added(Table table) {
        RowPile rows = RowPile.empty(table.definition().layout());
        for (Operation operation : operations) {
            if (operation instanceof Operation.Write write && write.table().id() == table.id()) {
                rows = rows.plus(write.appended());
            }
        }
        return table.withContents(rows.contents());
    }

    /** Whether a table of {@link #kept} may have other rows than the transaction knew of. */
    public boolean isChangedByOthers(Table table) {
        Table known = read.table(table.id());
        return known == null || known.lastCommit() != table.lastCommit();
    }
}
