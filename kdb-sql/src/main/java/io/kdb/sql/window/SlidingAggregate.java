package io.kdb.sql.window;

import io.kdb.sql.aggregate.SlidingState;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.VectorBuilder;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An aggregate that has a {@link SlidingState}. Each row enters it once and leaves it at most once. */
final class SlidingAggregate implements FrameKernel {
    private final DataType type;
    private final Supplier<SlidingState> states;
    private final int argumentCount;
    private final Runnable checkCancelled;
    private SlidingState state;
    private @Nullable Object result;
    private long start;
    private long end;
    private long resultBytes;

    /** A FILTER needs no column of its own here, since it makes the arguments NULL. */
    SlidingAggregate(DataType type, Supplier<SlidingState> states, int argumentCount, Runnable checkCancelled) {
        this.type = type;
        this.states = states;
        this.argumentCount = argumentCount;
        this.checkCancelled = checkCancelled;
        state = states.get();
        result = state.result();
    }

    @Override
    public FlatVector compute(Frames frames, FlatVector[] columns) {
        FlatVector[] arguments = Arrays.copyOf(columns, argumentCount);
        VectorBuilder results = VectorBuilder.of(type);
        for (int row = 0; row < frames.count(); row++) {
            if (frames.start(row) != start || frames.end(row) != end) {
                slide(frames, row, arguments);
                result = state.result();
            }
            results.appendValue(result);
        }
        resultBytes = results.bytes();
        return results.build();
    }

    @Override
    public long bytes() {
        return state.bytes() + resultBytes;
    }

    private void slide(Frames frames, int row, FlatVector[] arguments) {
        if (frames.start(row) >= end) {
            // The rows of the last frame may no longer be held.
            state = start == end ? state : states.get();
            start = frames.start(row);
            end = start;
        }
        for (; start < frames.start(row); start++) {
            checkNowAndThen(start);
            state.remove(arguments, frames.index(start), frames.index(end));
        }
        for (; end < frames.end(row); end++) {
            checkNowAndThen(end);
            state.add(arguments, frames.index(end));
        }
    }

    private void checkNowAndThen(long position) {
        if (position % Batch.MAX_ROWS == 0) {
            checkCancelled.run();
        }
    }
}
