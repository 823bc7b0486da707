package io.kdb.sql.view.retain;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.time.Period;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Rows of the source: those that pass the filters right above the scan, and under LATEST ON just the last of each key.
 *
 * <p>The table has the arrival number, with the id 0, and then columns of the source, each with its id there plus one.
 * Columns are found by those ids, so the source may gain and lose others.
 *
 * @param step gives all the scan's outputs
 * @param read the columns of the source that the query reads
 */
public record KeptRows(Plan step, Plan.Scan scan, Supplier<Set<Integer>> read) implements Remnant {
    private static final int ARRIVAL_ID = 0;
    private static final String COLUMN = "column";

    /** Whether later rows take the place of earlier ones, so that each drop writes the table anew. */
    public boolean keepsLastOnly() {
        return step instanceof Plan.Latest;
    }

    @Override
    public TableSchema schema() {
        TableSchema source = scan.table().schema();
        Set<Integer> wanted = new TreeSet<>(read.get());
        wanted.add(source.timeColumn());
        wanted.remove(ScanSpec.ARRIVAL);
        List<Integer> order = new ArrayList<>(List.of(ScanSpec.ARRIVAL));
        order.addAll(wanted);
        List<ColumnSchema> columns = new ArrayList<>();
        for (int column : order) {
            DataType type = Objects.requireNonNull(scan.variableOf(column)).type();
            columns.add(new ColumnSchema(idOf(column), COLUMN + idOf(column), type));
        }
        return new TableSchema(
                TableSchema.UNNAMED,
                columns,
                keepsLastOnly() ? TableSchema.NO_COLUMN : order.indexOf(source.timeColumn()),
                wanted.contains(source.keyColumn()) ? order.indexOf(source.keyColumn()) : TableSchema.NO_COLUMN,
                keepsLastOnly() ? Partitioning.NONE : source.partitioning(),
                Map.of());
    }

    @Override
    public Plan kept(TableSchema layout, Period times) {
        return stored(layout, during(times));
    }

    /** The last row of each key among those of some periods, and those that were kept before. */
    public Plan last(TableSchema layout, List<Period> times, @Nullable Table earlier) {
        List<Plan> candidates = new ArrayList<>(times.stream().map(this::during).toList());
        if (earlier != null) {
            candidates.add(over(earlier));
        }
        return stored(layout, lastOf(candidates));
    }

    @Override
    public void encode(Batch kept, Consumer<Batch> stored) {
        stored.accept(kept);
    }

    @Override
    public Plan reading(Table retained) {
        return keepsLastOnly()
                ? lastOf(List.of(over(retained), step))
                : Plans.mapScans(step, _ -> new Plan.Union(List.of(asScan(retained), scan)));
    }

    private Plan lastOf(List<Plan> candidates) {
        return Plans.mapInputs(step, _ -> new Plan.Union(candidates));
    }

    private Plan over(Table retained) {
        return Plans.mapScans(step, _ -> asScan(retained));
    }

    /** A table's rows under the scan's variables. Those that nothing reads are NULL. */
    private Plan asScan(Table retained) {
        check(retained.schema());
        List<Variable> outputs = new ArrayList<>();
        List<Integer> columns = new ArrayList<>();
        List<Assignment> all = new ArrayList<>();
        for (int i = 0; i < scan.outputs().size(); i++) {
            Variable output = scan.outputs().get(i);
            int column = retained.schema().indexOfId(idOf(scan.columns().get(i)));
            if (column != TableSchema.NO_COLUMN) {
                outputs.add(output);
                columns.add(column);
            }
            all.add(new Assignment(
                    output, column == TableSchema.NO_COLUMN ? new Literal(null, output.type()) : output));
        }
        return new Plan.Project(new Plan.Scan(retained, outputs, columns), all);
    }

    /** Refuses a table of states, whose columns have the same ids. */
    private static void check(TableSchema stored) {
        if (!stored.columns().getFirst().name().equals(COLUMN + ARRIVAL_ID)) {
            throw Retained.otherLayout();
        }
    }

    private Plan stored(TableSchema layout, Plan rows) {
        check(layout);
        Map<Integer, Expr> byId = new HashMap<>();
        scan.columns().forEach(column -> byId.put(idOf(column), scan.variableOf(column)));
        return new Plan.Project(
                rows,
                layout.columns().stream()
                        .map(column -> new Assignment(
                                new Variable(column.name(), column.type()),
                                byId.getOrDefault(column.id(), new Literal(null, column.type()))))
                        .toList());
    }

    private int idOf(int column) {
        return column == ScanSpec.ARRIVAL
                ? ARRIVAL_ID
                : scan.table().schema().columns().get(column).id() + 1;
    }
}
