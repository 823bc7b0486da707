package io.kdb.sql.exec;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.store.column.Batch;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** The steps that need no more than one batch at a time. */
final class RowSteps {
    /** A sequence number is its part's number, followed by this many bits for its row. */
    private static final int ROW_BITS = 40;

    private RowSteps() {}

    /** Keeps the rows that pass a condition, and of their columns only the wanted ones. */
    static Parts filter(Parts input, Expr condition, Set<Variable> wanted) {
        if (condition.equals(Literal.TRUE)) {
            return input;
        }
        List<Variable> layout = input.layout().stream().filter(wanted::contains).toList();
        int[] kept = input.indexesOf(layout);
        return input.map(layout, cursor -> {
            RowFilter filter = new RowFilter(condition, input.layout());
            VectorBuffer[] buffers = VectorBuffer.forColumns(kept.length);
            return Operator.each(
                    cursor,
                    column -> kept[column],
                    batch -> filter.test(batch) == 0 ? null : filter.passed(batch.project(kept), buffers));
        });
    }

    static Parts project(Parts input, List<Assignment> assignments) {
        List<Expr> values = Assignment.values(assignments);
        if (values.equals(input.layout())) {
            return new Parts(Assignment.targets(assignments), input.count(), input.opener());
        }
        return input.map(Assignment.targets(assignments), cursor -> {
            Projection projection = new Projection(values, input.layout());
            return Operator.each(
                    cursor,
                    column -> input.layout().indexOf(values.get(column)),
                    batch -> new Batch(batch.size(), projection.evaluate(batch)));
        });
    }

    static Parts number(Parts input, Variable sequence) {
        List<Variable> layout = new ArrayList<>(input.layout());
        layout.add(sequence);
        return new Parts(layout, input.count(), part -> {
            AtomicLong next = new AtomicLong((long) part << ROW_BITS);
            VectorBuffer buffer = new VectorBuffer();
            return Operator.each(input.open(part), batch -> {
                long first = next.getAndAdd(batch.size());
                long[] numbers = buffer.longs(batch.size());
                for (int row = 0; row < batch.size(); row++) {
                    numbers[row] = first + row;
                }
                Vector[] columns = Arrays.copyOf(batch.columns(), layout.size());
                columns[layout.size() - 1] = new LongVector(numbers);
                return new Batch(batch.size(), columns);
            });
        });
    }

    /** Gives rows that come from elsewhere than a table the same check for cancellation as a scan has. */
    static Parts rows(Plan.Rows rows, QueryContext context) {
        return Parts.single(
                rows.outputs(),
                () -> Operator.each(rows.rows().get(), batch -> {
                    context.checkCancelled();
                    return batch;
                }));
    }
}
