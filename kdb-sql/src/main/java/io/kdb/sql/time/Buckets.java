package io.kdb.sql.time;

/**
 * A division of all time into consecutive buckets. Equal divisions are equal objects, and {@code toString} describes
 * one in a few characters. Times are nanoseconds since 1970; a bound past either end of that range is that end.
 */
public interface Buckets {
    /** The start of the bucket that holds a time. */
    long floor(long time);

    /** The start of the bucket after the one that holds a time. */
    long next(long time);

    /** Like {@link #next}, for a time that {@code next} gave. */
    default long after(long start) {
        return next(start);
    }

    /** The usual width of a bucket; exact only where all are equally wide. */
    long typicalNanos();

    /** Whether the buckets follow the UTC clock. */
    boolean isUtc();
}
