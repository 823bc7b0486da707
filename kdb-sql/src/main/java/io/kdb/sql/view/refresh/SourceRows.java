package io.kdb.sql.view.refresh;

import io.kdb.sql.exec.Executor;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.view.definition.BucketQuery;
import io.kdb.sql.view.definition.MovingWindows;
import io.kdb.sql.view.definition.Reach;
import io.kdb.sql.view.expiry.RetainedStates;
import io.kdb.sql.view.region.Region;
import io.kdb.sql.view.region.Walk;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.table.PartitionInfo;
import io.kdb.store.table.Table;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what a view's {@link MovingWindows} run over, from its table and from what it has kept of dropped partitions. */
record SourceRows(
        BucketQuery query,
        MovingWindows windows,
        Table base,
        RetainedStates retained,
        Function<Plan, BatchCursor> run) {

    /** The source rows of a walk's slice for some keys, in any order; null if they were too many, and it has been cut. */
    @Nullable
    Batch read(Walk walk, @Nullable Set<Literal> keys) {
        Region slice = walk.slice(keys);
        BatchBuilder states = new BatchBuilder(query.stateTypes());
        retained.read(slice, run, states, walk.limit());
        if (states.size() == 0) {
            return read(query.rows(base, slice), windows.types(), windows.timeColumn(), walk);
        }
        states.appendAll(run.apply(query.states(base, slice)), walk.limit());
        if (states.size() > walk.limit()) {
            walk.cut(query.stateRows().bucketStarts(states.build()), states.size());
            return null;
        }
        return read(query.rows(states.build()), windows.types(), windows.timeColumn(), walk);
    }

    /** The rows of a plan over a walk's slice; null if they were too many, and it has been cut. */
    @Nullable
    Batch read(Plan plan, List<DataType> types, int timeColumn, Walk walk) {
        BatchBuilder rows = new BatchBuilder(types);
        rows.appendAll(run.apply(plan), walk.limit());
        if (rows.size() > walk.limit()) {
            walk.cut(rows.build().column(timeColumn), rows.size());
            return null;
        }
        return rows.build();
    }

    RowKeys keysOf(Batch rows) {
        return RowKeys.of(rows, windows.keyColumn(), query.shape().key());
    }

    /** A walk over the times at which there may be source rows, or rows of other tables. */
    Walk walk(long from, long to, boolean backwards, long width, Table... others) {
        List<Table> tables = Stream.of(Stream.of(base), Stream.ofNullable(retained.table()), Stream.of(others))
                .flatMap(some -> some)
                .toList();
        return new Walk(
                new Region(from, to, null), backwards, width, query.shape().buckets(), tables);
    }

    /** A guess at how much time a reach covers for some keys, from how densely the table has their rows up to a time. */
    long width(Reach reach, Set<Literal> keys, long time) {
        double gap = (double) query.shape().buckets().typicalNanos();
        List<PartitionInfo> partitions = base.partitions(Long.MIN_VALUE, time);
        if (reach.rows() > 0 && !partitions.isEmpty()) {
            PartitionInfo near = partitions.getLast();
            long rows = Executor.estimateRowsRead(query.rows(base, new Region(near.minTime(), near.maxTime(), keys)));
            double rowsOfAKey = Math.max(1, (double) rows / keys.size());
            gap = Math.max(gap, (near.maxTime() - near.minTime()) / rowsOfAKey);
        }
        return reach.width(gap);
    }
}
