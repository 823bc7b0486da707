package io.kdb.sql.exec;

import io.kdb.sql.aggregate.Accumulator;
import io.kdb.sql.aggregate.Aggregation;
import io.kdb.sql.aggregate.Grouping;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.group.Grouper;
import io.kdb.sql.plan.AggregateCall;
import io.kdb.sql.plan.TimeMatch;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.timejoin.Cells;
import io.kdb.sql.timejoin.LastRows;
import io.kdb.sql.timejoin.RangeTotals;
import io.kdb.sql.timejoin.Timeline;
import io.kdb.store.column.Batch;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** Finds what a time join adds to one stretch of left rows. */
final class TimeSearch {
    /** The search for rows before the stretch goes back at least this far at first, and then ever further. */
    private static final long FIRST_LOOK_BACK_NANOS = 4 * Nanos.SECOND;

    private static final int LOOK_BACK_GROWTH = 16;

    /** A row's key and time, and its place and time in a timeline. */
    private static final long INDEX_BYTES_PER_ROW = 24;

    private final TimeMatch match;
    private final RightRows right;
    private final List<Variable> values;
    private final QueryContext context;
    private final Grouper grouper;

    /** For each left row the number of its key, or {@link Timeline#NONE} if it cannot match, and its time. */
    private final int[] keys;

    private final long[] times;
    private int rows;
    private Batch distinctKeys = new Batch(0, new Vector[0]);

    /** The added columns. */
    @FunctionalInterface
    interface Result {
        /** Those of {@code count} consecutive left rows, valid until the next call. */
        Batch of(int firstRow, int count);
    }

    /** What takes in the right rows. */
    @FunctionalInterface
    private interface Sink {
        void add(Grouping keys, Vector time, Vector sequence, Batch values);
    }

    /** @param values the first columns of the right rows, which are passed on or aggregated */
    TimeSearch(TimeMatch match, int leftRows, RightRows right, List<Variable> values, QueryContext context) {
        this.match = match;
        this.right = right;
        this.values = values;
        this.context = context;
        grouper = new Grouper(Exprs.types(match.left().keys()), 0);
        keys = new int[leftRows];
        times = new long[leftRows];
    }

    /** Takes the next left rows, as their keys and then their time. */
    void addLeft(Batch batch) {
        int size = batch.size();
        int keyColumns = batch.columns().length - 1;
        Grouping grouping = grouper.group(Arrays.copyOf(batch.columns(), keyColumns), size);
        System.arraycopy(grouping.groups(), 0, keys, rows, size);
        LongVector time = batch.column(keyColumns).longs(size);
        System.arraycopy(time.values(), 0, times, rows, size);
        for (int row = 0; time.nulls() != null && row < size; row++) {
            keys[rows + row] = time.isNull(row) ? Timeline.NONE : keys[rows + row];
        }
        rows += size;
    }

    /** @param memory is told how many bytes the search holds, as that grows */
    Result run(LongConsumer memory) {
        closeKeys();
        LongConsumer withIndex = bytes -> memory.accept(bytes + grouper.bytes() + INDEX_BYTES_PER_ROW * rows);
        withIndex.accept(0);
        return switch (match.reach()) {
            case TimeMatch.Last last -> findLast(last, withIndex);
            case TimeMatch.Window window -> aggregate(window, withIndex);
        };
    }

    /** Lists the left side's keys, and takes the rows with a NULL in theirs out of the search. */
    private void closeKeys() {
        Vector[] columns = new Vector[match.left().keys().size()];
        Arrays.setAll(columns, column -> grouper.keys(column, 0, grouper.size(), new VectorBuffer()));
        distinctKeys = new Batch(grouper.size(), columns);
        BitSet withNull = new BitSet();
        for (Vector column : columns) {
            IntStream.range(0, grouper.size()).filter(column::isNull).forEach(withNull::set);
        }
        for (int row = 0; !withNull.isEmpty() && row < rows; row++) {
            keys[row] = keys[row] == Timeline.NONE || withNull.get(keys[row]) ? Timeline.NONE : keys[row];
        }
    }

    private Result findLast(TimeMatch.Last reach, LongConsumer memory) {
        long gap = reach.strict() ? 1 : 0;
        long tolerance = reach.toleranceNanos();
        long greatestAge = tolerance == TimeMatch.Last.ANY_AGE ? tolerance : tolerance - gap;
        Timeline timeline = timeline(-gap);
        LastRows found = new LastRows(timeline, Exprs.types(values));
        Sink sink = counted(found::add, () -> memory.accept(found.bytes()));
        read(timeline.first(), timeline.last(), timeline::hasSlots, sink);
        lookBack(timeline, greatestAge, found, sink);
        return found.finish(0, greatestAge)::of;
    }

