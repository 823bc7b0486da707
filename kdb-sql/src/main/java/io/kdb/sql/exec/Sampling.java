package io.kdb.sql.exec;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.fill.FilledRows;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Gaps;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.SortKey;
import io.kdb.sql.time.Buckets;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps of SAMPLE BY that depend on all of its rows: FILL, and ALIGN TO FIRST OBSERVATION. */
final class Sampling {
    /** What the grid takes for each group beside the group itself: its links, its order and the choices of PREV. */
    private static final int GRID_BYTES_PER_ROW = 48;

    private Sampling() {}

    static Parts fill(Parts groups, Gaps gaps, QueryContext context) {
        List<Variable> layout = Stream.concat(gaps.order().stream(), groups.layout().stream())
                .distinct()
                .toList();
        return RowSteps.project(groups, Assignment.identity(layout))
                .gathered(context)
                .map(gaps.outputs(), cursor -> new Filler(cursor, layout, gaps, context));
    }

    /** Whether a plan gives rows of a fill, which come in order, and that order is the one of these keys. */
    static boolean isFilledInOrder(Plan plan, List<SortKey> keys) {
        List<Expr> columns = new ArrayList<>(keys.size());
        for (SortKey key : keys) {
            if (key.descending() || key.nullsFirst()) {
                return false;
            }
            columns.add(key.variable());
        }
        return isFilledInOrderOf(plan, columns);
    }

    private static boolean isFilledInOrderOf(Plan plan, List<Expr> keys) {
        return switch (plan) {
            case Plan.Fill fill -> keys.equals(fill.gaps().order());
            case Plan.Filter filter -> isFilledInOrderOf(filter.input(), keys);
            case Plan.Boundary boundary -> isFilledInOrderOf(boundary.input(), keys);
            case Plan.Project project -> {
                Map<Variable, Expr> definitions = Assignment.definitions(project.assignments());
                List<Expr> below = Exprs.map(keys, key -> Exprs.substitute(key, definitions));
                yield isFilledInOrderOf(project.input(), List.copyOf(new LinkedHashSet<>(below)));
            }
            default -> false;
        };
    }

    /** The first part to be opened reads the input once more, for its earliest time. */
    static Parts alignToFirst(Parts input, Plan.FirstObservation step, QueryContext context) {
        List<Variable> layout = new ArrayList<>(input.layout());
        layout.add(step.bucket());
        Origin origin = new Origin(step, context);
        return new Parts(layout, input.count(), part -> {
            List<Assignment> columns = Assignment.identity(input.layout());
            columns.add(new Assignment(step.bucket(), new Expr.Bucket(step.time(), origin.buckets())));
            return RowSteps.project(input, columns).open(part);
        });
    }

    private static final class Origin {
        private final Plan.FirstObservation step;
        private final QueryContext context;
        private @Nullable Buckets buckets;

        Origin(Plan.FirstObservation step, QueryContext context) {
            this.step = step;
            this.context = context;
        }

        synchronized Buckets buckets() {
            if (buckets == null) {
                Plan earliest =
                        new Plan.Limit(new Plan.Sort(step.input(), List.of(SortKey.ascending(step.time()))), 0, 1);
                try (BatchCursor cursor = new Planner(context)
                        .parts(earliest, List.of(step.time()))
                        .open(0)) {
                    Batch first = cursor.next();
                    buckets = step.buckets()
                            .apply(first != null && first.column(0).get(0) instanceof Long time ? time : 0);
                }
            }
            return buckets;
        }
    }

    private static final class Filler extends Operator {
        private final List<Variable> layout;
        private final Gaps gaps;
        private final QueryContext context;
        private final Reservation memory;
        private @Nullable FilledRows rows;

        Filler(BatchCursor input, List<Variable> layout, Gaps gaps, QueryContext context) {
            super(input);
            this.layout = layout;
            this.gaps = gaps;
            this.context = context;
            memory = new Reservation(context);
        }

        @Override
        public @Nullable Batch next() {
            if (rows == null) {
                rows = collect();
            }
            context.checkCancelled();
            return rows.next();
        }

        private FilledRows collect() {
            BatchBuilder held = new BatchBuilder(Exprs.types(layout));
            for (Batch batch = input.next(); batch != null; batch = input.next()) {
                held.append(batch);
                memory.resize(2 * held.bytes() + (long) GRID_BYTES_PER_ROW * held.size());
            }
            input.close();
            FilledRows filled = new FilledRows(held.build(), layout, gaps);
            long limit = context.limits().maxGroups();
            if (filled.size() > limit) {
                throw new SqlException(
                        SqlState.PROGRAM_LIMIT_EXCEEDED,
                        "FILL would make about " + Math.round(filled.size()) + " rows, more than max_groups allows ("
                                + limit + "); use wider buckets or a shorter range, or raise --max-groups");
            }
            return filled;
        }

        @Override
        public void close() {
            memory.close();
            super.close();
        }
    }
}
