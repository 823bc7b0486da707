package io.kdb.sql.view.impact;

import io.kdb.sql.aggregate.BasicAggregates;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.exec.Executor;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.AggregateCall;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.OuterValue;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.TimeMatch;
import io.kdb.sql.rule.Optimizer;
import io.kdb.sql.rule.TimeRanges;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Nanos;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Small queries on the tables as they are now, which tell more of the rows that a change reaches than its own values do. */
public final class Lookups {
    private static final int MOST_COMBINATIONS = 100_000;

    /** The search for a next row goes this far ahead at first, and then ever further. */
    private static final long FIRST_LOOK_AHEAD_NANOS = 4 * Nanos.SECOND;

    private static final int LOOK_AHEAD_GROWTH = 16;

    /** So few rows are read in one query. */
    private static final long FEW_ROWS = 16;

    private final Function<Plan, BatchCursor> run;
    private final UnaryOperator<Plan> optimizer;
    private long rowsLeft;

    /** Together they read about {@code maxRows} rows at most: one that would read more is not made. */
    public Lookups(UnaryOperator<Plan> optimizer, Function<Plan, BatchCursor> run, long maxRows) {
        this.optimizer = optimizer;
        this.run = run;
        rowsLeft = maxRows;
    }

    /** Look-ups that read nothing, and find one row. */
    static Lookups imagined() {
        return new Lookups(Optimizer::optimize, plan -> anyRow(plan.outputs()).cursor(), Long.MAX_VALUE);
    }

    static Batch anyRow(List<Variable> columns) {
        BatchBuilder row = new BatchBuilder(Exprs.types(columns));
        row.appendRow(columns.stream()
                .map(column -> column.type().isText() ? "" : (Object) 0L)
                .toArray());
        return row.build();
    }

    /**
     * Areas that hold all the rows of a plan within an area, and bound some more columns; {@code null} if it cannot tell.
     *
     * @param columns texts and integers
     * @param time a column without NULLs. Each of its buckets has an area of its own, unless it is like the one before.
     */
    @Nullable
    List<Area> rows(Plan plan, Area area, List<Variable> columns, @Nullable Variable time, Buckets buckets) {
        List<Assignment> keys = new ArrayList<>(Assignment.identity(columns));
        if (time != null) {
            keys.add(new Assignment(new Variable("$bucket", DataType.TIMESTAMP), new Expr.Bucket(time, buckets)));
        }
        Batch found = read(new Plan.Aggregate(area.within(plan), keys, List.of()));
        if (found == null) {
            return null;
        }
        Map<Long, Stretch> byBucket = new TreeMap<>();
        for (int row = 0; row < found.size(); row++) {
            byBucket.computeIfAbsent(
                            time == null ? 0 : found.column(columns.size()).getLong(row), _ -> new Stretch(columns))
                    .add(found.columns(), row);
        }
        return time == null ? byBucket.values().stream().map(Stretch::area).toList() : runs(byBucket, time, buckets);
    }

    /**
     * For each of some keys, the time of its first row after a time. It has none for a key without one, or if it cannot
     * tell.
     *
     * @param area lists the values of every key column
     * @param count how many keys the area has
     */
    Map<List<@Nullable Object>, Long> nextTimes(Plan plan, TimeMatch.Side side, Area area, long count, long after) {
        Map<List<@Nullable Object>, Long> next = new HashMap<>();
        Plan rows = optimizer.apply(area.within(plan));
        if (!TimeRanges.reachScans(rows, side.time())) {
            return next;
        }
        long span = FIRST_LOOK_AHEAD_NANOS;
        for (long done = after; done < Long.MAX_VALUE && next.size() < count; ) {
            Plan rest = TimeRanges.narrowed(rows, side.time(), done + 1, Long.MAX_VALUE, List.of());
            long to = span == Long.MAX_VALUE || Executor.estimateRowsRead(rest) <= FEW_ROWS
                    ? Long.MAX_VALUE
                    : Nanos.saturatedAdd(done, span);
            Batch found = read(firstTimes(
                    area.where(side.time(), new Bound.Times(done + 1, to)).within(plan), side));
            if (found == null) {
                break;
            }
            addFirstTimes(found, next);
            done = to;
            span = span > Long.MAX_VALUE / LOOK_AHEAD_GROWTH ? Long.MAX_VALUE : span * LOOK_AHEAD_GROWTH;
        }
        return next;
    }

    private static Plan firstTimes(Plan rows, TimeMatch.Side side) {
        AggregateCall first = AggregateCall.of(
                new Variable("$next", DataType.TIMESTAMP),
                BasicAggregates.extreme(DataType.TIMESTAMP, false),
                List.of(side.time()),
                Literal.TRUE);
        return new Plan.Aggregate(
                rows, Assignment.identity(side.keys().stream().distinct().toList()), List.of(first));
    }

    private static void addFirstTimes(Batch found, Map<List<@Nullable Object>, Long> into) {
        int time = found.columns().length - 1;
        for (int row = 0; row < found.size(); row++) {
            List<@Nullable Object> key = new ArrayList<>();
            for (int column = 0; column < time; column++) {
                key.add(found.column(column).get(row));
            }
            if (!found.column(time).isNull(row)) {
                into.putIfAbsent(key, found.column(time).getLong(row));
            }
        }
    }

    /** One area for each run of consecutive buckets with the same values. */
    private static List<Area> runs(Map<Long, Stretch> byBucket, Variable time, Buckets buckets) {
        record Run(Area values, Bound.Times times) {}
        List<Run> runs = new ArrayList<>();
        byBucket.forEach((start, stretch) -> {
            Area values = stretch.area();
            boolean goesOn = !runs.isEmpty()
                    && runs.getLast().times.last() == start - 1
                    && runs.getLast().values.equals(values);
            long first = goesOn ? runs.removeLast().times.first() : start;
            runs.add(new Run(values, new Bound.Times(first, start).unbucketed(buckets)));
        });
        return runs.stream().map(run -> run.values.where(time, run.times)).toList();
    }

    /** Null if it would read or give too much, needs the values of an outer query, or fails on some row. */
    private @Nullable Batch read(Plan query) {
        if (!OuterValue.readBy(query).isEmpty()) {
            return null;
        }
        Plan plan = optimizer.apply(query);
        long expected = Executor.estimateRowsRead(plan);
        if (expected > rowsLeft) {
            return null;
        }
        rowsLeft -= expected;
        BatchBuilder rows = new BatchBuilder(Exprs.types(query.outputs()));
        try (BatchCursor cursor = run.apply(new Plan.Project(plan, Assignment.identity(query.outputs())))) {
            for (Batch batch = cursor.next();
                    batch != null && rows.size() <= MOST_COMBINATIONS;
                    batch = cursor.next()) {
                rows.append(batch);
            }
        } catch (SqlException e) {
            if (e.state() == SqlState.QUERY_CANCELED) {
                throw e;
            }
            // The view's own query may never meet that row, and reports it if it does.
            return null;
        }
        return rows.size() > MOST_COMBINATIONS ? null : rows.build();
    }
}
