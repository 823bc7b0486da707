package io.kdb.sql.view.carry;

import io.kdb.sql.exec.Executor;
import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.rule.Optimizer;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.view.definition.GeneralQuery;
import io.kdb.sql.view.impact.Area;
import io.kdb.sql.view.impact.Bound;
import io.kdb.sql.view.impact.Impact;
import io.kdb.sql.view.impact.Lookups;
import io.kdb.sql.view.region.Region;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.table.Change;
import io.kdb.store.table.Table;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link GeneralQuery} for one refresh, with its windows and fills going on from what the view remembers of them. That
 * memory first takes in the changes that it has not seen, and from then on describes the refresh's snapshot.
 */
public final class Carry {
    private final GeneralQuery query;
    private final Table view;
    private final Memory memory;
    private final Function<Plan, BatchCursor> run;
    private final QueryContext context;

    /** The place of each window and fill among all of them, which is the same each time that the query is bound. */
    private final IdentityHashMap<Plan, Integer> places = new IdentityHashMap<>();

    /** Absent if no step is carried. */
    private final @Nullable Narrowing narrowing;

    private final List<CarriedStep> steps;

    public Carry(GeneralQuery query, Table view, Memory memory, Function<Plan, BatchCursor> run, QueryContext context) {
        this.query = query;
        this.view = view;
        this.memory = memory;
        this.run = run;
        this.context = context;
        Narrowing found = null;
        // Only a derived table learns of the changes that outdate a state.
        if (query.time() instanceof Variable time
                && !view.sources().isEmpty()
                && Impact.hasWindowOrFill(query.plan())) {
            Plan plan = Optimizer.pruneColumns(query.restored());
            number(plan);
            memory.require(query.basis(), serial());
            found = new Narrowing(plan, time, this::carried);
        }
        steps = found == null ? List.of() : found.steps();
        narrowing = steps.isEmpty() ? null : found;
    }

    /** Brings the memory up to the snapshot, unless that would read more than about {@code maxRows} rows. */
    public boolean takeInChanges(long maxRows) {
        if (memory.serial() == serial() && steps.stream().allMatch(CarriedStep::isKnown)) {
            return true;
        }
        List<Change> unseen = view.pendingChanges().since(memory.serial());
        for (CarriedStep step : steps) {
            switch (step) {
                case CarriedWindow window -> window.takeIn(changesOf(window, window.step, unseen, memory.serial()));
                case CarriedFill fill -> {
                    if (!takeIn(fill, unseen, maxRows)) {
                        return false;
                    }
                }
            }
        }
        memory.advanced(steps.stream().map(step -> placeOf(step.step)).collect(Collectors.toSet()), serial());
        return true;
    }

    /** As {@link GeneralQuery#regionsOf}, for the view's pending changes. */
    public List<Region> dirtyRegions(long maxRowsLookedUp) {
        takeInChanges(Long.MAX_VALUE);
        return query.regionsOf(
                areas(query.plan(), query.narrowingColumns(), view.pending(), Long.MIN_VALUE, maxRowsLookedUp),
                narrowing != null && steps.size() == places.size());
    }

    /** As {@link GeneralQuery#rows}. */
    public Narrowing.Rows rows(Region region) {
        takeInChanges(Long.MAX_VALUE);
        if (narrowing == null) {
            return new Narrowing.Rows(query.rows(region), 0);
        }
        Narrowing.Rows rows = narrowing.where(query.conditions(region));
        return new Narrowing.Rows(query.storable(rows.plan()), rows.carriedCost());
    }

    /** As {@link GeneralQuery#cuts}. */
    public Buckets cuts() {
        return narrowing == null ? query.cuts() : query.buckets();
    }

    /** For EXPLAIN: a carried fill keeps a change to its key, around its bucket. */
    public Impact.Fills imaginedFills() {
        return (fill, below) -> carrying(fill) instanceof CarriedFill carried
                ? below.stream().map(carried::around).map(carried::areaOf).toList()
                : null;
    }

    private @Nullable CarriedFill carrying(Plan.Fill fill) {
        for (CarriedStep step : steps) {
            if (step instanceof CarriedFill carried
                    && carried.time.equals(fill.gaps().bucket())) {
                return carried;
            }
        }
        return null;
    }

    private boolean takeIn(CarriedFill fill, List<Change> unseen, long maxRows) {
        Plan groups = Plans.inputs(fill.step).getFirst();
        List<Stretch> changes = fill.isKnown()
                ? changesOf(fill, groups, unseen, memory.serial())
                : changesOf(fill, groups, view.pending(), Long.MIN_VALUE);
        long cost = fill.isKnown()
                ? changes.stream()
                        .mapToLong(change -> fill.inputIn(change).cost())
                        .sum()
                : Executor.estimateRowsRead(groups);
        if (cost <= maxRows) {
            fill.grid().takeIn(changes, serial());
        }
        return cost <= maxRows;
    }

    private List<Stretch> changesOf(CarriedStep step, Plan rows, List<Change> changes, long after) {
        List<Variable> columns =
                Stream.concat(Stream.of(step.time), step.keys.stream()).toList();
        return areas(rows, columns, changes, after, Long.MAX_VALUE).stream()
                .map(step::around)
                .toList();
    }

    /** @param after the serial that the changes come after */
    private List<Area> areas(Plan plan, List<Variable> columns, List<Change> changes, long after, long maxRows) {
        return Impact.of(plan, columns, changes, new Lookups(query::optimize, run, maxRows), (fill, below) -> {
            if (!(carrying(fill) instanceof CarriedFill carried)) {
                return null;
            }
            List<Stretch> groups = below.stream().map(carried::around).toList();
            return carried.grid().reachedBy(groups, after).stream()
                    .map(carried::areaOf)
                    .toList();
        });
    }

    private @Nullable CarriedStep carried(Plan step) {
        return switch (step) {
            case Plan.Window window
            when CarriedWindow.suits(window)
                    && below(window, window.orderBy().getFirst().variable()) instanceof Narrowing input ->
                new CarriedWindow(
                        window,
                        input,
                        memory.window(placeOf(step), () -> trailsOf(window)),
                        run,
                        context::checkCancelled);
            case Plan.Fill fill
            when CarriedFill.suits(fill) && below(fill, fill.gaps().bucket()) instanceof Narrowing input ->
                new CarriedFill(
                        fill,
                        input,
                        memory.fill(placeOf(step)),
                        run,
                        context.limits().maxGroups());
            default -> null;
        };
    }

    /** The input of a step, unless each slice of time would read all of it. */
    private @Nullable Narrowing below(Plan step, Variable time) {
        Narrowing input = new Narrowing(Plans.inputs(step).getFirst(), time, this::carried);
        return input.narrows() ? input : null;
    }

    private static Trails trailsOf(Plan.Window window) {
        List<DataType> types = Exprs.types(window.partitionBy());
        int indexed = IntStream.range(0, types.size())
                .filter(column -> Bound.OneOf.suits(types.get(column)))
                .findFirst()
                .orElse(-1);
        return new Trails(types.size(), indexed, Memory.MAX_BYTES);
    }

    private static boolean isCandidate(Plan step) {
        return step instanceof Plan.Window || step instanceof Plan.Fill;
    }

    private void number(Plan plan) {
        if (isCandidate(plan)) {
            places.put(plan, places.size());
        }
        Plans.inputs(plan).forEach(this::number);
    }

    private int placeOf(Plan step) {
        return Objects.requireNonNull(places.get(step));
    }

    private long serial() {
        return view.pendingChanges().serial();
    }
}
