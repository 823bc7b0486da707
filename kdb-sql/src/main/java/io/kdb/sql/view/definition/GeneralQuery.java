package io.kdb.sql.view.definition;

import io.kdb.sql.bind.Binder;
import io.kdb.sql.bind.OrderedQuery;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.ScanBounds;
import io.kdb.sql.rule.Optimizer;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.ViewStatement.CreateMaterializedView;
import io.kdb.sql.syntax.ViewStatement.RefreshPolicy;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Calendars;
import io.kdb.sql.view.impact.Area;
import io.kdb.sql.view.impact.Bound;
import io.kdb.sql.view.impact.Impact;
import io.kdb.sql.view.impact.Origins;
import io.kdb.sql.view.region.Extent;
import io.kdb.sql.view.region.Region;
import io.kdb.sql.view.region.StaleRegions;
import io.kdb.sql.view.retain.Remnants;
import io.kdb.sql.view.retain.Retained;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Change;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Any query that gives the same rows for the same tables, bound to one snapshot. {@link Impact} says which of its rows a
 * change reaches, and a condition on its result computes just those, as far as the optimizer can push it.
 */
public final class GeneralQuery implements ViewQuery {
    /** The order in which a view is read, and so what its rows are stored under. The names are stored. */
    public enum Order {
        /** Time and then the arrival number of the one row of a table that each row comes from. */
        OF_TABLE,
        /** That of an ORDER BY that is not by time. A row's number is its place, so any change reaches every row. */
        BY_PLACE,
        /** Time, if the view shows one. Rows that tie have no order. */
        LOOSE
    }

    private final Query text;
    private final List<String> names;

    /** Its columns have the query's types, and not yet those that they are stored as. */
    private final Plan plan;

    private final Order order;
    private final int timeColumn;
    private final int keyColumn;
    private final @Nullable Retained retained;
    private final boolean isComplete;
    private final List<Integer> otherKeys;
    private final @Nullable List<Integer> identity;

    private GeneralQuery(CreateMaterializedView statement, OrderedQuery bound, @Nullable TableSchema stored) {
        text = statement.query();
        names = bound.names();
        isComplete = statement.options().refresh() == RefreshPolicy.COMPLETE;
        GeneralShape shape = new GeneralShape(bound, statement);
        order = shape.order();
        timeColumn = shape.timeColumn();
        keyColumn = stored == null ? shape.keyColumn() : stored.keyColumn();
        otherKeys = shape.keysBesides(keyColumn);
        identity = shape.identity();
        plan = shape.rows();
        retained = null;
    }

    private GeneralQuery(GeneralQuery query, @Nullable Retained retained) {
        text = query.text;
        names = query.names;
        plan = query.plan;
        order = query.order;
        timeColumn = query.timeColumn;
        keyColumn = query.keyColumn;
        otherKeys = query.otherKeys;
        identity = query.identity;
        isComplete = query.isComplete;
        this.retained = retained;
    }

    static GeneralQuery bind(CreateMaterializedView statement, Snapshot snapshot) {
        OrderedQuery bound = ViewBinding.binder(snapshot).bindWithOrder(statement.query());
        if (Plans.isVolatile(bound.plan())) {
            throw refusal(statement, "its query has a function, such as random(), with another value at each call");
        }
        if (Plans.scans(bound.plan()).isEmpty()) {
            throw refusal(statement, "its query reads no table");
        }
        return new GeneralQuery(statement, bound, null);
    }

    /** Binds the query of a stored view. That keeps its key, whatever its tables are clustered by now. */
    static GeneralQuery of(Table view, CreateMaterializedView definition, Snapshot snapshot) {
        return new GeneralQuery(
                definition, ViewBinding.binder(snapshot).bindWithOrder(definition.query()), view.schema());
    }

    /** Binds a query that is only ever run whole, and so may be any. */
    public static GeneralQuery bindComplete(CreateMaterializedView statement, Binder binder) {
        return new GeneralQuery(statement, binder.bindWithOrder(statement.query()), null);
    }

