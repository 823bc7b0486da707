package io.kdb.sql.exec;

import io.kdb.sql.aggregate.OrderedAggregates;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.AggregateCall;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.JoinKeys;
import io.kdb.sql.plan.LookBack;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.ScanBounds;
import io.kdb.sql.plan.SortKey;
import io.kdb.sql.rule.RuleSwitches;
import io.kdb.sql.time.Buckets;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.table.KeyScan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Chooses the operators for each step of a plan, and how its work is split into {@link Parts}. */
final class Planner {
    /** About what a step that holds rows needs for each, beside its values: a place in a hash table or in a sort. */
    private static final long BYTES_PER_ROW = 48;

    /** A value, and the room that its array has for growing. */
    private static final long BYTES_PER_VALUE = 16;

    private static final int USUAL_COLUMNS = 5;

    private final QueryContext context;
    private final long mostHeldRows;
    private final Clocks clocks;

    /** The values of the key that each scan is to read, if this plans just one of some {@link KeySlices}. */
    private final @Nullable Set<@Nullable Object> slice;

    /** Those of the joins whose probing sides are being planned. */
    private final List<HeldKeys> heldKeys = new ArrayList<>();

    /**
     * What a step asks of its input.
     *
     * @param columns the columns that it reads; the input may give more
     * @param slices how the parts must be cut
     * @param rows how many of the first rows it reads
     */
    private record Request(Set<Variable> columns, TimeSlices.Demand slices, long rows) {
        Request unaligned() {
            return new Request(columns, TimeSlices.Demand.NONE, rows);
        }

        /** For a step that holds the rows of one slice at a time. */
        Request alignedTo(Clocks.Trace trace) {
            List<Buckets> alignment = trace.alignedTo(slices.alignment()).alignment();
            long bytes = slices.bytesPerRow() + bytesPerRow(columns.size());
            return new Request(columns, new TimeSlices.Demand(alignment, bytes), rows);
        }

        Request ofRows(long count) {
            return new Request(columns, slices, count);
        }
    }

    Planner(QueryContext context) {
        this(context, null);
    }

    private Planner(QueryContext context, @Nullable Set<@Nullable Object> slice) {
        this.context = context;
        this.slice = slice;
        mostHeldRows = TimeSlices.rowsThatFit(bytesPerRow(USUAL_COLUMNS), context.limits());
        clocks = new Clocks(mostHeldRows);
    }

    private static long bytesPerRow(int columns) {
        return BYTES_PER_ROW + BYTES_PER_VALUE * columns;
    }

    BatchCursor open(Plan plan) {
        return parts(plan, plan.outputs()).gathered(context).open(0);
    }

    /** Some of a plan's outputs, in the given order. */
    Parts parts(Plan plan, List<Variable> columns) {
        Parts parts = plan(plan, new Request(new HashSet<>(columns), TimeSlices.Demand.NONE, Long.MAX_VALUE));
        return RowSteps.project(parts, Assignment.identity(columns));
    }

    private Parts plan(Plan plan, Request request) {
        return context.measure(plan, operators(plan, request));
    }

    private Parts operators(Plan plan, Request request) {
        Request below = new Request(Plans.needs(plan, request.columns), request.slices, Long.MAX_VALUE);
        return switch (plan) {
            case Plan.Scan scan -> scan(scan, request);
            case Plan.Rows rows -> RowSteps.rows(rows, context);
            case Plan.Boundary boundary -> plan(boundary.input(), request);
            case Plan.Filter filter ->
                RowSteps.filter(plan(filter.input(), below), filter.condition(), request.columns);
            case Plan.Project project ->
                RowSteps.project(plan(project.input(), below.ofRows(request.rows)), project.assignments());
            case Plan.Numbering number -> RowSteps.number(plan(number.input(), below), number.sequence());
            case Plan.Aggregate aggregate -> aggregate(aggregate, below, request.columns);
            case Plan.Latest latest -> plan(asAggregate(latest, request.columns), request);
            case Plan.Join join -> join(join, below, request.columns);
            case Plan.TimeJoin join -> TimeJoiner.parts(plan(join.left(), below), join, request.columns, context);
            case Plan.Fill fill -> Sampling.fill(plan(fill.input(), below.unaligned()), fill.gaps(), context);
            case Plan.FirstObservation first ->
                Sampling.alignToFirst(plan(first.input(), below.unaligned()), first, context);
            case Plan.Window window -> window(WindowSteps.withoutUnseenTies(window), request);
            case Plan.Sort sort ->
                sortByKey(sort, request) instanceof Parts keys ? keys : sort(sort, below, request.rows);
            case Plan.Union union -> union(union, request);
            case Plan.Series series -> SeriesCursor.over(plan(series.input(), below.unaligned()), series, context);
            case Plan.Limit limit -> limit(limit, below);
        };
    }

