package io.kdb.sql.view.refresh;

import io.kdb.sql.view.region.Region;
import io.kdb.store.Transaction;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.agrona.collections.IntArrayList;

/** Turns stored rows of a view into newly computed ones, with as few writes as it can. */
final class ViewWriter {
    private final Transaction transaction;
    private final Table view;
    private final List<Integer> identity;
    private final boolean keepsArrivals;
    private final Set<Long> partitions = new HashSet<>();
    private long rows;
    private long written;

    /**
     * @param identity the columns that tell which row a new row replaces
     * @param keepsArrivals whether a computed row has, after its columns, the arrival number to store it under
     */
    ViewWriter(Transaction transaction, Table view, List<Integer> identity, boolean keepsArrivals) {
        this.transaction = transaction;
        this.view = view;
        this.identity = identity;
        this.keepsArrivals = keepsArrivals;
    }

    /** How many rows were computed. */
    long rows() {
        return rows;
    }

    /** How many rows were deleted or added. A row that changes is both. */
    long written() {
        return written;
    }

    /** The starts of the partitions that it has written to. The one partition of a view without a time starts first of all. */
    Set<Long> partitions() {
        return partitions;
    }

    /** The types of the view's {@link Region#rowsOf stored rows}. */
    List<DataType> storedTypes() {
        List<DataType> types = new ArrayList<>(view.schema().types());
        types.add(DataType.LONG);
        return types;
    }

    /** Makes {@code computed} replace {@code stored}, closes it, and returns the stored rows that are gone. */
    Batch write(Batch stored, BatchCursor computed) {
        RowIndex index = new RowIndex(stored, identity);
        try (computed) {
            for (Batch batch = computed.next(); batch != null; batch = computed.next()) {
                rows += batch.size();
                if (stored.size() == 0) {
                    append(batch);
                } else {
                    writeDifferences(stored, index, flat(batch));
                }
            }
        }
        Batch vanished = gather(stored, index.unclaimed());
        if (vanished.size() > 0) {
            delete(vanished);
        }
        return vanished;
    }

    /** Adds computed rows that replace none, and closes them. */
    void add(BatchCursor computed) {
        write(new BatchBuilder(storedTypes()).build(), computed);
    }

    /** Deletes stored rows, and closes them. */
    void delete(BatchCursor stored) {
        try (stored) {
            for (Batch batch = stored.next(); batch != null; batch = stored.next()) {
                delete(batch);
            }
        }
    }

    /** Deletes stored rows. */
    void delete(Batch stored) {
        TableSchema schema = view.schema();
        Vector key = schema.keyColumn() == TableSchema.NO_COLUMN
                ? new ConstantVector(DataType.LONG, 0L)
                : stored.column(schema.keyColumn());
        Vector clock = schema.isTimeSeries() ? stored.column(schema.timeColumn()) : arrivals(stored);
        transaction.delete(view.id(), new Batch(stored.size(), new Vector[] {clock, key, arrivals(stored)}));
        count(stored);
    }

    private void writeDifferences(Batch stored, RowIndex index, Batch computed) {
        IntArrayList added = new IntArrayList();
        IntArrayList changed = new IntArrayList();
        IntArrayList outdated = new IntArrayList();
        for (int row = 0; row < computed.size(); row++) {
            int old = index.claim(computed, row);
            if (old == RowIndex.NONE) {
                added.addInt(row);
            } else if (!index.sameValues(old, computed, row)) {
                changed.addInt(row);
                outdated.addInt(old);
            }
        }
        if (!changed.isEmpty()) {
            // Under its old arrival number a candle keeps its place among those of the same time.
            Batch old = gather(stored, outdated);
            delete(old);
            Batch replacements = gather(computed, changed);
            transaction.replace(view.id(), values(replacements), arrivals(old));
            count(replacements);
        }
        if (!added.isEmpty()) {
            append(gather(computed, added));
        }
    }

    private void append(Batch batch) {
        if (keepsArrivals) {
            transaction.replace(view.id(), values(batch), arrivals(batch).flat(batch.size()));
        } else {
            transaction.append(view.id(), batch);
        }
        count(batch);
    }

    private void count(Batch batch) {
        written += batch.size();
        TableSchema schema = view.schema();
        if (!schema.isTimeSeries()) {
            partitions.add(Long.MIN_VALUE);
            return;
        }
        long[] times = batch.column(schema.timeColumn()).longs(batch.size()).values();
        long start = Long.MAX_VALUE;
        long end = Long.MIN_VALUE;
        for (int row = 0; row < batch.size(); row++) {
            if (times[row] < start || times[row] >= end) {
                start = schema.partitioning().floor(times[row]);
                end = schema.partitioning().next(times[row]);
                partitions.add(start);
            }
        }
    }

    /** The view's columns of computed rows. */
    private Batch values(Batch computed) {
        return new Batch(
                computed.size(),
                Arrays.copyOf(computed.columns(), view.schema().columns().size()));
    }

    private static Vector arrivals(Batch stored) {
        return stored.column(stored.columns().length - 1);
    }

    static Batch flat(Batch batch) {
        Vector[] columns = new Vector[batch.columns().length];
        Arrays.setAll(columns, column -> batch.column(column).flat(batch.size()));
        return new Batch(batch.size(), columns);
    }

    static Batch gather(Batch batch, IntArrayList chosen) {
        return batch.gather(chosen.toIntArray(), chosen.size(), VectorBuffer.forColumns(batch.columns().length));
    }
}
