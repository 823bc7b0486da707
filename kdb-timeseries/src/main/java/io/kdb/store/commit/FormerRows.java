package io.kdb.store.commit;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.io.StoreException;
import io.kdb.store.schema.KeyFilter;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.table.Change;
import io.kdb.store.table.RowLayout;
import io.kdb.store.table.Table;
import java.util.List;
import java.util.stream.IntStream;

/** Reads the rows that a commit deletes, so that a derived table can tell what they had counted towards. */
final class FormerRows {
    /** Each row is one look-up under the commit's lock. A time series needs them less, since a row's time narrows it. */
    private static final int MOST_OF_PLAIN_TABLE = 1024;

    private static final int MOST_OF_TIME_SERIES = 64;

    private FormerRows() {}

    /** The change with its {@link Change.Rows#former} rows, unless they are many or cannot be read. */
    static Change addTo(Change change, Table before) {
        int most = before.schema().isTimeSeries() ? MOST_OF_TIME_SERIES : MOST_OF_PLAIN_TABLE;
        if (!(change instanceof Change.Rows rows)
                || rows.removed().size() == 0
                || rows.removed().size() > most) {
            return change;
        }
        try {
            Batch former = read(rows.removed(), before);
            return former.size() == rows.removed().size() ? rows.withFormer(former) : change;
        } catch (StoreException _) {
            // The commit stands already, and whoever reads the damaged file will report it.
            return change;
        }
    }

    private static Batch read(Batch identities, Table table) {
        RowLayout layout = table.definition().layout();
        RowLayout ofIdentities = layout.identities();
        long[] clocks = ofIdentities.clocks(identities);
        long[] arrivals = ofIdentities.arrivals(identities);
        int last = table.schema().columns().size();
        int[] columns = IntStream.rangeClosed(0, last)
                .map(column -> column == last ? ScanSpec.ARRIVAL : column)
                .toArray();
        BatchBuilder found = new BatchBuilder(layout.types());
        for (int i = 0; i < identities.size(); i++) {
            KeyFilter key = layout.isKeyed()
                    ? new KeyFilter(table.schema().keyColumn(), new long[] {ofIdentities.key(identities, i)})
                    : null;
            copyRow(table.scan(new ScanSpec(columns, clocks[i], clocks[i], key, List.of())), arrivals[i], found);
        }
        return found.build();
    }

    private static void copyRow(BatchCursor candidates, long arrival, BatchBuilder into) {
        try (candidates) {
            for (Batch batch = candidates.next(); batch != null; batch = candidates.next()) {
                long[] arrivals = batch.column(batch.columns().length - 1)
                        .longs(batch.size())
                        .values();
                for (int row = 0; row < batch.size(); row++) {
                    if (arrivals[row] == arrival) {
                        into.append(batch, row, row + 1);
                        return;
                    }
                }
            }
        }
    }
}
