package io.kdb.sql.view.retain;

import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.Casts;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.plan.AggregateCall;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plan.Aggregate.Step;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.time.Period;
import io.kdb.sql.view.impact.Origins;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Table;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The states of a grouping that sits on the scan's filters and projections: a row for each group in each dropped partition.
 *
 * <pre>
 * aggregate sum(qty) by day          aggregate, from states to results
 *   scan ticks                 ->      union
 *                                        scan retained states
 *                                        aggregate, from rows to states
 *                                          scan ticks
 * </pre>
 */
record KeptStates(Plan.Aggregate step, Plan.Scan scan) implements Remnant {
    private static final FunctionContext UTC = new FunctionContext(ZoneOffset.UTC, FunctionContext.NO_CLOCK);

    /** Whether a table can hold the states of a grouping. */
    static boolean suits(Plan.Aggregate aggregate) {
        List<Variable> states = toStates(aggregate).outputs();
        return aggregate.step() == Step.WHOLE
                && !states.isEmpty()
                && Exprs.types(states).stream().allMatch(StateRows::canStore);
    }

    @Override
    public TableSchema schema() {
        int key = firstKey(column -> column.type().equals(DataType.SYMBOL) && Origins.isKeyOfTable(step, column));
        return layout().schema(
                        key == TableSchema.NO_COLUMN
                                ? firstKey(column -> column.type().equals(DataType.SYMBOL))
                                : key,
                        timeGroup() == TableSchema.NO_COLUMN ? Partitioning.NONE : partitioning());
    }

    @Override
    public Plan kept(TableSchema layout, Period times) {
        layout().check(layout);
        return toStates((Plan.Aggregate) during(times));
    }

    @Override
    public void encode(Batch kept, Consumer<Batch> stored) {
        layout().encode(kept, stored);
    }

    @Override
    public Plan reading(Table retained) {
        Plan present = toStates(step);
        List<Assignment> keys = Assignment.identity(Assignment.targets(step.keys()));
        Plan both = new Plan.Union(List.of(decoded(retained, present.outputs()), present));
        return new Plan.Aggregate(both, keys, step.calls(), Step.FINAL);
    }

    /** The bucket comes from the table's time, so that a condition on it skips partitions. */
    private Plan decoded(Table retained, List<Variable> states) {
        StateRows layout = layout();
        layout.check(retained.schema());
        Plan.Scan rows = Plan.Scan.of(retained);
        int timeGroup = timeGroup();
        List<Assignment> columns = new ArrayList<>();
        for (Variable state : states) {
            int column = columns.size();
            columns.add(new Assignment(
                    state,
                    column == timeGroup
                            ? Casts.explicit(rows.outputs().get(states.size()), state.type(), UTC)
                            : layout.decoded(column, rows.outputs().get(column))));
        }
        return new Plan.Project(rows, columns);
    }

    private StateRows layout() {
        return new StateRows(
                Exprs.types(toStates(step).outputs()),
                step.calls().stream().map(AggregateCall::aggregation).toList(),
                timeGroup());
    }

    /** The source's partitions, or months for buckets of a day or more. */
    private Partitioning partitioning() {
        Partitioning source = scan.table().schema().partitioning();
        Buckets buckets =
                Objects.requireNonNull(Origins.ofTime(step, step.outputs().get(timeGroup())));
        return buckets.typicalNanos() < Nanos.DAY ? source : Partitioning.MONTH;
    }

    private int timeGroup() {
        return firstKey(column -> Origins.ofTime(step, column) != null);
    }

    private int firstKey(Predicate<Variable> suits) {
        return IntStream.range(0, step.keys().size())
                .filter(key -> suits.test(step.keys().get(key).target()))
                .findFirst()
                .orElse(TableSchema.NO_COLUMN);
    }

    private static Plan toStates(Plan.Aggregate aggregate) {
        return new Plan.Aggregate(aggregate.input(), aggregate.keys(), aggregate.calls(), Step.PARTIAL);
    }
}