    private Parts union(Plan.Union union, Request request) {
        Variable time = union.time();
        if (time == null || request.slices.equals(TimeSlices.Demand.NONE)) {
            return Concatenation.of(union, request.columns, input -> plan(input, request.unaligned()));
        }
        return Concatenation.seamless(
                union,
                request.columns,
                input -> clocks.trace(input, time) == null
                        ? plan(input, request.unaligned()).gathered(context)
                        : plan(input, request));
    }

    private Parts join(Plan.Join join, Request request, Set<Variable> wanted) {
        if (joinByKey(join, request, wanted) instanceof Parts slices) {
            return slices;
        }
        if (clocks.sliced(join) instanceof SlicedJoin sliced) {
            Parts slices = plan(join.probing(), request.alignedTo(sliced.trace()));
            return sliced.parts(slices, request.columns, wanted, context);
        }
        if (joinByShare(join, request, wanted) instanceof Parts shares) {
            return shares;
        }
        HeldKeys keys = HeldKeys.of(join);
        if (keys != null) {
            heldKeys.add(keys);
        }
        Parts probing = plan(join.probing(), join.keepsHeld() ? request.unaligned() : request);
        heldKeys.remove(keys);
        return HashJoin.parts(
                join, probing, new HashJoin.Held(plan(join.held(), request.unaligned()), keys, 0), wanted, context);
    }

    /** A join on the keys of two tables, one range of keys at a time; {@code null} if it is not such a one. */
    private @Nullable Parts joinByKey(Plan.Join join, Request request, Set<Variable> wanted) {
        if (!request.slices.equals(TimeSlices.Demand.NONE) || (join.keepsHeld() && join.keepsProbing())) {
            return null;
        }
        JoinKeys keys = JoinKeys.of(join.conditions(), join.probing(), join.held());
        for (int i = 0; i < keys.first().size(); i++) {
            if (keyedScan(join.probing(), keys.first().get(i)) instanceof Plan.Scan probing
                    && keyedScan(join.held(), keys.second().get(i)) instanceof Plan.Scan held
                    && Executor.estimateRowsRead(held) >= TimeSlices.ENOUGH_PARTS * TimeSlices.LEAST_ROWS
                    // The slices must have every key of a side whose rows are all kept.
                    && KeySlices.of(join.keepsProbing() ? probing : held) instanceof KeySlices slices
                    && (clocks.sliced(join) == null || slices.mostRows() <= mostHeldRows)) {
                boolean holdsAll = !join.keepsProbing() && holdsEveryRow(join);
                return slices.parts((one, rows) -> {
                    Planner planner = new Planner(context, one);
                    return HashJoin.parts(
                            join,
                            planner.plan(join.probing(), request),
                            new HashJoin.Held(planner.plan(join.held(), request), null, holdsAll ? rows : 0),
                            wanted,
                            context);
                });
            }
        }
        return null;
    }

    /** A join of two large scans, one share of its keys at a time; {@code null} if it is not such a one. */
    private @Nullable Parts joinByShare(Plan.Join join, Request request, Set<Variable> wanted) {
        // A condition may leave so few rows to hold that the further scans are a waste.
        if (!request.slices.equals(TimeSlices.Demand.NONE)
                || !holdsEveryRow(join)
                || !HashShares.suits(join.held())
                || !Executor.isQuickToRepeat(join.probing())) {
            return null;
        }
        JoinKeys keys = JoinKeys.of(join.conditions(), join.probing(), join.held());
        List<Expr> ofProbing = HashShares.hashable(keys.first());
        List<Expr> ofHeld = HashShares.hashable(keys.second());
        long rows = Executor.estimateRowsRead(join.held());
        HashShares shares = HashShares.of(rows, mostHeldRows);
        boolean repays = rows > mostHeldRows || Executor.estimateRowsRead(join.probing()) <= shares.count() * rows;
        if (ofHeld.isEmpty() || !repays) {
            return null;
        }
        Parts probing = plan(join.probing(), request);
        Parts held = plan(join.held(), request);
        return shares.parts(share -> HashJoin.parts(
                join,
                shares.rows(probing, ofProbing, share, request.columns),
                new HashJoin.Held(shares.rows(held, ofHeld, share, request.columns), null, rows / shares.count()),
                wanted,
                context));
    }

    /** Whether the held side is a table's rows in a range of time, whose number is known. */
    private static boolean holdsEveryRow(Plan.Join join) {
        return Plans.scanBelow(join.held()) instanceof Plan.Scan scan
                && ScanBounds.of(scan).residual().isEmpty();
    }

