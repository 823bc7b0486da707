package io.kdb.sql.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.expr.Variable;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class GatherTest {
    private static final List<Variable> LAYOUT = List.of(new Variable("n", DataType.LONG));
    private static final int BATCHES = 5;
    private static final int ROWS = 100;

    private final AtomicInteger open = new AtomicInteger();

    @Test
    void batchesComeInOrderOnAnyNumberOfThreadsAndWithAnyRoomToRunAhead() {
        for (int threads : new int[] {1, 2, 5}) {
            for (long memory : new long[] {1 << 10, 1 << 16, 1 << 30}) {
                try (Executor executor = new Executor(threads, Executor.heapShare())) {
                    QueryContext context = executor.newQuery(new QueryLimits(memory, 1, QueryLimits.NO_TIMEOUT));
                    Parts nested = new Parts(LAYOUT, 8, outer -> new Gather(counting(outer * 10, 10, -1), context));
                    try (BatchCursor rows = new Gather(nested, context)) {
                        assertThat(drain(rows, new AtomicLong())).isEqualTo(80 * BATCHES * ROWS);
                    }
                    assertThat(open).hasValue(0);
                }
            }
        }
    }

    @Test
    void aFailureComesAfterAllRowsBeforeIt() {
        AtomicLong read = new AtomicLong();
        try (Executor executor = new Executor(3, Executor.heapShare());
                BatchCursor rows = new Gather(counting(0, 40, 17), executor.newQuery(QueryLimits.defaults()))) {
            assertThatThrownBy(() -> drain(rows, read)).hasMessage("part 17");
        }
        assertThat(read).hasValue(17L * BATCHES * ROWS);
        assertThat(open).hasValue(0);
    }

    @Test
    void closingEarlyClosesEveryPartThatWasOpened() {
        try (Executor executor = new Executor(4, Executor.heapShare())) {
            for (int round = 0; round < 200; round++) {
                try (BatchCursor rows = new Gather(counting(0, 50, -1), executor.newQuery(QueryLimits.defaults()))) {
                    assertThat(rows.next()).isNotNull();
                }
                assertThat(open).hasValue(0);
            }
        }
    }

    private static long drain(BatchCursor rows, AtomicLong read) {
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            assertThat(batch.column(0).getLong(0)).isEqualTo(read.getAndAdd(batch.size()));
        }
        return read.get();
    }

    /** Consecutive numbers, in an array that each part writes over for every batch. */
    private Parts counting(int firstPart, int count, int failingPart) {
        return new Parts(LAYOUT, count, part -> new BatchCursor() {
            private final long[] values = new long[ROWS];
            private int batches;

            {
                open.incrementAndGet();
            }

            @Override
            public Batch next() {
                if (part == failingPart) {
                    throw new IllegalStateException("part " + part);
                }
                if (batches == BATCHES) {
                    return null;
                }
                long first = ((long) (firstPart + part) * BATCHES + batches++) * ROWS;
                Arrays.setAll(values, row -> first + row);
                return new Batch(ROWS, new Vector[] {new LongVector(values)});
            }

            @Override
            public void close() {
                open.decrementAndGet();
            }
        });
    }
}
