package io.kdb.store;

import io.kdb.store.column.Batch;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.DataType;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.commit.Operation;
import io.kdb.store.commit.RowIntake;
import io.kdb.store.commit.RowStage;
import io.kdb.store.table.RowLayout;
import io.kdb.store.table.TableDefinition;

/** The rows that one transaction deletes from one table, and those that it appends. */
final class TableWrites {
    private final TableDefinition table;
    private final RowIntake rowIntake;
    private final RowIntake identityIntake;
    private final RowStage appended;
    private final RowStage deleted;
    private final VectorBuffer arrivalBuffer = new VectorBuffer();

    TableWrites(Store store, TableDefinition table) {
        this.table = table;
        RowLayout layout = table.layout();
        RowLayout identities = layout.identities();
        rowIntake = new RowIntake(layout);
        identityIntake = new RowIntake(identities);
        appended = store.newStage(layout, !table.isDerived());
        deleted = store.newStage(identities, !table.isDerived());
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
        appended.add(rowIntake.convert(rows, new LongVector(arrivals)));
    }

    /** Adds rows of the schema's columns and then the arrival number. */
    void replace(Batch rows) {
        appended.add(rowIntake.convert(rows, rows.column(rows.columns().length - 1)));
    }

    /** Adds identities: the clock value, the key and the arrival number. */
    void delete(Batch identities) {
        Vector keys = table.layout().isKeyed() ? identities.column(1) : new ConstantVector(DataType.LONG, 0L);
        Batch timesAndKeys = new Batch(identities.size(), new Vector[] {identities.column(0), keys});
        deleted.add(identityIntake.convert(timesAndKeys, identities.column(2)));
    }

    long heapBytes() {
        return appended.heapBytes() + deleted.heapBytes();
    }

    /** Frees at least a quarter of the memory. */
    void spill() {
        appended.spill(appended.heapBytes() / 4 * 3);
        deleted.spill(deleted.heapBytes() / 4 * 3);
    }

    Operation.Write finish(boolean fitInLog) {
        return new Operation.Write(table, deleted.finish(fitInLog), appended.finish(fitInLog));
    }

    void discard() {
        appended.discard();
        deleted.discard();
    }
}
