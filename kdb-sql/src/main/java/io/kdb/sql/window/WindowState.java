package io.kdb.sql.window;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that a {@link ResumableWindow} needs of a partition's rows so far to go on with later ones. Immutable. */
public final class WindowState {
    private static final int OWN_BYTES = 96;
    private static final int KERNEL_BYTES = 160;
    private static final int COLUMN_BYTES = 48;

    private final long rows;
    private final long peerNumber;
    private final Batch held;
    private final List<@Nullable FrameKernel> kernels;
    private final long bytes;

    /** @param held the last rows, which a frame can still reach */
    WindowState(long rows, long peerNumber, BatchBuilder held, List<@Nullable FrameKernel> kernels) {
        this.rows = rows;
        this.peerNumber = peerNumber;
        this.held = held.build();
        this.kernels = kernels;
        long total = OWN_BYTES + held.bytes() + (long) COLUMN_BYTES * this.held.columns().length;
        for (FrameKernel kernel : kernels) {
            total += kernel == null ? 0 : KERNEL_BYTES + kernel.bytes();
        }
        bytes = total;
    }

    /** How many rows the partition has had. */
    public long rows() {
        return rows;
    }

    /** About how much of the heap it takes. */
    public long bytes() {
        return bytes;
    }

    long peerNumber() {
        return peerNumber;
    }

    Batch held() {
        return held;
    }

    /** A copy of a call's kernel, if it could be saved. */
    @Nullable
    FrameKernel kernel(int call) {
        return kernels.get(call) instanceof FrameKernel saved ? saved.copy() : null;
    }
}