    /** The scan by whose key a plan could be sliced, unless its keys are chosen already. */
    private Plan.@Nullable Scan keyedScan(Plan plan, Expr column) {
        return slice == null
                        && KeySlices.onlyScan(plan, column) instanceof Plan.Scan scan
                        && heldKeys.stream().noneMatch(keys -> keys.reaches(scan))
                ? scan
                : null;
    }

    private Parts scan(Plan.Scan scan, Request request) {
        if (slice != null) {
            return TableScan.ofKeys(scan, slice, request.columns, context);
        }
        List<HeldKeys> joins =
                heldKeys.stream().filter(keys -> keys.reaches(scan)).toList();
        return TableScan.parts(scan, clocks.slicesOf(scan), joins, request.columns, request.slices, context);
    }

    private Parts aggregate(Plan.Aggregate plan, Request request, Set<Variable> wanted) {
        if (clocks.traceAny(plan.input(), Assignment.values(plan.keys())) instanceof Clocks.Trace trace) {
            return Aggregator.each(plan(plan.input(), request.alignedTo(trace)), plan, wanted, context);
        }
        if (aggregateByKey(plan, request.unaligned()) instanceof Parts slices) {
            return slices;
        }
        Parts input = plan(plan.input(), request.unaligned());
        if (input.count() == 1) {
            return aggregateEach(input, plan);
        }
        List<Expr> keys = HashShares.keysOf(plan);
        if (keys.isEmpty() || !HashShares.suits(plan.input())) {
            return aggregateAndMerge(input, plan);
        }
        return Parts.single(plan.outputs(), () -> {
            long rows = Executor.estimateRowsRead(plan.input());
            if (!(HashShares.ofGroups(input, keys, rows, mostHeldRows) instanceof HashShares shares)) {
                return aggregateAndMerge(input, plan).open(0);
            }
            Parts groups = aggregateEach(shares.parts(share -> shares.rows(input, keys, share, request.columns)), plan)
                    .gathered(context);
            return (plan.keys().isEmpty() ? aggregateEach(groups, HashShares.sumOfCounts(plan)) : groups).open(0);
        });
    }

    private Parts aggregateAndMerge(Parts input, Plan.Aggregate plan) {
        Plan.Aggregate.Step step = plan.step();
        Plan.Aggregate.Step early = step.readsStates() ? Plan.Aggregate.Step.MERGE : Plan.Aggregate.Step.PARTIAL;
        Plan.Aggregate.Step late = step.writesStates() ? Plan.Aggregate.Step.MERGE : Plan.Aggregate.Step.FINAL;
        Plan.Aggregate partial = new Plan.Aggregate(plan.input(), plan.keys(), plan.calls(), early);
        List<Assignment> sameKeys = Assignment.identity(Assignment.targets(plan.keys()));
        Parts states = aggregateEach(PartialGroupings.of(input, plan), partial).gathered(context);
        return aggregateEach(states, new Plan.Aggregate(partial, sameKeys, plan.calls(), late));
    }

    /** A grouping by a table's key, one range of keys at a time; {@code null} unless it has much to merge otherwise. */
    private @Nullable Parts aggregateByKey(Plan.Aggregate plan, Request request) {
        if (plan.keys().size() == 1
                && plan.calls().stream().noneMatch(call -> call.aggregation().hasGrowingState())) {
            return null;
        }
        for (Assignment key : plan.keys()) {
            if (keyedScan(plan.input(), key.value()) instanceof Plan.Scan scan
                    && KeySlices.of(scan) instanceof KeySlices slices) {
                return aggregateEach(
                        slices.parts((one, _) -> new Planner(context, one).plan(plan.input(), request)), plan);
            }
        }
        return null;
    }

    private Parts aggregateEach(Parts input, Plan.Aggregate plan) {
        return Aggregator.each(input, plan, Set.copyOf(plan.outputs()), context);
    }

    /** The latest row of a key is the {@code last} of each of its columns. */
    private static Plan asAggregate(Plan.Latest latest, Set<Variable> wanted) {
        List<AggregateCall> calls = new ArrayList<>();
        for (Variable column : latest.outputs()) {
            if (wanted.contains(column) && !latest.keys().contains(column)) {
                List<Expr> arguments = List.of(column, latest.time(), latest.sequence());
                calls.add(AggregateCall.of(column, OrderedAggregates.last(column.type()), arguments, Literal.TRUE));
            }
        }
        return new Plan.Aggregate(latest.input(), Assignment.identity(latest.keys()), calls);
    }

