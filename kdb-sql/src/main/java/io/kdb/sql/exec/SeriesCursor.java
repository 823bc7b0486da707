package io.kdb.sql.exec;

import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.column.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Repeats each row of its input with every value of a {@link Plan.Series}, a batch at a time. */
final class SeriesCursor extends Operator {
    private final Plan.Series series;
    private final QueryContext context;
    private final Projection bounds;
    private final VectorBuffer[] buffers;
    private final int[] sources = new int[Batch.MAX_ROWS];

    private Batch batch = new Batch(0, new Vector[0]);
    private Vector[] arguments = {};
    private int row;

    /** How many values the current row has given. */
    private long index;

    private SeriesCursor(BatchCursor input, List<Variable> layout, Plan.Series series, QueryContext context) {
        super(input);
        this.series = series;
        this.context = context;
        bounds = new Projection(List.of(series.start(), series.stop(), series.step()), layout);
        buffers = VectorBuffer.forColumns(layout.size() + 1);
    }

    static Parts over(Parts input, Plan.Series series, QueryContext context) {
        List<Variable> layout = Stream.concat(input.layout().stream(), Stream.of(series.value()))
                .toList();
        return input.map(layout, cursor -> new SeriesCursor(cursor, input.layout(), series, context));
    }

    @Override
    public @Nullable Batch next() {
        VectorBuilder values = VectorBuilder.of(series.value().type());
        while (values.size() == 0) {
            context.checkCancelled();
            if (row == batch.size()) {
                if (!(input.next() instanceof Batch next)) {
                    return null;
                }
                batch = next;
                arguments = bounds.evaluate(next);
                row = 0;
            }
            fill(values);
        }
        Vector[] columns =
                Arrays.copyOf(batch.gather(sources, values.size(), buffers).columns(), buffers.length);
        columns[columns.length - 1] = values.build();
        return new Batch(values.size(), columns);
    }

    private void fill(VectorBuilder values) {
        while (row < batch.size() && values.size() < Batch.MAX_ROWS) {
            int before = values.size();
            if (arguments[0].get(row) instanceof Object start
                    && arguments[1].get(row) instanceof Object stop
                    && arguments[2].get(row) instanceof Object step) {
                new Progression(start, stop, step, series.zone()).append(index, Batch.MAX_ROWS - before, values);
            }
            Arrays.fill(sources, before, values.size(), row);
            index += values.size() - before;
            if (values.size() < Batch.MAX_ROWS) {
                row++;
                index = 0;
            }
        }
    }
}
