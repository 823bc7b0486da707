package io.kdb.sql.fill;

import io.kdb.sql.expr.Exprs;
import io.kdb.sql.group.Grouper;
import io.kdb.sql.plan.Gaps;
import io.kdb.sql.sort.RowOrder;
import io.kdb.sql.time.Buckets;
import io.kdb.store.column.Batch;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import org.agrona.collections.IntArrayList;

/** Walks every key of every bucket, a batch at a time, and knows the rows of the key at, before and after each place. */
final class Grid {
    static final int NONE = -1;

    // For each place of the current batch: its bucket, a row that shows its key, and the rows around it.
    final long[] buckets = new long[Batch.MAX_ROWS];
    final boolean[] timeless = new boolean[Batch.MAX_ROWS];
    final int[] keyRows = new int[Batch.MAX_ROWS];
    final int[] own = new int[Batch.MAX_ROWS];
    final int[] before = new int[Batch.MAX_ROWS];
    final int[] after = new int[Batch.MAX_ROWS];

    private final LongVector times;
    private final int[] rowsWithoutTime;

    /** For each row, the next one of its key. */
    private final int[] following;

    // For each key, in their order: one of its rows, the last one passed and the next.
    private final int[] samples;
    private final int[] passed;
    private final int[] coming;

    private final Buckets division;
    private final long lastBucket;
    private long bucket;
    private boolean bucketsLeft;
    private int key;
    private int timelessPassed;

    /** @param rows the bucket, then the keys, then any other columns */
    Grid(Batch rows, Gaps gaps) {
        times = rows.column(0).longs(rows.size());
        int[] byKey = RowOrder.of(rows, keysThenBucket(gaps.keys().size()));
        following = new int[rows.size()];
        samples = gaps.keys().isEmpty() ? new int[] {rows.size() == 0 ? NONE : byKey[0]} : firstRows(rows, gaps, byKey);
        link(byKey);
        coming = Arrays.stream(samples).map(this::ifTimed).toArray();
        passed = new int[samples.length];
        Arrays.fill(passed, NONE);
        rowsWithoutTime = Arrays.stream(byKey).filter(times::isNull).toArray();

        LongSummaryStatistics seen = Arrays.stream(byKey)
                .filter(row -> !times.isNull(row))
                .mapToLong(times::getLong)
                .summaryStatistics();
        Long from = gaps.from();
        Long to = gaps.to();
        boolean bounded = seen.getCount() > 0 || (from != null && to != null && from < to);
        division = gaps.buckets().apply(seen.getCount() > 0 ? seen.getMin() : 0);
        bucketsLeft = bounded && samples.length > 0;
        bucket = from == null ? seen.getMin() : division.floor(from);
        lastBucket = to == null ? seen.getMax() : to - 1;
        passEarlierRows();
    }

    /** About how many places there are. */
    double size() {
        return bucketsLeft
                ? (Math.floor(((double) lastBucket - bucket) / division.typicalNanos()) + 1) * samples.length
                : 0;
    }

    long timeOf(int row) {
        return times.getLong(row);
    }

    /** Moves on to the next batch and returns its size, which is 0 at the end. Rows without a time come last. */
    int advance() {
        int count = 0;
        for (; bucketsLeft && count < Batch.MAX_ROWS; count++) {
            int next = coming[key];
            boolean here = next != NONE && times.getLong(next) == bucket;
            buckets[count] = bucket;
            keyRows[count] = samples[key];
            own[count] = here ? next : NONE;
            before[count] = passed[key];
            after[count] = next;
            if (here) {
                passed[key] = next;
                coming[key] = following[next];
            }
            if (++key == samples.length) {
                key = 0;
                bucket = division.next(bucket);
                bucketsLeft = bucket <= lastBucket && bucket < Long.MAX_VALUE;
            }
        }
        Arrays.fill(timeless, 0, count, false);
        for (; timelessPassed < rowsWithoutTime.length && count < Batch.MAX_ROWS; count++) {
            timeless[count] = true;
            own[count] = rowsWithoutTime[timelessPassed++];
            keyRows[count] = own[count];
        }
        return count;
    }

    /** Rows outside the grid only serve as neighbours, and show their keys. */
    private void passEarlierRows() {
        for (int i = 0; i < coming.length; i++) {
            while (coming[i] != NONE && times.getLong(coming[i]) < bucket) {
                passed[i] = coming[i];
                coming[i] = following[coming[i]];
            }
        }
    }

    private static List<RowOrder.Key> keysThenBucket(int keys) {
        return IntStream.rangeClosed(1, keys + 1)
                .mapToObj(column -> new RowOrder.Key(column % (keys + 1), false, false))
                .toList();
    }

    private static int[] firstRows(Batch rows, Gaps gaps, int[] byKey) {
        int[] columns = IntStream.rangeClosed(1, gaps.keys().size()).toArray();
        Batch keys = rows.project(columns);
        Grouper grouper = new Grouper(Exprs.types(gaps.keys()), 0);
        VectorBuffer[] buffers = VectorBuffer.forColumns(columns.length);
        IntArrayList first = new IntArrayList();
        for (int from = 0; from < byKey.length; from += Batch.MAX_ROWS) {
            int[] some = Arrays.copyOfRange(byKey, from, Math.min(byKey.length, from + Batch.MAX_ROWS));
            int[] groups = grouper.group(keys.gather(some, some.length, buffers).columns(), some.length)
                    .groups();
            for (int i = 0; i < some.length; i++) {
                if (groups[i] == first.size()) {
                    first.addInt(some[i]);
                }
            }
        }
        return first.toIntArray();
    }

    private void link(int[] byKey) {
        int nextKey = 1;
        for (int i = 0; i < byKey.length; i++) {
            int next = i + 1 < byKey.length ? byKey[i + 1] : NONE;
            boolean keyEnds = nextKey < samples.length && next == samples[nextKey];
            following[byKey[i]] = keyEnds ? NONE : ifTimed(next);
            nextKey += keyEnds ? 1 : 0;
        }
    }

    private int ifTimed(int row) {
        return row == NONE || times.isNull(row) ? NONE : row;
    }
}
