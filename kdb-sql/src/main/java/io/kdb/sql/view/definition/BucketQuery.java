package io.kdb.sql.view.definition;

import io.kdb.sql.aggregate.Aggregation;
import io.kdb.sql.bind.BoundQuery;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.plan.AggregateCall;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plan.Aggregate.Step;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.saved.SavedView;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.Select;
import io.kdb.sql.syntax.ViewStatement.CreateMaterializedView;
import io.kdb.sql.view.region.Region;
import io.kdb.sql.view.retain.StateRows;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A query over the buckets of one table, bound and optimized once, and then run over whichever regions are dirty. Immutable.
 *
 * <p>With {@link MovingWindows}, the rows that its plans give are those below the windows. If it does not group, such a
 * row is its own state.
 */
public final class BucketQuery implements ViewQuery {
    private final int baseId;
    private final TableSchema base;
    private final Select select;
    private final List<String> names;
    private final List<ColumnSchema> columnsRead;
    private final List<Aggregation> aggregations;
    private final ViewShape shape;
    private final List<DataType> types;
    private final @Nullable MovingWindows windows;
    private final PlanTemplate whole;
    private final PlanTemplate partial;
    private final Plan merge;
    private final Plan finish;
    private final List<DataType> stateTypes;

    /** Binds the query of a statement, or refuses it. */
    static BucketQuery bind(CreateMaterializedView statement, Snapshot snapshot) {
        Refusals refusals = new Refusals(statement.view(), statement.options().refresh());
        Select select = refusals.check(statement.query());
        String source = refusals.table(select).text();
        if (snapshot.table(source) instanceof Table table) {
            checkBase(table, statement.options().base(), refusals);
        } else if (SavedView.find(snapshot, source) instanceof SavedView view) {
            throw refusals.because("'" + view.name() + "' is a view; the query must read one time-series table");
        }
        BoundQuery bound = ViewBinding.binder(snapshot).bindUnordered(statement.query());
        Lineage lineage = new Lineage(bound.plan());
        Reach reach = WindowRules.reach(lineage.windows(), refusals);
        ViewShape shape = new ShapeFinder(bound, lineage, refusals).find(statement.options());
        long lookBack = WindowRules.lookBack(statement.options().lookback());
        Plan plan = ViewBinding.storable(bound.plan());
        MovingWindows windows = lineage.windows().isEmpty() ? null : new MovingWindows(plan, lineage, reach, lookBack);
        return new BucketQuery(select, bound.names(), plan, lineage, shape, windows);
    }

    private BucketQuery(
            Select select,
            List<String> names,
            Plan result,
            Lineage lineage,
            ViewShape shape,
            @Nullable MovingWindows windows) {
        this.shape = shape;
        this.select = select;
        this.names = names;
        this.windows = windows;
        baseId = lineage.scan().table().id();
        base = lineage.scan().table().schema();
        types = Exprs.types(result.outputs());
        columnsRead = lineage.columnsRead();

        Plan plan = windows == null ? result : windows.source();
        whole = PlanTemplate.of(plan);
        if (lineage.aggregates().isEmpty()) {
            aggregations = List.of();
            partial = whole;
            merge = PlanTemplate.gap(plan.outputs());
            finish = merge;
            stateTypes = Exprs.types(merge.outputs());
            return;
        }
        Plan.Aggregate aggregate = lineage.aggregates().getFirst();
        aggregations =
                aggregate.calls().stream().map(AggregateCall::aggregation).toList();
        Plan toStates = new Plan.Aggregate(aggregate.input(), aggregate.keys(), aggregate.calls(), Step.PARTIAL);
        Plan states = PlanTemplate.gap(toStates.outputs());
        List<Assignment> keys = Assignment.identity(Assignment.targets(aggregate.keys()));
        partial = PlanTemplate.of(toStates);
        merge = new Plan.Aggregate(states, keys, aggregate.calls(), Step.MERGE);
        Plan fromStates = new Plan.Aggregate(states, keys, aggregate.calls(), Step.FINAL);
        finish = Plans.transform(plan, step -> step instanceof Plan.Aggregate ? fromStates : step);
        stateTypes = Exprs.types(merge.outputs());
    }

    /** The schema of the base table when the query was bound. */
    public TableSchema base() {
        return base;
    }

    public boolean hasHaving() {
        return select.having() != null;
    }

    public @Nullable MovingWindows windows() {
        return windows;
    }

    public ViewShape shape() {
        return shape;
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public List<ColumnSchema> columnsRead(int source) {
        return columnsRead;
    }

    @Override
    public List<Integer> sources() {
        return List.of(baseId);
    }

    @Override
    public Layout layout() {
        ViewShape.Key key = shape.key();
        return new Layout(
                shape.timeColumn(), key.canCluster() ? key.viewColumn() : TableSchema.NO_COLUMN, partitioning());
    }

    @Override
    public List<DataType> types() {
        return types;
    }

    /** The types of a row of states: the group's keys, then the state of each aggregate. */
    public List<DataType> stateTypes() {
        return stateTypes;
    }

    public StateRows stateRows() {
        return new StateRows(stateTypes(), aggregations, shape.timeGroup());
    }

    /** The view's rows in a region. */
    public Plan rows(Table table, Region region) {
        return whole.over(table, region, shape.key().baseColumn());
    }

    /** The view's rows for rows of states, of which a group may have several. */
    public Plan rows(Batch states) {
        return PlanTemplate.fill(finish, source(states));
    }

    /** The states of the groups in a region. */
    public Plan states(Table table, Region region) {
        return partial.over(table, region, shape.key().baseColumn());
    }

    /** The states that a commit's appended rows make by themselves. */
    public Plan states(Batch appended) {
        return partial.over(appended);
    }

    /** One row of states for each group. */
    public Plan merged(Batch states) {
        return PlanTemplate.fill(merge, source(states));
    }

    private Partitioning partitioning() {
        if (select.sampleBy() != null) {
            return Layout.forBuckets(shape.buckets());
        }
        // The partitions at the epoch have their greatest widths: its month has 31 days.
        return Stream.of(base.partitioning(), Partitioning.DAY, Partitioning.MONTH)
                .filter(unit -> unit.next(0) - unit.floor(0) >= shape.buckets().typicalNanos())
                .findFirst()
                .orElse(Partitioning.YEAR);
    }

    private Plan source(Batch states) {
        return new Plan.Rows("states", merge.outputs(), states::cursor);
    }

    private static void checkBase(Table table, @Nullable Name declared, Refusals refusals) {
        String name = table.schema().name();
        if (!table.schema().isTimeSeries()) {
            throw refusals.because("'" + name + "' is not a time-series table (it has no TIMESERIES column)");
        }
        if (declared != null && !declared.matches(name)) {
            throw new SqlException(
                    SqlState.INVALID_OBJECT_DEFINITION,
                    declared.at(),
                    "WITH BASE names '" + declared + "', but the query reads '" + name + "'");
        }
    }
}
