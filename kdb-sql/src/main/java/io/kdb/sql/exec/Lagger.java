package io.kdb.sql.exec;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.group.Grouper;
import io.kdb.sql.plan.LookBack;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.window.LastValues;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Computes a window of lags over rows of which each partition's come in order, however the partitions are mixed. It
 * holds one row for each partition. With a {@link LookBack}, the first row of each waits for the end of the input, when
 * the rows before all of them are looked for at once.
 */
final class Lagger extends Operator {
    private final Plan.Window window;
    private final QueryContext context;
    private final Reservation memory;
    private final int[] keyColumns;
    private final int[] passedColumns;
    private final Projection arguments;
    private final Grouper partitions;
    private final LastValues last;
    private final VectorBuffer[] buffers;
    private final int[] firstRows = new int[Batch.MAX_ROWS];
    private final int[] laterRows = new int[Batch.MAX_ROWS];

    private final BatchBuilder waiting;
    private final IntArrayList partitionOfWaiting = new IntArrayList();
    private @Nullable LastValues earlier;
    private int released;

    private Lagger(BatchCursor cursor, Parts input, Plan.Window window, List<Variable> passed, QueryContext context) {
        super(cursor);
        this.window = window;
        this.context = context;
        memory = new Reservation(context);
        keyColumns = input.indexesOf(window.partitionBy());
        passedColumns = input.indexesOf(passed);
        arguments = new Projection(argumentsOf(window), input.layout());
        partitions = new Grouper(Exprs.types(window.partitionBy()), 0);
        last = new LastValues(Exprs.types(argumentsOf(window)));
        buffers = VectorBuffer.forColumns(passed.size() + window.calls().size());
        waiting = new BatchBuilder(Exprs.types(passed));
    }

    /** The window over parts that each hold whole partitions. */
    static Parts parts(Parts input, Plan.Window window, Set<Variable> wanted, QueryContext context) {
        List<Variable> passed =
                input.layout().stream().filter(wanted::contains).distinct().toList();
        List<Variable> layout = new ArrayList<>(passed);
        window.calls().forEach(call -> layout.add(call.result()));
        return input.map(layout, cursor -> new Lagger(cursor, input, window, passed, context));
    }

    static List<Expr> argumentsOf(Plan.Window window) {
        return window.calls().stream().map(call -> call.arguments().getFirst()).toList();
    }

    @Override
    public @Nullable Batch next() {
        if (earlier == null) {
            for (Batch batch = input.next(); batch != null; batch = input.next()) {
                Batch rows = lagged(batch);
                memory.resize(bytes());
                if (rows != null) {
                    return rows;
                }
            }
            if (!(window.lookBack() instanceof LookBack lookBack) || waiting.size() == 0) {
                return null;
            }
            input.close();
            earlier = EarlierRows.find(window, lookBack, partitions, context);
            memory.resize(bytes() + earlier.bytes());
        }
        context.checkCancelled();
        int from = released;
        int count = Math.min(Batch.MAX_ROWS, waiting.size() - from);
        released += count;
        return count == 0
                ? null
                : sideBySide(waiting.build().slice(from, count, buffers), earlier.of(partitionOfWaiting, from, count));
    }

    /** The rows of a batch that need not wait, with their lags, if there are any. */
    private @Nullable Batch lagged(Batch batch) {
        int size = batch.size();
        int[] partition =
                partitions.group(batch.project(keyColumns).columns(), size).groups();
        Batch passed = batch.project(passedColumns);
        Batch rows = sideBySide(passed, last.shift(partition, new Batch(size, arguments.evaluate(batch))));
        if (window.lookBack() == null) {
            return rows;
        }
        int first = 0;
        int later = 0;
        for (int row = 0; row < size; row++) {
            if (last.wasFirst(row)) {
                firstRows[first++] = row;
                partitionOfWaiting.addInt(partition[row]);
            } else {
                laterRows[later++] = row;
            }
        }
        if (first == 0) {
            return rows;
        }
        waiting.append(passed.gather(firstRows, first, buffers));
        return later == 0 ? null : rows.gather(laterRows, later, buffers);
    }

    private static Batch sideBySide(Batch left, Batch right) {
        Vector[] columns = Arrays.copyOf(left.columns(), left.columns().length + right.columns().length);
        System.arraycopy(right.columns(), 0, columns, left.columns().length, right.columns().length);
        return new Batch(left.size(), columns);
    }

    private long bytes() {
        return partitions.bytes() + last.bytes() + waiting.bytes() + (long) Integer.BYTES * waiting.size();
    }

    @Override
    public void close() {
        memory.close();
        super.close();
    }
}
