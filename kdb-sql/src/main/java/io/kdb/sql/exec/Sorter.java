package io.kdb.sql.exec;

import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Range;
import io.kdb.sql.plan.SortKey;
import io.kdb.sql.sort.RowOrder;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.Values;
import io.kdb.store.column.VectorBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Holds its input and gives it back in order. If only the first rows are wanted it holds little more than those: from
 * time to time it drops the rest, and from then on turns away rows whose first key is past the last one kept.
 */
final class Sorter extends Operator {
    /** What sorting takes for each row beside the row itself: its place, its rank and the radix sort's copies. */
    private static final int SORT_BYTES_PER_ROW = 32;

    private final List<Variable> layout;
    private final List<RowOrder.Key> keys = new ArrayList<>();
    private final long wantedRows;
    private final QueryContext context;
    private final Reservation memory;
    private final VectorBuffer[] buffers;
    private @Nullable RowFilter contenders;
    private @Nullable Batch rows;
    private int[] order = {};
    private int position;

    Sorter(BatchCursor input, List<Variable> layout, List<SortKey> sortKeys, long wantedRows, QueryContext context) {
        super(input);
        this.layout = layout;
        this.wantedRows = wantedRows;
        this.context = context;
        memory = new Reservation(context);
        buffers = VectorBuffer.forColumns(layout.size());
        for (SortKey key : sortKeys) {
            keys.add(new RowOrder.Key(layout.indexOf(key.variable()), key.descending(), key.nullsFirst()));
        }
    }

    @Override
    public @Nullable Batch next() {
        if (rows == null) {
            rows = collect();
            order = RowOrder.of(rows, keys);
        }
        context.checkCancelled();
        int count = (int) Math.min(Batch.MAX_ROWS, Math.min(order.length, wantedRows) - position);
        if (count == 0) {
            return null;
        }
        position += count;
        return rows.gather(Arrays.copyOfRange(order, position - count, position), count, buffers);
    }

    private Batch collect() {
        BatchBuilder held = new BatchBuilder(Exprs.types(layout));
        for (Batch batch = input.next(); batch != null; batch = input.next()) {
            int count = contenders == null || hasNullKey(batch) ? batch.size() : contenders.test(batch);
            if (count == batch.size()) {
                held.append(batch);
            } else if (count > 0) {
                held.append(batch.gather(Objects.requireNonNull(contenders).rows(), count, buffers));
            }
            if (wantedRows > 0 && (held.size() - Batch.MAX_ROWS) / 2 > wantedRows) {
                held = firstRows(held.build());
            }
            memory.resize(held.bytes() + (long) SORT_BYTES_PER_ROW * held.size());
        }
        input.close();
        return held.build();
    }

    private BatchBuilder firstRows(Batch all) {
        int count = (int) wantedRows;
        Batch first = all.gather(RowOrder.of(all, keys), count, VectorBuffer.forColumns(layout.size()));
        RowOrder.Key key = keys.getFirst();
        Variable column = layout.get(key.column());
        Object last = first.column(key.column()).get(count - 1);
        if (last instanceof Long || last instanceof Double) {
            long bound = last instanceof Double number ? Values.orderedBits(number) : (Long) last;
            contenders = new RowFilter(
                    key.descending()
                            ? new Range(column, bound, Long.MAX_VALUE)
                            : new Range(column, Long.MIN_VALUE, bound),
                    layout);
        }
        BatchBuilder kept = new BatchBuilder(Exprs.types(layout));
        kept.append(first);
        return kept;
    }

    /** A range holds no NULL, so it cannot judge a batch whose NULLs would come first. */
    private boolean hasNullKey(Batch batch) {
        return keys.getFirst().nullsFirst()
                && !batch.column(keys.getFirst().column()).isFreeOfNulls();
    }

    @Override
    public void close() {
        memory.close();
        super.close();
    }
}
