package io.kdb.sql.exec;

import io.kdb.sql.aggregate.Grouping;
import io.kdb.sql.aggregate.Reusable;
import io.kdb.sql.expr.Expr;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Stored blocks that wait for their aggregates. Each aggregate then takes all of them in turn, and so reads straight on
 * through its column. The processor fetches ahead of that, but not of several columns that take turns every kilobyte.
 */
final class WaitingBlocks {
    private static final int MOST_BLOCKS = 64;
    private static final int LEAST_COLUMNS = 3;

    /** Blocks that are further apart are long enough for the processor to fetch ahead by itself, or have unwanted ones between. */
    private static final int SMALL_BLOCK_BYTES = 2048;

    private final List<Feed.Target> targets;
    private final Vector[][] arguments = new Vector[MOST_BLOCKS][];
    private final Grouping[] groupings = new Grouping[MOST_BLOCKS];
    private final VectorBuffer[] buffers;
    private int size;

    @SuppressWarnings("UnusedVariable")
    private int prefetched;

    WaitingBlocks(List<Feed.Target> targets) {
        this.targets = targets;
        int mostArguments = 0;
        for (Feed.Target target : targets) {
            mostArguments = Math.max(mostArguments, target.arguments().size());
        }
        buffers = VectorBuffer.forColumns(mostArguments);
    }

    /** Aggregates of one column share its decoding instead, and states that grow must be counted as the rows come. */
    static boolean suits(List<Feed.Target> targets) {
        Set<Expr> columns = new HashSet<>();
        for (Feed.Target target : targets) {
            boolean isShared = !target.arguments().isEmpty()
                    && !columns.add(target.arguments().getFirst());
            if (isShared || !(target.accumulator() instanceof Reusable)) {
                return false;
            }
        }
        return columns.size() >= LEAST_COLUMNS;
    }

    /**
     * Keeps the arguments of all aggregates for one batch, if they can wait, and tells whether it did. A block of one
     * group has nothing to gain, since its summaries answer for it.
     */
    boolean offer(Grouping grouping, Vector[] values) {
        if (grouping.runCount() < 2) {
            return false;
        }
        for (Vector value : values) {
            if (!value.outlivesCursor()) {
                return false;
            }
        }
        if (size == MOST_BLOCKS) {
            drain();
        }
        if (groupings[size] == null) {
            groupings[size] = new Grouping();
        }
        groupings[size].copyRuns(grouping);
        arguments[size++] = values;
        return true;
    }

    /** Is told that what waits are the last rows of their groups, whose states nobody will ask for. */
    void noteNothingFollows() {
        for (int block = size - 1; block >= 0 && groupings[block].runsAreNew(); block--) {
            groupings[block].noteNothingFollows();
        }
    }

    /** Hands over what waits. */
    void drain() {
        if (size == 0) {
            return;
        }
        int first = 0;
        for (Feed.Target target : targets) {
            Vector[] own = new Vector[target.arguments().size()];
            if (own.length > 0
                    && arguments[0][first] instanceof PackedVector earliest
                    && arguments[size - 1][first] instanceof PackedVector latest) {
                prefetched += earliest.prefetchUpTo(latest, size * SMALL_BLOCK_BYTES);
            }
            for (int block = 0; block < size; block++) {
                for (int i = 0; i < own.length; i++) {
                    own[i] = arguments[block][first + i].decodingInto(buffers[i]);
                }
                target.accept(groupings[block], own);
            }
            first += own.length;
        }
        size = 0;
    }
}
