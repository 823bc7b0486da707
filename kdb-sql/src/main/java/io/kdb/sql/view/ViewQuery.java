package io.kdb.sql.view;

import io.kdb.sql.aggregate.Aggregation;
import io.kdb.sql.bind.BindContext;
import io.kdb.sql.bind.Binder;
import io.kdb.sql.bind.BoundQuery;
import io.kdb.sql.bind.Catalog;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.Casts;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.plan.AggregateCall;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plan.Aggregate.Step;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.saved.SavedView;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.Select;
import io.kdb.sql.syntax.ViewStatement.CreateMaterializedView;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The query of a view, bound and optimized once, and then run over whichever regions are dirty. Immutable.
 *
 * <p>With {@link MovingWindows}, the rows that its plans give are those below the windows. If it does not group, such a
 * row is its own state.
 */
final class ViewQuery {
    /** Views ignore the session's time zone, and none reads the clock. */
    static final FunctionContext UTC = new FunctionContext(ZoneOffset.UTC, 0);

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

    /** Binds the query of a statement, or refuses it. */
    static ViewQuery bind(CreateMaterializedView statement, Snapshot snapshot) {
        Refusals refusals = new Refusals(statement.view());
        Select select = refusals.check(statement.query());
        String source = refusals.table(select).text();
        if (snapshot.table(source) instanceof Table table) {
            checkBase(table, statement.options().base(), refusals);
        } else if (SavedView.find(snapshot, source) instanceof SavedView view) {
            throw refusals.because("'" + view.name() + "' is a view; the query must read one time-series table");
        }
        BoundQuery bound =
                new Binder(new BindContext(new Tables(snapshot), UTC, List.of())).bindUnordered(statement.query());
        Lineage lineage = new Lineage(bound.plan());
        Reach reach = WindowRules.reach(lineage.windows(), refusals);
        ViewShape shape = new ShapeFinder(bound, lineage, refusals).find(statement.options());
        long lookBack = WindowRules.lookBack(statement.options().lookback());
        Plan plan = storable(bound.plan());
        MovingWindows windows = lineage.windows().isEmpty() ? null : new MovingWindows(plan, lineage, reach, lookBack);
        return new ViewQuery(select, bound.names(), plan, lineage, shape, windows);
    }

    private ViewQuery(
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
    }

    /** The schema of the base table when the query was bound. */
    TableSchema base() {
        return base;
    }

    /** Whether the buckets are those of a SAMPLE BY. */
    boolean isSampled() {
        return select.sampleBy() != null;
    }

    boolean hasHaving() {
        return select.having() != null;
    }

    @Nullable
    MovingWindows windows() {
        return windows;
    }

    ViewShape shape() {
        return shape;
    }

    List<String> names() {
        return names;
    }

    List<ColumnSchema> columnsRead() {
        return columnsRead;
    }

    List<Aggregation> aggregations() {
        return aggregations;
    }

    List<DataType> types() {
        return types;
    }

    /** The types of a row of states: the group's keys, then the state of each aggregate. */
    List<DataType> stateTypes() {
        return Exprs.types(merge.outputs());
    }

    /** The view's rows in a region. */
    Plan rows(Table table, Region region) {
        return whole.over(table, region, shape.key().baseColumn());
    }

    /** The view's rows for rows of states, of which a group may have several. */
    Plan rows(Batch states) {
        return PlanTemplate.fill(finish, source(states));
    }

    /** The states of the groups in a region. */
    Plan states(Table table, Region region) {
        return partial.over(table, region, shape.key().baseColumn());
    }

    /** The states that a commit's appended rows make by themselves. */
    Plan states(Batch appended) {
        return partial.over(appended);
    }

    /** One row of states for each group. */
    Plan merged(Batch states) {
        return PlanTemplate.fill(merge, source(states));
    }

    private Plan source(Batch states) {
        return new Plan.Rows("states", merge.outputs(), states::cursor);
    }

    private static void checkBase(Table table, @Nullable Name declared, Refusals refusals) {
        String name = table.schema().name();
        if (ViewSchemas.isView(table)) {
            throw refusals.because("'" + name + "' is a materialized view; the query must read one time-series table");
        }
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

    /** Casts the columns whose types occur only in expressions. */
    private static Plan storable(Plan plan) {
        List<Assignment> columns = new ArrayList<>();
        for (Variable output : plan.outputs()) {
            DataType type = switch (output.type().kind()) {
                case DATE -> DataType.TIMESTAMP;
                case INTERVAL, ARRAY, RECORD, OBJECT_ID, NULL -> DataType.STRING;
                default -> output.type();
            };
            columns.add(
                    type.equals(output.type())
                            ? new Assignment(output, output)
                            : new Assignment(new Variable(output.name(), type), Casts.explicit(output, type, UTC)));
        }
        return Assignment.targets(columns).equals(plan.outputs()) ? plan : new Plan.Project(plan, columns);
    }

    private record Tables(Snapshot snapshot) implements Catalog {
        @Override
        public @Nullable Table table(String name) {
            return snapshot.table(name);
        }

        @Override
        public @Nullable Plan tableFunction(String name, List<Literal> arguments) {
            return null;
        }
    }
}
