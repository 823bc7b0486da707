package io.kdb.sql.timejoin;

import io.kdb.sql.aggregate.Accumulator;
import io.kdb.sql.aggregate.Aggregation;
import io.kdb.sql.aggregate.Grouping;
import io.kdb.store.column.Batch;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;

/**
 * Merges the states of many ranges of cells, for any aggregate. It climbs a binary tree of the cells level by level,
 * and at each level a range takes at most the two nodes at its ends, so its cost is the logarithm of its length.
 */
public final class RangeTotals {
    private final int[] from;
    private final int[] to;

    /** Range {@code i} has the cells from {@code from[i]} to before {@code to[i]}. */
    RangeTotals(int[] from, int[] to) {
        this.from = from;
        this.to = to;
    }

    /**
     * Adds to each group of {@code totals} the cells of the range with its number.
     *
     * @param onProgress runs now and then, and may end the work with an exception
     */
    public void merge(
            Aggregation aggregation, Accumulator cells, int cellCount, Accumulator totals, Runnable onProgress) {
        int[] low = from.clone();
        int[] high = to.clone();
        Accumulator level = cells;
        for (int nodes = cellCount; nodes > 0; nodes /= 2) {
            Batch states = new Batch(nodes, level.state(nodes).toArray(Vector[]::new));
            if (!takeEnds(low, high, new Transfer(states, totals, onProgress))) {
                return;
            }
            level = aggregation.accumulators().get();
            level.resize(nodes / 2);
            Transfer pairs = new Transfer(states, level, onProgress);
            for (int node = 0; node < nodes / 2 * 2; node++) {
                pairs.add(node, node / 2);
            }
            pairs.flush();
        }
    }

    /** Takes the nodes whose parents stick out of a range, moves up a level, and returns whether any range has more. */
    private static boolean takeEnds(int[] low, int[] high, Transfer transfer) {
        boolean more = false;
        for (int range = 0; range < low.length; range++) {
            if (low[range] >= high[range]) {
                continue;
            }
            if (low[range] % 2 == 1) {
                transfer.add(low[range]++, range);
            }
            if (high[range] % 2 == 1) {
                transfer.add(--high[range], range);
            }
            low[range] /= 2;
            high[range] /= 2;
            more |= low[range] < high[range];
        }
        transfer.flush();
        return more;
    }

    /** Merges states into the groups of an accumulator, a batch at a time. */
    private static final class Transfer {
        private final Batch states;
        private final Accumulator target;
        private final Runnable onProgress;
        private final VectorBuffer[] buffers;
        private final Grouping grouping = new Grouping();
        private final int[] sources = new int[Batch.MAX_ROWS];
        private final int[] groups = new int[Batch.MAX_ROWS];
        private int count;

        Transfer(Batch states, Accumulator target, Runnable onProgress) {
            this.states = states;
            this.target = target;
            this.onProgress = onProgress;
            buffers = VectorBuffer.forColumns(states.columns().length);
        }

        void add(int source, int group) {
            sources[count] = source;
            groups[count++] = group;
            if (count == Batch.MAX_ROWS) {
                flush();
            }
        }

        void flush() {
            if (count > 0) {
                System.arraycopy(groups, 0, grouping.setRows(count), 0, count);
                target.merge(grouping, states.gather(sources, count, buffers).columns());
                count = 0;
                onProgress.run();
            }
        }
    }
}
