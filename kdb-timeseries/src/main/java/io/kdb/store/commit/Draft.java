package io.kdb.store.commit;

import io.kdb.store.table.Partition;
import io.kdb.store.table.Partitions;
import io.kdb.store.table.RowLayout;
import io.kdb.store.table.Table;
import java.util.function.Function;

/**
 * One table with the writes of an open transaction, in a form that can be read. Immutable, so a savepoint is a
 * reference to it. A row that the transaction adds and then deletes never reaches the commit.
 *
 * @param kept the table that the transaction began on, less the rows that it has deleted
 * @param removed the identities of those rows
 * @param added the transaction's own rows
 */
public record Draft(Table kept, RowPile removed, RowPile added) {
    public static Draft of(Table base) {
        RowLayout layout = base.definition().layout();
        return new Draft(base, RowPile.empty(layout.identities()), RowPile.empty(layout));
    }

    /** Deletes rows of this draft, then appends others. */
    public Draft after(RowSet deleted, RowSet appended, Function<RowLayout, RowStage> stages) {
        RowSet committed = deleted;
        RowPile own = added;
        if (!deleted.isEmpty() && !own.contents().all().isEmpty()) {
            RowStage others = stages.apply(removed.layout());
            own = new RowPile(
                    own.layout(),
                    Deletion.apply(addedRows(), deleted, others::add).contents());
            committed = others.finish(true);
        }
        return new Draft(Deletion.apply(kept, committed), removed.plus(committed), own.plus(appended));
    }

    /** The table as the transaction sees it. */
    public Table table() {
        Partitions contents = kept.contents();
        for (Partition own : added.contents().all()) {
            contents = contents.with(contents.at(own.start()).withUncommitted(own.parts()));
        }
        return kept.withContents(contents);
    }

    /** A table of the transaction's own rows alone. */
    public Table addedRows() {
        return kept.withContents(added.contents());
    }

    public boolean isEmpty() {
        return removed.contents().all().isEmpty() && added.contents().all().isEmpty();
    }

    public long heapBytes() {
        return removed.contents().tailBytes() + added.contents().tailBytes();
    }

    /** The same draft with nothing in memory. */
    public Draft spilled(Function<RowLayout, RowStage> stages) {
        return new Draft(
                kept,
                removed.spilled(() -> stages.apply(removed.layout())),
                added.spilled(() -> stages.apply(added.layout())));
    }

    public Operation.Write write() {
        return new Operation.Write(kept.definition(), removed.rows(), added.rows());
    }
}
