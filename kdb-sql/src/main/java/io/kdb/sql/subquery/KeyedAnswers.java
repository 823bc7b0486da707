package io.kdb.sql.subquery;

import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.group.Grouper;
import io.kdb.sql.plan.Subquery;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.column.VectorBuilder;
import java.util.Arrays;
import java.util.function.IntFunction;

/** The value of a {@link Subquery.Grouped} for each of its keys. */
final class KeyedAnswers {
    /** The row of {@link #values} that holds the answer for no rows. */
    private static final int NO_ROWS = 0;

    private final Subquery.Grouped grouped;
    private final boolean exists;
    private final Host host;
    private final Grouper keys;
    private final VectorBuilder values;

    // For each key: how many rows it has, and where its value is.
    private long[] counts = {};
    private int[] slots = {};

    private int keyCount;
    private int absentSlot = -1;
    private long held;

    KeyedAnswers(Subquery.Grouped grouped, Subquery.Kind kind, DataType type, Host host) {
        this.grouped = grouped;
        this.host = host;
        exists = kind == Subquery.Kind.EXISTS;
        keys = new Grouper(Exprs.types(grouped.probes()), 0);
        values = VectorBuilder.of(type);
        values.appendValue(exists ? Literal.FALSE.value() : null);
        if (exists) {
            values.appendValue(Literal.TRUE.value());
        }
    }

    void fill() {
        try (BatchCursor rows = host.open(grouped.rows())) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                add(batch);
                count();
            }
        }
        keyCount = keys.size();
    }

    void release() {
        host.hold(-held);
    }

    /** @param compute runs the subquery for a row. It is asked once, since all absent keys have one answer. */
    synchronized Vector lookUp(Vector[] wanted, int size, IntFunction<Literal> compute, VectorBuffer buffer) {
        int[] groups = keys.group(wanted, size).groups();
        count();
        int[] rows = new int[size];
        for (int row = 0; row < size; row++) {
            int key = groups[row];
            if (key >= keyCount) {
                if (absentSlot < 0) {
                    values.appendValue(compute.apply(row).value());
                    absentSlot = values.size() - 1;
                }
                rows[row] = absentSlot;
            } else if (!exists && Math.min(counts[key] - grouped.offset(), grouped.count()) > 1) {
                throw Answers.tooManyRows();
            } else {
                rows[row] = grouped.count() == 0 ? NO_ROWS : slots[key];
            }
        }
        return values.build().gather(rows, size, buffer);
    }

    private void add(Batch batch) {
        int width = grouped.probes().size();
        int[] groups = keys.group(Arrays.copyOf(batch.columns(), width), batch.size()).groups();
        if (keys.size() > counts.length) {
            counts = Arrays.copyOf(counts, 2 * keys.size());
            slots = Arrays.copyOf(slots, counts.length);
        }
        LongVector counted = batch.column(width).longs(batch.size());
        FlatVector value = exists ? null : batch.column(width + 1).flat(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            if (!counted.isNull(row) && counted.values()[row] != 0 && counts[groups[row]]++ == grouped.offset()) {
                if (value != null) {
                    values.append(value, row, row + 1);
                }
                slots[groups[row]] = values.size() - 1;
            }
        }
    }

    private void count() {
        long bytes = keys.bytes() + values.bytes() + (long) (Long.BYTES + Integer.BYTES) * counts.length;
        host.hold(bytes - held);
        held = bytes;
    }
}
