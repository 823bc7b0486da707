package io.kdb.sql.window;

import io.kdb.sql.aggregate.Accumulator;
import io.kdb.sql.aggregate.Aggregation;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.VectorBuilder;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate whose state grows with its rows, such as string_agg. Merging such states costs as much as adding their
 * rows, so this keeps one state, and starts it again whenever the frame's start moves.
 */
final class GrowingState implements FrameKernel {
    private final Aggregation aggregation;
    private final boolean filtered;
    private final Runnable checkCancelled;
    private final Intake intake = new Intake();
    private Accumulator accumulator;
    private @Nullable Object result;
    private long start = -1;
    private long end;
    private long resultBytes;

    GrowingState(Aggregation aggregation, boolean filtered, Runnable checkCancelled) {
        this.aggregation = aggregation;
        this.filtered = filtered;
        this.checkCancelled = checkCancelled;
        accumulator = aggregation.accumulators().get();
    }

    @Override
    public FlatVector compute(Frames frames, FlatVector[] arguments) {
        VectorBuilder results = VectorBuilder.of(aggregation.type());
        for (int row = 0; row < frames.count(); row++) {
            boolean moved = frames.start(row) != start;
            if (moved) {
                start = frames.start(row);
                end = start;
                accumulator = aggregation.accumulators().get();
                accumulator.resize(1);
            }
            if (moved || frames.end(row) > end) {
                checkCancelled.run();
                intake.startRows(accumulator, arguments, filtered);
                for (; end < frames.end(row); end++) {
                    intake.put(frames.index(end), 0);
                }
                intake.flush();
                result = accumulator.result(1).get(0);
            }
            results.appendValue(result);
        }
        resultBytes = results.bytes();
        return results.build();
    }

    @Override
    public long bytes() {
        return accumulator.bytes() + resultBytes;
    }
}
