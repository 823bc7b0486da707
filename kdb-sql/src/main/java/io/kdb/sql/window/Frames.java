package io.kdb.sql.window;

/**
 * The frames of some consecutive rows. A position counts the rows of the whole stream, and the row at position
 * {@code base} is at index 0 of the held columns and of these arrays. A frame ends before its end position. Neither end
 * ever moves back from one row to the next, so a kernel sees a new partition simply as a frame that shares no row with
 * the one before.
 *
 * @param from the index of the first of the rows
 */
record Frames(long[] starts, long[] ends, int from, int count, long base) {
    long start(int row) {
        return starts[from + row];
    }

    long end(int row) {
        return ends[from + row];
    }

    /** Where the held columns have the row at a position. */
    int index(long position) {
        return (int) (position - base);
    }
}
