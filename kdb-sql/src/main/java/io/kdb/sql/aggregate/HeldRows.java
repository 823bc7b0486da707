package io.kdb.sql.aggregate;

import io.kdb.sql.sort.RowOrder;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.DataType;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.format.Decoder;
import io.kdb.store.format.Encoder;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a group, for an aggregate that must see them in order, or each distinct one once. */
final class HeldRows implements Summary<HeldRows> {
    private static final int COLUMN_BYTES = 64;

    private final Shape shape;
    private BatchBuilder rows;

    /** The number of rows at which to drop the repeated ones again. */
    private int pruneAt = Batch.MAX_ROWS;

    /**
     * What is held.
     *
     * @param distinct the columns by which rows repeat each other; of such rows the first in the order is kept
     */
    record Shape(List<DataType> types, List<RowOrder.Key> order, List<RowOrder.Key> distinct) {}

    HeldRows(Shape shape) {
        this.shape = shape;
        rows = new BatchBuilder(shape.types);
    }

    static List<RowOrder.Key> ascending(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(column -> new RowOrder.Key(column, false, false))
                .toList();
    }

    /** Arguments past the shape's columns are not kept. */
    @Override
    public void add(FlatVector[] arguments, int from, int to) {
        append(new Batch(to, arguments), from);
    }

    @Override
    public void merge(HeldRows other) {
        append(other.rows.build(), 0);
    }

    Batch inOrder() {
        Batch all = shape.distinct.isEmpty() ? rows.build() : distinct();
        return gather(all, RowOrder.of(all, shape.order), all.size());
    }

    @Override
    public void write(Supplier<Encoder> entries) {
        Batch all = rows.build();
        for (int row = 0; row < all.size(); row++) {
            Encoder entry = entries.get();
            for (Vector column : all.columns()) {
                StateText.putValue(entry, column.get(row));
            }
        }
    }

    @Override
    public void readEntry(Decoder in) {
        @Nullable Object[] row = new Object[shape.types.size()];
        for (int column = 0; column < row.length; column++) {
            row[column] = StateText.getValue(in);
        }
        rows.appendRow(row);
    }

    @Override
    public long heapBytes() {
        return (long) COLUMN_BYTES * (1 + shape.types.size()) + rows.bytes();
    }

    private void append(Batch more, int from) {
        rows.append(more, from, more.size());
        if (!shape.distinct.isEmpty() && rows.size() >= pruneAt) {
            Batch kept = distinct();
            rows = new BatchBuilder(shape.types);
            rows.append(kept);
            pruneAt = 2 * kept.size() + Batch.MAX_ROWS;
        }
    }

    private Batch distinct() {
        Batch all = rows.build();
        int[] order = RowOrder.of(
                all,
                Stream.concat(shape.distinct.stream(), shape.order.stream()).toList());
        int kept = 0;
        for (int i = 0; i < order.length; i++) {
            if (kept == 0 || differ(all, order[kept - 1], order[i])) {
                order[kept++] = order[i];
            }
        }
        return gather(all, order, kept);
    }

    private boolean differ(Batch all, int first, int second) {
        for (RowOrder.Key key : shape.distinct) {
            Vector column = all.column(key.column());
            boolean same = (column.get(first) instanceof Object a && column.get(second) instanceof Object b)
                    ? Values.compare(a, b) == 0
                    : column.isNull(first) && column.isNull(second);
            if (!same) {
                return true;
            }
        }
        return false;
    }

    private static Batch gather(Batch all, int[] order, int count) {
        return all.gather(order, count, VectorBuffer.forColumns(all.columns().length));
    }
}
