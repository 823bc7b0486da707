package io.kdb.sql.window;

import io.kdb.sql.aggregate.Accumulator;
import io.kdb.sql.aggregate.Aggregation;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.VectorBuffer;
import java.util.BitSet;
import java.util.List;
import org.agrona.collections.IntArrayList;

/**
 * Any aggregate whose state has a fixed size. Frames are split at a pivot as in {@link MovingDoubleSum}, and the running
 * states on both sides of it are made by merging, for all frames of a batch at once.
 */
final class MergedStates implements FrameKernel {
    private final Aggregation aggregation;
    private final boolean filtered;
    private final VectorBuffer buffer = new VectorBuffer();
    private final Intake intake = new Intake();
    private long pivot;
    private long end;

    /** Holds at {@code lastAfter} the state of the rows from the pivot to the end of the last frame. */
    private List<FlatVector> after = List.of();

    private int lastAfter;

    /** Holds at {@code beforeOrigin + n} the state of the n + 1 rows before the pivot. */
    private List<FlatVector> before = List.of();

    private int beforeOrigin;
    private long bytes;

    MergedStates(Aggregation aggregation, boolean filtered) {
        this.aggregation = aggregation;
        this.filtered = filtered;
    }

    @Override
    public FlatVector compute(Frames frames, FlatVector[] arguments) {
        Round round = new Round(frames, arguments);
        int[] frameOfRow = new int[frames.count()];
        for (int row = 0; row < frames.count(); row++) {
            if (row == 0 || frames.start(row) != frames.start(row - 1) || frames.end(row) != frames.end(row - 1)) {
                round.add(frames.start(row), frames.end(row));
            }
            frameOfRow[row] = round.count - 1;
        }
        return round.results().gather(frameOfRow, frames.count(), buffer);
    }

    @Override
    public FrameKernel copy() {
        MergedStates copy = new MergedStates(aggregation, filtered);
        copy.pivot = pivot;
        copy.end = end;
        copy.before = before;
        copy.beforeOrigin = beforeOrigin;
        copy.bytes = bytes;
        copy.after = after.stream()
                .<FlatVector>map(states -> states.slice(lastAfter, 1, new VectorBuffer()))
                .toList();
        return copy;
    }

    @Override
    public long bytes() {
        return bytes;
    }

    /** The work for the distinct frames of one batch. */
    private final class Round {
        private final Frames frames;
        private final FlatVector[] arguments;

        /** For each frame, the rows that it adds after the pivot; and the frames at which the pivot moved. */
        private final Accumulator additions;

        private final BitSet moves = new BitSet();

        /** The rows before each new pivot, nearest first; and the places in that list where a pivot's rows begin. */
        private final IntArrayList rowsBefore = new IntArrayList();

        private final BitSet origins = new BitSet();

        /** For each frame, where the state of its rows before the pivot is, or -1 if it has none. */
        private final int[] stateBefore;

        private int count;

        Round(Frames frames, FlatVector[] arguments) {
            this.frames = frames;
            this.arguments = arguments;
            additions = accumulator(frames.count());
            intake.startRows(additions, arguments, filtered);
            stateBefore = new int[frames.count()];
        }

        void add(long start, long stop) {
            if (start > pivot) {
                end = Math.max(end, start);
                pivot = end;
                moves.set(count);
                beforeOrigin = rowsBefore.size();
                origins.set(beforeOrigin);
                for (long position = pivot - 1; position >= start; position--) {
                    rowsBefore.addInt(frames.index(position));
                }
            }
            for (; end < stop; end++) {
                intake.put(frames.index(end), count);
            }
            stateBefore[count++] = start < pivot ? beforeOrigin + (int) (pivot - 1 - start) : -1;
        }

        FlatVector results() {
            intake.flush();
            if (!moves.get(0) && !after.isEmpty()) {
                intake.startStates(additions, after);
                intake.put(lastAfter, 0);
                intake.flush();
            }
            after = running(additions.state(count), count, moves);
            lastAfter = count - 1;

            Accumulator results = accumulator(count);
            int firstMove = moves.isEmpty() ? count : moves.nextSetBit(0);
            mergeBefore(results, 0, firstMove);
            if (!rowsBefore.isEmpty()) {
                before = statesBefore();
                mergeBefore(results, firstMove, count);
            }
            intake.startStates(results, after);
            for (int frame = 0; frame < count; frame++) {
                intake.put(frame, frame);
            }
            intake.flush();
            return results.result(count);
        }

        private List<FlatVector> statesBefore() {
            int rows = rowsBefore.size();
            Accumulator single = accumulator(rows);
            intake.startRows(single, arguments, filtered);
            for (int i = 0; i < rows; i++) {
                intake.put(rowsBefore.getInt(i), i);
            }
            intake.flush();
            bytes = 2 * single.bytes();
            return running(single.state(rows), rows, origins);
        }

        private void mergeBefore(Accumulator results, int fromFrame, int toFrame) {
            intake.startStates(results, before);
            for (int frame = fromFrame; frame < toFrame; frame++) {
                if (stateBefore[frame] >= 0) {
                    intake.put(stateBefore[frame], frame);
                }
            }
            intake.flush();
        }
    }

    /**
     * Merges each state with all before it, back to the last restart. It does so for pairs of states first, and fills in
     * the rest from those, which takes a few merges for each state and only log n rounds.
     */
    private List<FlatVector> running(List<FlatVector> states, int count, BitSet restarts) {
        if (restarts.nextClearBit(1) >= count) {
            return states;
        }
        int pairCount = count / 2;
        Accumulator pairs = accumulator(pairCount);
        BitSet pairRestarts = new BitSet();
        intake.startStates(pairs, states);
        for (int i = 0; i < 2 * pairCount; i++) {
            if (i % 2 == 1 || !restarts.get(i + 1)) {
                intake.put(i, i / 2);
            }
            if (restarts.get(i)) {
                pairRestarts.set(i / 2);
            }
        }
        intake.flush();

        List<FlatVector> runningPairs = running(pairs.state(pairCount), pairCount, pairRestarts);
        Accumulator all = accumulator(count);
        intake.startStates(all, runningPairs);
        for (int i = 1; i < count; i++) {
            if (i % 2 == 1 || !restarts.get(i)) {
                intake.put((i - 1) / 2, i);
            }
        }
        intake.flush();
        intake.startStates(all, states);
        for (int i = 0; i < count; i += 2) {
            intake.put(i, i);
        }
        intake.flush();
        return all.state(count);
    }

    private Accumulator accumulator(int groups) {
        Accumulator accumulator = aggregation.accumulators().get();
        accumulator.resize(groups);
        return accumulator;
    }
}
