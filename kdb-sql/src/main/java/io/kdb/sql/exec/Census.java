package io.kdb.sql.exec;

import io.kdb.sql.sort.RowOrder;
import io.kdb.sql.sort.Splitters;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A sample of the keys of some rows, which tells where to cut their order into piles of a similar size. */
final class Census implements AutoCloseable {
    /** One row in so many is taken. It is a prime, so that it falls in step with no usual pattern. */
    private static final int STRIDE = 509;

    private static final int PILE_ROWS = 1 << 15;
    private static final int MOST_PILES = 512;

    private final Ordering order;
    private final int[] keyColumns;

    // Guarded by this object's lock.
    private final BatchBuilder sample;
    private final Reservation memory;

    /**
     * Where an order is cut. It depends on the rows of each part, and not on which part was read first.
     *
     * @param splitters the keys of the last row of each pile but the last
     * @param rows about how many each pile has
     */
    record Cuts(Batch splitters, long[] rows) {
        int piles() {
            return rows.length;
        }

        /** The splitters from {@code from} up to {@code to}. */
        Batch between(int from, int to) {
            return splitters.slice(from, to - from, VectorBuffer.forColumns(splitters.columns().length));
        }
    }

    Census(Ordering order, QueryContext context) {
        this.order = order.ofKeys();
        keyColumns = order.keyColumns();
        sample = new BatchBuilder(this.order.types());
        memory = new Reservation(context);
    }

    /** The same rows, which are sampled as they pass. */
    BatchCursor watch(BatchCursor rows) {
        VectorBuffer[] buffers = VectorBuffer.forColumns(keyColumns.length);
        int[] chosen = new int[Batch.MAX_ROWS / STRIDE + 1];
        return new Operator(rows) {
            private int next = STRIDE / 2;

            @Override
            public @Nullable Batch next() {
                Batch batch = input.next();
                if (batch != null) {
                    int count = 0;
                    for (; next < batch.size(); next += STRIDE) {
                        chosen[count++] = next;
                    }
                    next -= batch.size();
                    if (count > 0) {
                        add(batch.project(keyColumns).gather(chosen, count, buffers));
                    }
                }
                return batch;
            }
        };
    }

    private synchronized void add(Batch keys) {
        sample.append(keys);
        memory.resize(sample.bytes());
    }

    synchronized Cuts cuts() {
        Batch all = sample.build();
        int[] sorted = RowOrder.of(all, order.keys());
        int piles = Math.clamp((long) all.size() * STRIDE / PILE_ROWS, 1, MOST_PILES);
        int[] chosen = new int[piles - 1];
        Arrays.setAll(chosen, i -> sorted[(int) ((i + 1L) * all.size() / piles)]);
        Batch splitters = all.gather(chosen, chosen.length, VectorBuffer.forColumns(keyColumns.length));
        long[] rows = new long[piles];
        Splitters dealer = new Splitters(splitters, order.keys());
        BatchCursor samples = all.cursor();
        for (Batch batch = samples.next(); batch != null; batch = samples.next()) {
            Arrays.stream(dealer.pilesOf(batch), 0, batch.size()).forEach(pile -> rows[pile] += STRIDE);
        }
        return new Cuts(splitters, rows);
    }

    @Override
    public synchronized void close() {
        memory.close();
    }
}
