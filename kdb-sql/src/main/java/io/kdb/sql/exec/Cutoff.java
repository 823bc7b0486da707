package io.kdb.sql.exec;

import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Range;
import io.kdb.sql.sort.RowOrder;
import io.kdb.sql.sort.Splitters;
import io.kdb.store.column.Batch;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the rows on one side of a given row in an order. One thread uses it. */
final class Cutoff {
    private final RowOrder.Key first;
    private final Splitters splitter;

    /** Judges most rows by the first key alone, on packed blocks. */
    private final @Nullable RowFilter range;

    private final int[] passing = new int[Batch.MAX_ROWS];
    private final VectorBuffer[] candidates;
    private final VectorBuffer[] buffers;

    /** @param last one row, with a column for each key */
    Cutoff(Batch last, Ordering order) {
        List<Variable> layout = order.layout();
        first = order.keys().getFirst();
        splitter = new Splitters(last, order.keys());
        candidates = VectorBuffer.forColumns(layout.size());
        buffers = VectorBuffer.forColumns(layout.size());
        Object value = last.column(0).get(0);
        if (value instanceof Long || value instanceof Double) {
            long bound = value instanceof Double number ? Values.orderedBits(number) : (Long) value;
            Variable column = layout.get(first.column());
            range = new RowFilter(
                    first.descending()
                            ? new Range(column, bound, Long.MAX_VALUE)
                            : new Range(column, Long.MIN_VALUE, bound),
                    layout);
        } else {
            range = null;
        }
    }

    /** The rows of a batch that are not after the last, if there are any. */
    @Nullable
    Batch upTo(Batch batch) {
        Vector leading = batch.column(first.column());
        if (leading.isConstant() && splitter.isPastAll(leading.get(0))) {
            return null;
        }
        Batch rows = batch;
        // A range holds no NULL, so it cannot judge a batch whose NULLs would come first.
        if (range != null && (!first.nullsFirst() || leading.isFreeOfNulls())) {
            int count = range.test(batch);
            if (count == 0) {
                return null;
            }
            rows = count == batch.size() ? batch : batch.gather(range.rows(), count, candidates);
        }
        return ofPile(0, rows);
    }

    /** The rows of a batch that are after the last, if there are any. */
    @Nullable
    Batch after(Batch batch) {
        return ofPile(1, batch);
    }

    private @Nullable Batch ofPile(int pile, Batch rows) {
        int[] piles = splitter.pilesOf(rows);
        int count = 0;
        for (int row = 0; row < rows.size(); row++) {
            passing[count] = row;
            count += 1 ^ pile ^ piles[row];
        }
        return count == 0 ? null : count == rows.size() ? rows : rows.gather(passing, count, buffers);
    }
}
