package io.kdb.sql.window;

import io.kdb.store.column.FlatVector;
import org.jspecify.annotations.Nullable;

/**
 * Computes one call for frame after frame. It may read the rows from the start of the last frame that it saw, or if
 * its frames are unbounded before, only those from that frame's end.
 */
interface FrameKernel {
    /** One value for each frame, valid until the next call. */
    FlatVector compute(Frames frames, FlatVector[] arguments);

    /** The position of an earlier row that it needs as well, if there is one. */
    default long oldestNeeded() {
        return Long.MAX_VALUE;
    }

    /** About how much of the heap it takes, where that grows with the frame. */
    default long bytes() {
        return 0;
    }

    /** A kernel that goes on from here on its own, or {@code null} if its state grows with the rows. */
    default @Nullable FrameKernel copy() {
        return null;
    }
}
