package io.kdb.sql.exec;

import io.kdb.sql.plan.SortKey;
import io.kdb.sql.sort.RowOrder;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.VectorBuffer;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds its input and gives it back in order. If only the first rows are wanted it holds little more than those: from
 * time to time it drops the rest, and from then on turns away the rows that come after the last one kept.
 */
final class Sorter extends Operator {
    private final Ordering order;
    private final Wanted wanted;
    private final QueryContext context;
    private final Reservation memory;
    private @Nullable Batch last;
    private @Nullable Cutoff cutoff;
    private @Nullable BatchCursor result;

    /** How many of the first rows of a sort are wanted. Sorters that each have some of its rows share what they learn. */
    static final class Wanted {
        private final long rows;

        /** The keys of a row which enough others do not follow. */
        private volatile @Nullable Batch last;

        Wanted(long rows) {
            this.rows = rows;
        }
    }

    Sorter(BatchCursor input, Ordering order, Wanted wanted, QueryContext context) {
        super(input);
        this.order = order;
        this.wanted = wanted;
        this.context = context;
        memory = new Reservation(context);
    }

    /** Sorts each part on its own. */
    static Parts each(Parts input, List<SortKey> keys, Supplier<Wanted> wanted, QueryContext context) {
        Ordering order = Ordering.of(input.layout(), keys);
        return input.map(input.layout(), cursor -> new Sorter(cursor, order, wanted.get(), context));
    }

    @Override
    public @Nullable Batch next() {
        if (result == null) {
            result = new SortedCursor(collect(), order, wanted.rows, memory, context);
        }
        return result.next();
    }

    private BatchBuilder collect() {
        BatchBuilder held = new BatchBuilder(order.types());
        for (Batch batch = input.next(); batch != null; batch = input.next()) {
            if (contenders(batch) instanceof Batch rows) {
                held.append(rows);
                if (wanted.rows > 0 && (held.size() - Batch.MAX_ROWS) / 2 > wanted.rows) {
                    held = firstRows(held.build());
                }
                memory.resize(held.bytes() + (long) SortedCursor.BYTES_PER_ROW * held.size());
            }
        }
        input.close();
        return held;
    }

    @SuppressWarnings("ReferenceEquality")
    private @Nullable Batch contenders(Batch batch) {
        if (wanted.last instanceof Batch newest && newest != last) {
            last = newest;
            cutoff = new Cutoff(newest, order);
        }
        return cutoff == null ? batch : cutoff.upTo(batch);
    }

    private BatchBuilder firstRows(Batch all) {
        int count = (int) wanted.rows;
        Batch first = all.gather(
                RowOrder.of(all, order.keys()),
                count,
                VectorBuffer.forColumns(order.layout().size()));
        Batch lastKept =
                first.slice(count - 1, 1, VectorBuffer.forColumns(order.layout().size()));
        // Another sorter may find an earlier row between the test and the store. Losing that costs only time.
        if (contenders(lastKept) != null) {
            wanted.last = lastKept.project(order.keyColumns());
        }
        BatchBuilder kept = new BatchBuilder(order.types());
        kept.append(first);
        return kept;
    }

    @Override
    public void close() {
        memory.close();
        super.close();
    }
}
