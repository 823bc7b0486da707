package io.kdb.sql.subquery;

import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.group.KeyIndex;
import io.kdb.sql.plan.Subquery;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.column.VectorBuilder;
import java.util.Arrays;
import java.util.function.IntFunction;

/** The value of a {@link Subquery.Grouped} for each of its keys. Once filled, any number of threads may read it. */
final class KeyedAnswers {
    /** The row of {@link #values} that holds the answer for no rows. */
    private static final int NO_ROWS = 0;

    private final Subquery.Grouped grouped;
    private final boolean exists;
    private final KeyIndex keys;
    private final VectorBuilder values;

    // For each key: how many rows it has, and where its value is.
    private long[] counts = {};
    private int[] slots = {};

    /** Where the one answer is that all absent keys have. */
    private int absentSlot = -1;

    KeyedAnswers(Subquery.Grouped grouped, Subquery.Kind kind, DataType type) {
        this.grouped = grouped;
        exists = kind == Subquery.Kind.EXISTS;
        keys = new KeyIndex(Exprs.types(grouped.probes()));
        values = VectorBuilder.of(type);
        values.appendValue(exists ? Literal.FALSE.value() : null);
        if (exists) {
            values.appendValue(Literal.TRUE.value());
        }
    }

    /** Returns false if it cannot be filled. */
    boolean fill(Host host) {
        KeyIndex.Reader adder = keys.adder();
        boolean filled = host.tryToKeep(grouped.rows(), batch -> {
            add(adder.numbersOf(Arrays.copyOf(batch.columns(), grouped.probes().size()), batch.size()), batch);
            return keys.bytes() + values.bytes() + (long) (Long.BYTES + Integer.BYTES) * counts.length;
        });
        if (filled) {
            keys.finish();
        }
        return filled;
    }

    KeyIndex.Reader finder() {
        return keys.finder();
    }

    /** The values of the keys with some numbers; {@code compute} runs the subquery for a row whose key is absent. */
    Vector lookUp(int[] numbers, int size, IntFunction<Literal> compute, VectorBuffer buffer) {
        int[] rows = new int[size];
        int absent = -1;
        for (int row = 0; row < size; row++) {
            int key = numbers[row];
            if (key == KeyIndex.ABSENT) {
                absent = absent < 0 ? absentSlot(compute, row) : absent;
                rows[row] = absent;
            } else if (!exists && Math.min(counts[key] - grouped.offset(), grouped.count()) > 1) {
                throw Answers.tooManyRows();
            } else {
                rows[row] = grouped.count() == 0 ? NO_ROWS : slots[key];
            }
        }
        return valuesSoFar().gather(rows, size, buffer);
    }

    private synchronized int absentSlot(IntFunction<Literal> compute, int row) {
        if (absentSlot < 0) {
            values.appendValue(compute.apply(row).value());
            absentSlot = values.size() - 1;
        }
        return absentSlot;
    }

    private synchronized FlatVector valuesSoFar() {
        return values.build();
    }

    private void add(int[] numbers, Batch batch) {
        if (keys.size() > counts.length) {
            counts = Arrays.copyOf(counts, 2 * keys.size());
            slots = Arrays.copyOf(slots, counts.length);
        }
        int width = grouped.probes().size();
        LongVector counted = batch.column(width).longs(batch.size());
        FlatVector value = exists ? null : batch.column(width + 1).flat(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            int key = numbers[row];
            if (key != KeyIndex.ABSENT
                    && !counted.isNull(row)
                    && counted.values()[row] != 0
                    && counts[key]++ == grouped.offset()) {
                if (value != null) {
                    values.append(value, row, row + 1);
                }
                slots[key] = values.size() - 1;
            }
        }
    }
}
