package io.kdb.sql.write;

import io.kdb.sql.budget.Allowance;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.DataType;
import java.util.List;

/**
 * Rows that wait to be looked up together. Where a look-up prunes well, as with ticks in time order, that is one batch.
 * Where it has to read much, more rows share the next one, which keeps a load in any order near linear in bounded memory.
 */
final class ProbeBuffer {
    private static final long MAX_BYTES =
            Math.min(64L << 20, Runtime.getRuntime().maxMemory() / 32);

    /** What the {@link KeySet} of a look-up adds. */
    private static final int INDEX_BYTES_PER_ROW = 28;

    private static final int SCANNED_PER_ROW = 2;

    private final List<DataType> types;
    private BatchBuilder rows;
    private long wantedRows = Batch.MAX_ROWS;

    ProbeBuffer(List<DataType> types) {
        this.types = types;
        rows = new BatchBuilder(types);
    }

    void add(Batch more) {
        rows.append(more);
        Allowance.current().hold(this, rows.bytes() + (long) INDEX_BYTES_PER_ROW * rows.size());
    }

    boolean isEmpty() {
        return rows.size() == 0;
    }

    boolean isFull() {
        return rows.bytes() >= MAX_BYTES;
    }

    boolean isDue() {
        return rows.size() >= wantedRows || isFull();
    }

    Batch take() {
        Batch taken = rows.build();
        Allowance.current().hold(this, 0);
        rows = new BatchBuilder(types);
        return taken;
    }

    /** Notes how many rows the last look-up read. */
    void noteScanned(long scanned) {
        wantedRows = Math.max(Batch.MAX_ROWS, scanned / SCANNED_PER_ROW);
    }
}
