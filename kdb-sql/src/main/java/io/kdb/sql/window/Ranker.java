package io.kdb.sql.window;

import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.VectorBuffer;

/** {@code rank} and {@code dense_rank}. The argument is a number that changes between rows that do not tie. */
final class Ranker implements FrameKernel {
    private final boolean dense;
    private final VectorBuffer buffer = new VectorBuffer();
    private long partition = -1;
    private long peers;
    private long rank;

    Ranker(boolean dense) {
        this.dense = dense;
    }

    @Override
    public FlatVector compute(Frames frames, FlatVector[] arguments) {
        long[] peersOfRow = ((LongVector) arguments[0]).values();
        long[] out = buffer.longs(frames.count());
        for (int row = 0; row < frames.count(); row++) {
            if (frames.start(row) != partition) {
                partition = frames.start(row);
                rank = 1;
            } else if (peersOfRow[frames.from() + row] != peers) {
                rank = dense ? rank + 1 : frames.end(row) - partition;
            }
            peers = peersOfRow[frames.from() + row];
            out[row] = rank;
        }
        return new LongVector(out);
    }

    @Override
    public FrameKernel copy() {
        Ranker copy = new Ranker(dense);
        copy.partition = partition;
        copy.peers = peers;
        copy.rank = rank;
        return copy;
    }
}