    /** The same, only to learn its columns and its sources. */
    public static GeneralQuery bindComplete(CreateMaterializedView statement, Snapshot snapshot) {
        return bindComplete(statement, ViewBinding.binder(snapshot, new FunctionContext(ZoneOffset.UTC, 0)));
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public List<DataType> types() {
        return Exprs.types(storable(plan).outputs().subList(0, names.size()));
    }

    @Override
    public List<Integer> sources() {
        return tables().stream().map(Table::id).toList();
    }

    @Override
    public List<ColumnSchema> columnsRead(int source) {
        return Plans.scans(Optimizer.optimize(plan)).stream()
                .filter(scan -> scan.table().id() == source)
                .flatMap(scan -> scan.columns().stream()
                        .filter(column -> column != ScanSpec.ARRIVAL)
                        .map(scan.table().schema().columns()::get))
                .toList();
    }

    @Override
    public Layout layout() {
        return new Layout(
                timeColumn,
                keyColumn,
                timeColumn == TableSchema.NO_COLUMN ? Partitioning.NONE : Layout.forBuckets(buckets()));
    }

    /** The query over what its tables have now and what a view has kept of their dropped partitions. */
    GeneralQuery retaining(Retained kept) {
        return kept.droppedTimes().isEmpty() ? this : new GeneralQuery(this, kept);
    }

    /** The query over what its tables have now. */
    public GeneralQuery forgetting() {
        return new GeneralQuery(this, null);
    }

    public Remnants remnants() {
        return new Remnants(plan);
    }

    /** Readies a plan that is made of this query's steps. Only one that comes from here sees the dropped rows. */
    public Plan optimize(Plan steps) {
        return retained == null ? Optimizer.optimize(steps) : remnants().optimize(steps, retained);
    }

    public Extent extent(Table view, Buckets cuts) {
        List<Table> kept = retained == null ? List.of() : retained.tables();
        return new Extent(view, Stream.concat(tables().stream(), kept.stream()).toList(), cuts);
    }

    /** The plan with all the dropped rows put back, for a caller that changes its steps before it optimizes them. */
    public Plan restored() {
        return retained == null ? plan : remnants().restored(retained);
    }

    public boolean retains() {
        return retained != null;
    }

    public Plan plan() {
        return plan;
    }

    public @Nullable Variable time() {
        return output(timeColumn);
    }

    /** A value that is equal for two bindings only if they give the same plan. */
    public Object basis() {
        return List.of(
                text,
                tables().stream()
                        .map(table -> List.of(table.id(), table.schema().columns()))
                        .toList());
    }

    public boolean isStoredLike(GeneralQuery other) {
        return order == other.order && layout().equals(other.layout());
    }

    public Order order() {
        return order;
    }

    public List<Table> tables() {
        return Plans.scans(plan).stream().map(Plan.Scan::table).distinct().toList();
    }

    /** The columns that tell which stored row a computed one replaces. The one after the last is the arrival number. */
    public List<Integer> identity() {
        if (order != Order.LOOSE) {
            return List.of(names.size());
        }
        return identity != null
                ? identity
                : IntStream.range(0, names.size()).boxed().toList();
    }

    /**
     * The regions of the view that hold every row in some areas of the plan. No two of them overlap.
     *
     * @param carriesAll whether the plan has windows or fills, and each goes on from where it was
     */
    public List<Region> regionsOf(List<Area> areas, boolean carriesAll) {
        List<Region> regions = areas.stream().map(this::regionOf).toList();
        // What reads all the rows before it is best computed in one go.
        boolean mayCut =
                regions.size() > 1 && (carriesAll || (!Impact.hasWindowOrFill(plan) && !cuts().equals(AllTime.AS_ONE)));
        return StaleRegions.apart(regions, mayCut);
    }

    /** The view's rows in a region. With {@link Order#OF_TABLE}, each is followed by its arrival number. */
    public Plan rows(Region region) {
        return optimize(storable(Plans.filter(plan, conditions(region))));
    }

    /** Conditions on the plan that hold for just the rows of a region. */
    public List<Expr> conditions(Region region) {
        return region.conditions(plan.outputs(), timeColumn, keyColumn);
    }

    /** Rows of the plan, in the types of the view's columns. */
    public Plan storable(Plan rows) {
        return ViewBinding.storable(rows, keyColumn);
    }

    /**
     * The view's rows in a region from those that it has there, which lack just some changes, if {@link NewestRows} can
     * tell them.
     */
    public @Nullable Plan newestRows(Region region, Table view, List<Change> changes) {
        if (!takesNewestRows()
                || !(NewestRows.of(plan, changes) instanceof NewestRows newest)
                || hasDroppedFrom(newest.since())) {
            return null;
        }
        Plan recent = storable(Plans.filter(newest.recent(plan), conditions(region)));
        return optimize(NewestRows.laidOver(recent, region.rowsOf(view, keyColumn), Objects.requireNonNull(identity)));
    }

    /** Whether new rows are laid over the stored ones, as {@link NewestRows} has it. */
    public boolean takesNewestRows() {
        return identity != null
                && !identity.isEmpty()
                && identity.stream().map(plan.outputs()::get).noneMatch(key -> ViewBinding.isSpelledOut(key.type()))
                && NewestRows.suits(plan);
    }

    /** A time before which the view's rows from a horizon on read nothing of a source or a retained table. */
    public long firstTimeRead(Table table, long horizon) {
        return Plans.scans(rows(new Region(horizon, Long.MAX_VALUE, null))).stream()
                .filter(scan -> scan.table().id() == table.id())
                .mapToLong(scan ->
                        table.schema().isTimeSeries() ? ScanBounds.of(scan).from() : Long.MIN_VALUE)
                .min()
                .orElse(Long.MAX_VALUE);
    }

    /** The steps of time in which the view can be computed apart: all time as one, unless that would read less. */
    public Buckets cuts() {
        boolean narrowsAScan = !isComplete
                && timeColumn != TableSchema.NO_COLUMN
                && Plans.scans(forgetting().rows(new Region(0, Long.MAX_VALUE, null))).stream()
                        .anyMatch(scan -> ScanBounds.of(scan).from() != Long.MIN_VALUE);
        return narrowsAScan ? buckets() : AllTime.AS_ONE;
    }

    /** Those of the view's time, which it must have. */
    public Buckets buckets() {
        return Objects.requireNonNullElse(Origins.ofTime(plan, plan.outputs().get(timeColumn)), Calendars.INSTANTS);
    }

    /** The region that holds the rows of an area. */
    public Region regionOf(Area area) {
        if (order == Order.BY_PLACE) {
            return Region.EVERYTHING;
        }
        Map<Integer, Set<Literal>> others = new TreeMap<>();
        for (int column : otherKeys) {
            if (valuesOf(area, column) instanceof Set<Literal> values) {
                others.put(column, values);
            }
        }
        Bound.Times times = output(timeColumn) instanceof Variable time && area.of(time) instanceof Bound.Times starts
                ? starts.unbucketed(buckets())
                : new Bound.Times(Long.MIN_VALUE, Long.MAX_VALUE);
        return new Region(times.first(), times.last(), valuesOf(area, keyColumn), others);
    }

    private @Nullable Set<Literal> valuesOf(Area area, int column) {
        return output(column) instanceof Variable key && area.of(key) instanceof Bound.OneOf values
                ? values.literals(key.type())
                : null;
    }

    /** The outputs of the plan that a region can have bounds on. */
    public List<Variable> narrowingColumns() {
        return order == Order.BY_PLACE
                ? List.of()
                : Stream.concat(Stream.of(timeColumn, keyColumn), otherKeys.stream())
                        .filter(column -> column != TableSchema.NO_COLUMN)
                        .map(plan.outputs()::get)
                        .toList();
    }

    private boolean hasDroppedFrom(long time) {
        return retained != null && retained.droppedTimes().stream().anyMatch(period -> period.to() >= time);
    }

    private @Nullable Variable output(int column) {
        return column == TableSchema.NO_COLUMN ? null : plan.outputs().get(column);
    }

    private static SqlException refusal(CreateMaterializedView statement, String reason) {
        return new SqlException(
                SqlState.FEATURE_NOT_SUPPORTED,
                "materialized view '" + statement.view() + "' cannot follow its tables: " + reason);
    }

    enum AllTime implements Buckets {
        AS_ONE;

        @Override
        public long floor(long time) {
            return Long.MIN_VALUE;
        }

        @Override
        public long next(long time) {
            return Long.MAX_VALUE;
        }

        @Override
        public long typicalNanos() {
            return Long.MAX_VALUE;
        }

        @Override
        public boolean isUtc() {
            return true;
        }
    }
}
