package io.kdb.sql.exec;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.SortKey;
import io.kdb.sql.plan.TimeMatch;
import io.kdb.sql.rule.TimeRanges;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.timejoin.Timeline;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.VectorBuffer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The right side of a time join, read a range of time at a time by any thread. Where a range reaches its scans, each read
 * is a small query of its own. Otherwise the rows are computed once and held in time order.
 */
final class RightRows {
    private final Plan plan;
    private final TimeMatch.Side side;
    private final List<Variable> layout;
    private final QueryContext context;
    private final boolean readsRanges;
    private @Nullable Batch held;

    /** @param layout the columns to read, the side's time and keys among them */
    RightRows(Plan input, TimeMatch.Side side, List<Variable> layout, QueryContext context) {
        this.plan = input;
        this.side = side;
        this.layout = layout;
        this.context = context;
        // A bucket is computed again for each range that it starts in or before, which a long one does not repay.
        readsRanges = TimeRanges.reachScans(input, side.time()) && Clocks.longestBucketNanos(input) <= Nanos.DAY;
    }

    List<Variable> layout() {
        return layout;
    }

    /**
     * Hands over the rows from one time to another, both included, in any order.
     *
     * @param keys the keys that are wanted; rows of others may come too
     */
    void read(long from, long to, Batch keys, Consumer<Batch> action) {
        if (readsRanges) {
            Parts parts =
                    context.measure(plan, parts(TimeRanges.narrowed(plan, side.time(), from, to, keyConditions(keys))));
            for (int part = 0; part < parts.count(); part++) {
                drain(parts.open(part), action);
            }
            return;
        }
        Batch rows = held();
        long[] times =
                rows.column(layout.indexOf(side.time())).longs(rows.size()).values();
        int end = to == Long.MAX_VALUE ? rows.size() : Timeline.firstAtLeast(times, 0, rows.size(), to + 1);
        VectorBuffer[] buffers = VectorBuffer.forColumns(layout.size());
        for (int row = Timeline.firstAtLeast(times, 0, end, from); row < end; row += Batch.MAX_ROWS) {
            context.checkCancelled();
            action.accept(rows.slice(row, Math.min(Batch.MAX_ROWS, end - row), buffers));
        }
    }

    /** Its memory is counted until the query ends. */
    private synchronized Batch held() {
        if (held == null) {
            Plan timed = new Plan.Filter(plan, TimeRanges.compare(side.time(), ">=", Long.MIN_VALUE));
            BatchBuilder rows = new BatchBuilder(Exprs.types(layout));
            Reservation memory = new Reservation(context);
            Plan sorted = new Plan.Sort(timed, List.of(SortKey.ascending(side.time())));
            drain(parts(sorted).gathered(context).open(0), batch -> {
                rows.append(batch);
                memory.resize(rows.bytes());
            });
            held = rows.build();
        }
        return held;
    }

    private Parts parts(Plan rows) {
        return new Planner(context).parts(rows, layout);
    }

    private static void drain(BatchCursor cursor, Consumer<Batch> action) {
        try (cursor) {
            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                action.accept(batch);
            }
        }
    }

    private List<Expr> keyConditions(Batch keys) {
        List<Expr> conditions = new ArrayList<>();
        for (int column = 0; column < side.keys().size(); column++) {
            Variable key = side.keys().get(column);
            Set<Literal> values = new LinkedHashSet<>();
            for (int row = 0; row < keys.size(); row++) {
                values.add(new Literal(keys.column(column).get(row), key.type()));
            }
            conditions.add(new Expr.In(key, List.copyOf(values)));
        }
        return conditions;
    }
}
