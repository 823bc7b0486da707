package io.kdb.sql.view.refresh;

import io.kdb.sql.expr.Literal;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.view.definition.BucketQuery;
import io.kdb.sql.view.definition.ViewShape;
import io.kdb.sql.view.impact.SeenSymbols;
import io.kdb.sql.view.region.Region;
import io.kdb.sql.view.region.StaleRegions;
import io.kdb.store.column.Batch;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Change;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/**
 * The regions of a view that some commits have made stale. No two of them overlap.
 *
 * @param buckets single buckets, for which every change is known row by row
 * @param ranges the rest
 */
public record DirtySet(List<Bucket> buckets, List<Region> ranges) {
    /** With changes in more buckets than this, they widen to one range for each partition of the base table. */
    static final int MAX_BUCKETS = 8;

    /** The keys that changed in one bucket. Those in {@code lostRows} did not only gain rows. */
    record Bucket(Region region, Set<Literal> lostRows) {
        Set<Literal> keys() {
            return Objects.requireNonNull(region.keys());
        }
    }

    static DirtySet of(List<Change> changes, BucketQuery query) {
        Buckets buckets = query.shape().buckets();
        Marks marks = new Marks(query, buckets::floor, buckets::next, MAX_BUCKETS);
        boolean byBucket = marks.add(changes);
        if (!byBucket) {
            Partitioning partitions = query.base().partitioning();
            marks = new Marks(query, partitions::floor, partitions::next, Integer.MAX_VALUE);
            marks.add(changes);
        }

        List<Region> ranges = new ArrayList<>();
        for (Change change : changes) {
            if (change instanceof Change.Span span) {
                ranges.add(Region.covering(span.from(), span.to(), buckets, null));
            }
        }
        List<Bucket> singles = new ArrayList<>();
        for (Mark mark : marks.byStart.values()) {
            Region region = Region.covering(mark.first, mark.last, buckets, mark.allKeys ? null : mark.keys);
            if (byBucket && !mark.allKeys && ranges.stream().noneMatch(region::overlaps)) {
                singles.add(new Bucket(region, mark.lostRows));
            } else {
                ranges.add(region);
            }
        }
        return new DirtySet(singles, StaleRegions.joinOverlapping(ranges));
    }

    /** Regions that hold all the rows which some changes reach. With windows, those may be any from the first on. */
    public static List<Region> staleRegions(List<Change> changes, BucketQuery query) {
        List<Region> dirty = of(changes, query).regions();
        return query.windows() == null || dirty.isEmpty()
                ? dirty
                : List.of(new Region(Region.hull(dirty).from(), Long.MAX_VALUE, null));
    }

    /** All the regions, of both kinds. */
    List<Region> regions() {
        return Stream.concat(buckets.stream().map(Bucket::region), ranges.stream())
                .toList();
    }

    /** What changed in one stretch of time, from {@code start} to just before {@code end}. */
    private static final class Mark {
        final long start;
        final long end;
        final Set<Literal> keys = new HashSet<>();
        final Set<Literal> lostRows = new HashSet<>();
        final SeenSymbols appended = new SeenSymbols();
        boolean allKeys;
        long first = Long.MAX_VALUE;
        long last = Long.MIN_VALUE;

        Mark(long start, long end) {
            this.start = start;
            this.end = end;
        }
    }

    /** Sorts changed rows into stretches of time. */
    private static final class Marks {
        final Map<Long, Mark> byStart = new TreeMap<>();
        private final TableSchema base;
        private final ViewShape.Key key;
        private final LongUnaryOperator floor;
        private final LongUnaryOperator next;
        private final int limit;

        Marks(BucketQuery query, LongUnaryOperator floor, LongUnaryOperator next, int limit) {
            base = query.base();
            key = query.shape().key();
            this.floor = floor;
            this.next = next;
            this.limit = limit;
        }

        /** Returns false, and stops, on passing the limit. */
        boolean add(List<Change> changes) {
            for (Change change : changes) {
                if (change instanceof Change.Rows rows
                        && !(add(rows.appended(), base.timeColumn(), key.baseColumn(), false)
                                && add(rows.removed(), 0, 1, true))) {
                    return false;
                }
            }
            return true;
        }

        private boolean add(Batch rows, int timeColumn, int keyColumn, boolean removed) {
            // Of a removed row the store keeps only the column that the table is clustered by.
            boolean keyIsKnown = !removed || !key.exists() || key.baseColumn() == base.keyColumn();
            Mark mark = null;
            for (int row = 0; row < rows.size(); row++) {
                long time = rows.column(timeColumn).getLong(row);
                if (mark == null || time < mark.start || time >= mark.end) {
                    mark = byStart.computeIfAbsent(
                            floor.applyAsLong(time), start -> new Mark(start, next.applyAsLong(time)));
                    if (byStart.size() > limit) {
                        return false;
                    }
                }
                mark.first = Math.min(mark.first, time);
                mark.last = Math.max(mark.last, time);
                if (!keyIsKnown) {
                    mark.allKeys = true;
                } else if (removed) {
                    Literal value = key.of(rows, keyColumn, row);
                    mark.keys.add(value);
                    mark.lostRows.add(value);
                } else if (key.exists() ? mark.appended.mayBeNew(rows.column(keyColumn), row) : mark.keys.isEmpty()) {
                    mark.keys.add(key.of(rows, keyColumn, row));
                }
            }
            return true;
        }
    }
}
