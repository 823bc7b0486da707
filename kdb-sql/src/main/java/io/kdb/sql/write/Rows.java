package io.kdb.sql.write;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cutting and joining batches of any size. */
final class Rows {
    private Rows() {}

    static Batch pick(Batch rows, int[] chosen) {
        return rows.gather(chosen, chosen.length, VectorBuffer.forColumns(rows.columns().length));
    }

    static Batch filter(Batch rows, IntPredicate keep) {
        int[] chosen = IntStream.range(0, rows.size()).filter(keep).toArray();
        return chosen.length == rows.size() ? rows : pick(rows, chosen);
    }

    static Batch columns(Batch rows, List<Integer> columns) {
        return new Batch(rows.size(), columns.stream().map(rows::column).toArray(Vector[]::new));
    }

    static Batch columns(Batch rows, int from, int to) {
        return new Batch(rows.size(), Arrays.copyOfRange(rows.columns(), from, to));
    }

    static Batch columnsFrom(Batch rows, int from) {
        return columns(rows, from, rows.columns().length);
    }

    /** The columns of two batches of one size. */
    static Batch beside(Batch left, Batch right) {
        return new Batch(
                left.size(),
                Stream.concat(Arrays.stream(left.columns()), Arrays.stream(right.columns()))
                        .toArray(Vector[]::new));
    }

    /** The rows that have no NULL. */
    static Batch complete(Batch rows) {
        Batch kept = rows;
        for (int i = 0; i < rows.columns().length; i++) {
            if (!kept.column(i).isFreeOfNulls()) {
                Vector column = kept.column(i).flat(kept.size());
                kept = filter(kept, row -> !column.isNull(row));
            }
        }
        return kept;
    }

    /** Hands over the batches of a cursor, and closes it. */
    static void each(BatchCursor cursor, Consumer<Batch> consumer) {
        try (cursor) {
            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                consumer.accept(batch);
            }
        }
    }

    /** Constant columns, such as the defaults of an INSERT, are not written out. */
    static Batch slice(Batch rows, int from, int count) {
        Vector[] columns = rows.columns().clone();
        Arrays.setAll(
                columns,
                i -> columns[i] instanceof ConstantVector
                        ? columns[i]
                        : columns[i].flat(rows.size()).slice(from, count, new VectorBuffer()));
        return new Batch(count, columns);
    }
}
