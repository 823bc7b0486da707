package io.kdb.store.table;

import io.kdb.store.segment.DeletedRows;

/** Some rows of one partition, of which some may be deleted. Rows are numbered from 0, the deleted ones too. */
public sealed interface Part permits SegmentPart, Tail {
    int size();

    DeletedRows deleted();

    long minTime();

    long maxTime();

    /** The number of the row with an identity, or -1 if it is not here or is deleted. */
    int find(long key, long time, long arrival);

    /** This part with some more rows deleted. */
    Part without(int[] rows);

    default int liveRows() {
        return size() - deleted().count();
    }

    default boolean overlaps(long from, long to) {
        return minTime() <= to && maxTime() >= from;
    }
}
