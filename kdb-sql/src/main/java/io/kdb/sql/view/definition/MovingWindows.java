package io.kdb.sql.view.definition;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.Casts;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.SortKey;
import io.kdb.sql.view.region.Region;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a view's query from its windows upwards. The part below gives the <em>source rows</em>: the table's rows
 * that pass WHERE, or the groups that pass HAVING. Each of those follows from one bucket of one key. Immutable.
 */
public final class MovingWindows {
    private final Plan plan;
    private final Plan.Window window;
    private final Reach reach;
    private final Reach history;
    private final List<Variable> columns;
    private final Variable time;
    private final List<SortKey> order;
    private final @Nullable Variable arrival;

    /** Splits a plan at its one window, which the {@link ShapeFinder} has accepted. */
    MovingWindows(Plan plan, Lineage lineage, Reach reach, long lookBackNanos) {
        this.plan = plan;
        this.reach = reach;
        history = reach.longerBy(lookBackNanos);
        Plan.Window bound = lineage.windows().getFirst();
        List<SortKey> ties = bound.ties();
        if (ties.isEmpty() && !lineage.aggregates().isEmpty()) {
            // SQL leaves the order of such groups open, but two refreshes must agree on it.
            ties = Assignment.targets(lineage.aggregates().getFirst().keys()).stream()
                    .map(SortKey::ascending)
                    .toList();
        }
        window = new Plan.Window(bound.input(), bound.partitionBy(), bound.orderBy(), ties, bound.calls());
        order = window.fullOrder();
        arrival = lineage.aggregates().isEmpty() ? lineage.scan().variableOf(ScanSpec.ARRIVAL) : null;
        Variable clock = order.getFirst().variable();
        time = clock.type().equals(DataType.TIMESTAMP) ? clock : new Variable("time", DataType.TIMESTAMP);
        columns = Stream.of(columnsRead(plan).stream(), order.stream().map(SortKey::variable), Stream.of(time))
                .flatMap(some -> some)
                .distinct()
                .toList();
    }

    /** The columns of a window's input that it and the steps above it read. */
    static List<Variable> columnsRead(Plan plan) {
        Set<Variable> needed = Plans.needs(plan, Set.copyOf(plan.outputs()));
        Plan step = plan;
        while (!(step instanceof Plan.Window window)) {
            step = Plans.inputs(step).getFirst();
            needed = Plans.needs(step, needed);
        }
        return window.input().outputs().stream().filter(needed::contains).toList();
    }

    public Reach reach() {
        return reach;
    }

    /** What a refresh reads before its first row: the reach, and the view's LOOKBACK. */
    public Reach history() {
        return history;
    }

    /** The types of a source row. */
    public List<DataType> types() {
        return Exprs.types(columns);
    }

    /** The column of a source row that has its time, as a timestamp. */
    public int timeColumn() {
        return columns.indexOf(time);
    }

    /** The column of a source row that the windows are partitioned by, or {@link TableSchema#NO_COLUMN}. */
    public int keyColumn() {
        return window.partitionBy().isEmpty()
                ? TableSchema.NO_COLUMN
                : columns.indexOf(window.partitionBy().getFirst());
    }

    /** Whether every source row is a row of the view, as it is without QUALIFY. */
    public boolean showsEveryRow() {
        Plan step = plan;
        while (step instanceof Plan.Project project) {
            step = project.input();
        }
        return step instanceof Plan.Window;
    }

    /** The source rows of the whole table. */
    Plan source() {
        Expr timestamp = Casts.explicit(order.getFirst().variable(), DataType.TIMESTAMP, ViewQuery.UTC);
        return new Plan.Project(
                window.input(),
                columns.stream()
                        .map(column -> new Assignment(column, column.equals(time) ? timestamp : column))
                        .toList());
    }

    /** Source rows in the order in which the windows take them. */
    public Plan inOrder(Batch source) {
        return new Plan.Sort(given(source), order);
    }

    /**
     * The view's rows in a region, given its source rows and those that they look back over. A row of the table ends in
     * its arrival number.
     */
    public Plan rows(Batch source, Region region) {
        Plan windowed = Plans.filter(window.withInput(given(source)), region.conditions(time, null));
        return new Plan.Project(above(plan, windowed), withArrival(Assignment.identity(plan.outputs())));
    }

    private Plan given(Batch source) {
        return new Plan.Rows("source rows", columns, source::cursor);
    }

    private Plan above(Plan step, Plan windowed) {
        return switch (step) {
            case Plan.Window _ -> windowed;
            case Plan.Project project ->
                new Plan.Project(above(project.input(), windowed), withArrival(project.assignments()));
            default -> Plans.mapInputs(step, input -> above(input, windowed));
        };
    }

    private List<Assignment> withArrival(List<Assignment> assignments) {
        if (arrival == null || Assignment.targets(assignments).contains(arrival)) {
            return assignments;
        }
        return Stream.concat(assignments.stream(), Stream.of(new Assignment(arrival, arrival)))
                .toList();
    }
}
