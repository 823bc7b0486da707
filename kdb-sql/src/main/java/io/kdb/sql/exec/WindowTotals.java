package io.kdb.sql.exec;

import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.group.Grouper;
import io.kdb.sql.plan.AggregateCall;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.rule.RuleSwitches;
import io.kdb.sql.window.WindowCall;
import io.kdb.sql.window.WindowLayout;
import io.kdb.sql.window.WindowOperation;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Computes a window whose frames are all whole partitions. It groups the input, and then reads it again and looks each
 * row's group up, so it holds no row and sorts none.
 */
final class WindowTotals extends Operator {
    private final Plan.Window window;
    private final Parts groups;
    private final QueryContext context;
    private final Reservation memory;
    private final int[] keyColumns;
    private final int[] passedColumns;
    private final Grouper partitions;
    private final VectorBuffer[] buffers;
    private @Nullable Batch totals;

    private WindowTotals(
            BatchCursor cursor,
            Parts input,
            Plan.Window window,
            Parts groups,
            List<Variable> passed,
            QueryContext context) {
        super(cursor);
        this.window = window;
        this.groups = groups;
        this.context = context;
        memory = new Reservation(context);
        keyColumns = input.indexesOf(window.partitionBy());
        passedColumns = input.indexesOf(passed);
        partitions = new Grouper(Exprs.types(window.partitionBy()), 0);
        buffers = VectorBuffer.forColumns(window.calls().size());
    }

    static boolean suits(Plan.Window window) {
        return window.calls().stream().allMatch(WindowTotals::isTotal)
                && RuleSwitches.WINDOW_TOTALS.isOn()
                && Executor.isRepeatable(window)
                && Executor.isQuickToRepeat(window.input())
                && Executor.estimateRowsRead(window) >= TimeSlices.LEAST_ROWS;
    }

    private static boolean isTotal(WindowCall call) {
        return call.operation() instanceof WindowOperation.Aggregate
                && WindowLayout.isWholePartition(call.frame())
                && call.arguments().stream()
                        .noneMatch(argument -> Exprs.contains(argument, WindowCall.POSITION::equals));
    }

    /** The columns of the input that the second reading needs. */
    static Set<Variable> reads(Plan.Window window, Set<Variable> wanted) {
        Set<Variable> columns = new HashSet<>(window.input().outputs());
        columns.retainAll(wanted);
        columns.addAll(window.partitionBy());
        return columns;
    }

    /** A row for each partition: its keys, and then the results of the calls. */
    static Plan.Aggregate grouping(Plan.Window window) {
        List<Assignment> keys = window.partitionBy().stream()
                .map(key -> new Assignment(new Variable(key.name(), key.type()), key))
                .toList();
        List<AggregateCall> calls = window.calls().stream()
                .map(call -> AggregateCall.of(
                        call.result(),
                        ((WindowOperation.Aggregate) call.operation()).aggregation(),
                        call.arguments(),
                        call.filter()))
                .toList();
        return new Plan.Aggregate(window.input(), keys, calls);
    }

    /** @param groups the outputs of the window's {@link #grouping} */
    static Parts parts(Parts input, Plan.Window window, Parts groups, Set<Variable> wanted, QueryContext context) {
        List<Variable> passed =
                input.layout().stream().filter(wanted::contains).distinct().toList();
        List<Variable> layout = new ArrayList<>(passed);
        window.calls().forEach(call -> layout.add(call.result()));
        return input.gathered(context)
                .map(layout, cursor -> new WindowTotals(cursor, input, window, groups, passed, context));
    }

    @Override
    public @Nullable Batch next() {
        if (totals == null) {
            totals = readGroups();
        }
        Batch batch = input.next();
        if (batch == null) {
            return null;
        }
        int[] rows = partitions
                .group(batch.project(keyColumns).columns(), batch.size())
                .groups();
        Vector[] columns = Arrays.copyOf(batch.project(passedColumns).columns(), passedColumns.length + buffers.length);
        System.arraycopy(
                totals.gather(rows, batch.size(), buffers).columns(), 0, columns, passedColumns.length, buffers.length);
        return new Batch(batch.size(), columns);
    }

    /** The keys are distinct, so each partition gets the number of its row. */
    private Batch readGroups() {
        List<Variable> results = window.calls().stream().map(WindowCall::result).toList();
        int[] resultColumns = groups.indexesOf(results);
        BatchBuilder held = new BatchBuilder(Exprs.types(results));
        try (BatchCursor cursor = groups.gathered(context).open(0)) {
            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                partitions.group(Arrays.copyOf(batch.columns(), keyColumns.length), batch.size());
                held.append(batch.project(resultColumns));
                memory.resize(held.bytes() + partitions.bytes());
            }
        }
        return held.build();
    }

    @Override
    public void close() {
        memory.close();
        super.close();
    }
}
