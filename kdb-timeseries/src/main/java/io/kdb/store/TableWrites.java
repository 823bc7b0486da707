package io.kdb.store;

import io.kdb.store.column.Batch;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.DataType;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.commit.Draft;
import io.kdb.store.commit.Operation;
import io.kdb.store.commit.RowIntake;
import io.kdb.store.commit.RowStage;
import io.kdb.store.table.RowLayout;
import io.kdb.store.table.Table;
import io.kdb.store.table.TableDefinition;
import java.util.ArrayList;
import java.util.List;

/**
 * The rows that one transaction deletes from one table, and those that it appends. They collect in two stages, and move
 * into a {@link Draft} only when somebody wants to read them, which a plain load never does.
 */
final class TableWrites {
    private static final int SEGMENT_SHARE = 8;

    private final Store store;
    private final TableDefinition table;
    private final Draft blank;
    private final RowIntake rowIntake;
    private final RowIntake identityIntake;
    private final VectorBuffer arrivalBuffer = new VectorBuffer();

    /** Earlier stages, whose files stay to the end because a savepoint or a reader may have them. */
    private final List<RowStage> retired = new ArrayList<>();

    private RowStage appended;
    private RowStage deleted;
    private Draft draft;
    private boolean staged;

    TableWrites(Store store, Table base) {
        this.store = store;
        table = base.definition();
        RowLayout layout = table.layout();
        rowIntake = new RowIntake(layout, store.tableLimits());
        identityIntake = new RowIntake(layout.identities(), store.tableLimits());
        appended = store.newStage(layout);
        deleted = store.newStage(layout.identities());
        blank = Draft.of(base);
        draft = blank;
    }

    void check(Batch rows) {
        rowIntake.check(rows);
    }

    /** Adds rows of the schema's columns, under new arrival numbers. */
    void append(Batch rows) {
        long first = table.reserveArrivals(rows.size());
        long[] arrivals = arrivalBuffer.longs(rows.size());
        for (int row = 0; row < rows.size(); row++) {
            arrivals[row] = first + row;
        }
        staged = true;
        appended.add(rowIntake.convert(rows, new LongVector(arrivals)));
    }

    /** Adds rows of the schema's columns and then the arrival number. */
    void replace(Batch rows) {
        staged = true;
        appended.add(rowIntake.convert(rows, rows.column(rows.columns().length - 1)));
    }

    /** Adds identities: the clock value, the key and the arrival number. */
    void delete(Batch identities) {
        Vector keys = table.layout().isKeyed() ? identities.column(1) : new ConstantVector(DataType.LONG, 0L);
        Batch timesAndKeys = new Batch(identities.size(), new Vector[] {identities.column(0), keys});
        staged = true;
        deleted.add(identityIntake.convert(timesAndKeys, identities.column(2)));
    }

    /** All the writes so far. Later deletes may name its rows. */
    Draft draft() {
        if (staged) {
            reset(draft.after(deleted.finish(true), appended.finish(true), this::retiredStage));
        }
        return draft;
    }

    /** The draft from before the first write. */
    Draft blank() {
        return blank;
    }

    /** Goes back to an earlier draft, or on to one that holds what the stages do. */
    void reset(Draft next) {
        retired.add(appended);
        retired.add(deleted);
        retired.forEach(RowStage::clear);
        retired.removeIf(stage -> !stage.hasSpilled());
        appended = store.newStage(next.added().layout());
        deleted = store.newStage(next.removed().layout());
        draft = next;
        staged = false;
    }

    long heapBytes() {
        return appended.heapBytes() + deleted.heapBytes() + draft.heapBytes();
    }

    /** Frees at least a quarter of the memory. */
    void spill() {
        appended.spill(appended.heapBytes() / 4 * 3);
        deleted.spill(deleted.heapBytes() / 4 * 3);
        draft = draft.spilled(this::retiredStage);
    }

    /** During an outage a derived table keeps its rows in memory, so that it still follows its sources. */
    Operation.Write finish(boolean isSmall) {
        boolean fitInLog = isSmall || (table.isDerived() && store.outage() != null);
        if (draft.isEmpty()) {
            return new Operation.Write(table, deleted.finish(fitInLog), appended.finish(fitInLog && !fillsSegments()));
        }
        return (fitInLog ? draft() : draft().spilled(this::retiredStage)).write();
    }

    /** Rows that make good segments as they are cost less to write as such than to log, hold in a tail and seal. */
    private boolean fillsSegments() {
        return !table.isDerived()
                && appended.heapBytesPerPartition() > store.options().commitBytes() / SEGMENT_SHARE;
    }

    void discard() {
        appended.discard();
        deleted.discard();
        retired.forEach(RowStage::discard);
    }

    private RowStage retiredStage(RowLayout layout) {
        retired.add(store.newStage(layout));
        return retired.getLast();
    }
}
