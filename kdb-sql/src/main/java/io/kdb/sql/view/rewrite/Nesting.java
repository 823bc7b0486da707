package io.kdb.sql.view.rewrite;

import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Calendars;
import io.kdb.sql.time.Period;
import io.kdb.store.table.Table;

/** The claim that each coarse bucket is whole fine buckets. With a time zone it may hold in one year and not in another. */
record Nesting(Buckets fine, Buckets coarse) {
    /** How many edges may be tested in a partition beyond one for each row, which bounds the cost by that of reading it. */
    private static final long SPARE_EDGES = 4096;

    /** Whether it holds for the coarse buckets in which a table or a view has rows within a period. */
    boolean holdsIn(Table table, Period period) {
        if (Calendars.alwaysNest(fine, coarse)) {
            return true;
        }
        return table.schema().isTimeSeries()
                && table.partitions(period.from(), period.to()).stream()
                        .allMatch(partition -> edgesAgree(
                                Math.max(partition.minTime(), period.from()),
                                Math.min(partition.maxTime(), period.to()),
                                partition.rows() + SPARE_EDGES));
    }

    private boolean edgesAgree(long from, long to, long mostEdges) {
        long edge = coarse.floor(from);
        for (long left = mostEdges; left > 0 && edge != Long.MAX_VALUE && fine.floor(edge) == edge; left--) {
            if (edge > to) {
                return true;
            }
            edge = coarse.next(edge);
        }
        return false;
    }
}
