package io.kdb.store.table;

import io.kdb.store.segment.DeletedRows;
import io.kdb.store.segment.Segment;

/**
 * A segment file as one version of its table sees it.
 *
 * @param id names the file, and is unique in the database
 */
public record SegmentPart(long id, Segment segment, DeletedRows deleted) implements Part {
    @Override
    public int size() {
        return segment.info().rows();
    }

    @Override
    public long minTime() {
        return segment.info().minTime();
    }

    @Override
    public long maxTime() {
        return segment.info().maxTime();
    }

    @Override
    public int find(long key, long time, long arrival) {
        int row = overlaps(time, time) ? segment.find(key, time, arrival) : -1;
        return row < 0 || deleted.contains(row) ? -1 : row;
    }

    /** Like {@link #find}, for a segment that is sorted by another key: it looks in every run. */
    public int findInAnyRun(long time, long arrival) {
        int row = segment.findInAnyRun(time, arrival);
        return row < 0 || deleted.contains(row) ? -1 : row;
    }

    @Override
    public SegmentPart without(int[] rows) {
        return new SegmentPart(id, segment, deleted.with(rows));
    }
}