    private Result aggregate(TimeMatch.Window window, LongConsumer memory) {
        Cells cells = new Cells(keys, times, distinctKeys.size(), window.fromNanos(), window.toNanos());
        Timeline edges = cells.edges();
        Totals ofCells = new Totals(window.calls(), values, edges.slots());
        Totals ofWindows = new Totals(window.calls(), values, rows);
        LastRows prevailing =
                window.prevailing() ? new LastRows(timeline(window.fromNanos()), Exprs.types(values)) : null;
        // Merging holds the states of the cells and of one level of the tree above them.
        Runnable count = () -> memory.accept(2 * INDEX_BYTES_PER_ROW * rows
                + 2 * ofCells.bytes()
                + ofWindows.bytes()
                + (prevailing == null ? 0 : prevailing.bytes()));
        VectorBuffer[] buffers = VectorBuffer.forColumns(values.size());
        Sink sink = (grouping, time, sequence, batch) -> {
            cells.place(grouping, time, batch, buffers, ofCells::add);
            if (prevailing != null) {
                prevailing.add(grouping, time, sequence, batch);
            }
        };
        read(edges.first(), edges.last(), edges::hasSlots, counted(sink, count));
        if (prevailing != null) {
            lookBack(edges, TimeMatch.Last.ANY_AGE, prevailing, counted(prevailing::add, count));
            // A row at the very start of a window is in its cells already.
            prevailing.finish(1, TimeMatch.Last.ANY_AGE).forEachFound(rows, ofWindows::add);
        }
        RangeTotals ranges = cells.ranges();
        Vector[] results = new Vector[window.calls().size()];
        for (int call = 0; call < results.length; call++) {
            Accumulator total = ofWindows.accumulators.get(call);
            Aggregation aggregation = window.calls().get(call).aggregation();
            ranges.merge(aggregation, ofCells.accumulators.get(call), edges.slots(), total, () -> {
                context.checkCancelled();
                count.run();
            });
            results[call] = total.result(rows);
        }
        Batch all = new Batch(rows, results);
        VectorBuffer[] slices = VectorBuffer.forColumns(results.length);
        return (firstRow, size) -> all.slice(firstRow, size, slices);
    }

    /** The left rows, each moved by some time. */
    private Timeline timeline(long nanos) {
        long[] moved = nanos == 0
                ? times
                : Arrays.stream(times)
                        .map(time -> Nanos.saturatedAdd(time, nanos))
                        .toArray();
        return new Timeline(keys, moved, distinctKeys.size());
    }

    /** Reads ever longer spans before a timeline, each only for the keys whose first left row has no match yet. */
    private void lookBack(Timeline searched, long greatestAge, LastRows found, Sink sink) {
        long start = searched.first();
        long earliest =
                greatestAge == TimeMatch.Last.ANY_AGE ? Long.MIN_VALUE : Nanos.saturatedAdd(start, -greatestAge);
        long span = Math.max(FIRST_LOOK_BACK_NANOS, searched.last() / LOOK_BACK_GROWTH - start / LOOK_BACK_GROWTH);
        long end = start;
        while (end > earliest) {
            long from = Math.max(earliest, Nanos.saturatedAdd(end, -span));
            if (!read(from, end - 1, found::lacksFirst, sink)) {
                return;
            }
            end = from;
            span = Math.min(span, Long.MAX_VALUE / LOOK_BACK_GROWTH) * LOOK_BACK_GROWTH;
        }
    }

    /** Reads the right rows of some keys in a range of time, and returns whether there were any such keys. */
    private boolean read(long from, long to, IntPredicate wanted, Sink sink) {
        int[] chosen = IntStream.range(0, distinctKeys.size()).filter(wanted).toArray();
        if (chosen.length == 0) {
            return false;
        }
        List<Variable> layout = right.layout();
        int[] keyColumns =
                match.right().keys().stream().mapToInt(layout::indexOf).toArray();
        int time = layout.indexOf(match.right().time());
        int sequence = layout.indexOf(match.sequence());
        Batch chosenKeys = distinctKeys.gather(chosen, chosen.length, VectorBuffer.forColumns(keyColumns.length));
        right.read(
                from,
                to,
                chosenKeys,
                batch -> sink.add(
                        grouper.group(batch.project(keyColumns).columns(), batch.size()),
                        batch.column(time),
                        batch.column(sequence),
                        new Batch(batch.size(), Arrays.copyOf(batch.columns(), values.size()))));
        return true;
    }

    private static Sink counted(Sink sink, Runnable countMemory) {
        return (grouping, time, sequence, batch) -> {
            sink.add(grouping, time, sequence, batch);
            countMemory.run();
        };
    }

    /** The states of all of a window's aggregates, for a fixed number of groups. */
    private static final class Totals {
        final List<Accumulator> accumulators = new ArrayList<>();
        private final List<Feed> feeds = new ArrayList<>();

        Totals(List<AggregateCall> calls, List<Variable> layout, int groups) {
            for (AggregateCall call : calls) {
                Accumulator accumulator = call.aggregation().accumulators().get();
                accumulator.resize(Math.max(1, groups));
                accumulators.add(accumulator);
                feeds.add(new Feed(
                        call.filter(), List.of(new Feed.Target(accumulator, call.arguments(), false)), layout));
            }
        }

        void add(Batch batch, Grouping grouping) {
            for (Feed feed : feeds) {
                feed.accept(batch, grouping);
                feed.flush();
            }
        }

        long bytes() {
            return accumulators.stream().mapToLong(Accumulator::bytes).sum();
        }
    }
}