    private Parts window(Plan.Window window, Request above) {
        Set<Variable> wanted = above.columns;
        Request request = new Request(Plans.needs(window, wanted), above.slices, Long.MAX_VALUE);
        WindowSteps steps = new WindowSteps(window, wanted, context);
        if (window.lookBack() == null
                && clocks.traceAny(window.input(), window.partitionBy()) instanceof Clocks.Trace trace) {
            return steps.overEach(plan(window.input(), request.alignedTo(trace)));
        }
        if (WindowTotals.suits(window)) {
            Request rows = new Request(WindowTotals.reads(window, wanted), TimeSlices.Demand.NONE, Long.MAX_VALUE);
            Plan.Aggregate grouping = WindowTotals.grouping(window);
            return WindowTotals.parts(
                    plan(window.input(), rows), window, parts(grouping, grouping.outputs()), wanted, context);
        }
        if (window.lookBack() != null || streamsLags(window)) {
            Plan sorted = new Plan.Sort(window.input(), window.fullOrder());
            return steps.lagsOverKeys() instanceof Parts keys
                    ? keys
                    : steps.lags(plan(sorted, request.unaligned()).gathered(context));
        }
        if (steps.isPlainSort()) {
            Plan sorted = new Plan.Sort(window.input(), window.fullOrder());
            return steps.computed(plan(sorted, request.unaligned()).gathered(context));
        }
        return steps.overKeys() instanceof Parts keys ? keys : steps.overAll(plan(window.input(), request.unaligned()));
    }

    /** Lags in the order of the slices need only each partition's last row to go on from one slice to the next. */
    private boolean streamsLags(Plan.Window window) {
        return LookBack.suits(window)
                && clocks.trace(window.input(), window.orderBy().getFirst().variable()) != null;
    }

    /** A large table in the order of its key and time, which needs no sort; {@code null} if it is not such a one. */
    private @Nullable Parts sortByKey(Plan.Sort sort, Request request) {
        return request.rows >= TimeSlices.LEAST_ROWS
                        && slice == null
                        && !sort.keys().isEmpty()
                        && KeyedRows.of(sort.input()) instanceof KeyedRows rows
                        && rows.isSortedBy(sort.keys())
                        && RuleSwitches.KEY_SPLIT.isOn()
                        && Executor.estimateRowsRead(rows.scan()) >= TimeSlices.LEAST_ROWS
                        && rows.read(KeyScan.Order.ASCENDING, request.columns, context) instanceof Parts keys
                ? keys.gathered(context)
                : null;
    }

    private Parts sort(Plan.Sort sort, Request request, long rows) {
        if (sort.keys().isEmpty() || Sampling.isFilledInOrder(sort.input(), sort.keys())) {
            return plan(sort.input(), request);
        }
        SortKey first = sort.keys().getFirst();
        Clocks.Trace trace = clocks.trace(sort.input(), first.variable());
        if (trace != null) {
            Parts slices = plan(sort.input(), request.alignedTo(trace));
            Parts sorted = Sorter.each(slices, sort.keys(), () -> new Sorter.Wanted(rows), context);
            return first.descending() ? sorted.reversed() : sorted;
        }
        Parts input = plan(sort.input(), request.unaligned());
        boolean fewRows = rows < TimeSlices.LEAST_ROWS;
        if (!fewRows && PileSort.suits(sort.input())) {
            boolean repeatable = Executor.isRepeatable(sort.input());
            // One sorter drops rows as it goes, which piles can do only by reading again.
            if (repeatable || rows == Long.MAX_VALUE) {
                PileSort.Job job = new PileSort.Job(
                        input, repeatable, sort.keys(), sort.keys().size(), rows, UnaryOperator.identity());
                return Parts.single(input.layout(), () -> new PileSort(job, context));
            }
        }
        return Parts.single(input.layout(), () -> {
            Sorter.Wanted wanted = new Sorter.Wanted(rows);
            Parts best = fewRows && input.count() > 1 ? Sorter.each(input, sort.keys(), () -> wanted, context) : input;
            return Sorter.each(best.gathered(context), sort.keys(), () -> wanted, context)
                    .open(0);
        });
    }

    private Parts limit(Plan.Limit limit, Request request) {
        long rows = limit.count() + Math.min(limit.offset(), Long.MAX_VALUE - limit.count());
        Parts input = plan(limit.input(), request.unaligned().ofRows(rows));
        int columns = input.layout().size();
        if (input.count() > 1 && rows < Long.MAX_VALUE) {
            input = input.map(input.layout(), cursor -> new Limit(cursor, columns, 0, rows));
        }
        return input.gathered(context)
                .map(input.layout(), cursor -> new Limit(cursor, columns, limit.offset(), limit.count()));
    }
}
