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
    private final List<Variable> added;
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
        bounds = new Projection(
                series.runs().stream()
                        .flatMap(run -> Stream.of(run.start(), run.stop(), run.step()))
                        .toList(),
                layout);
        buffers = VectorBuffer.forColumns(layout.size());
        added = added(series);
    }

    static Parts over(Parts input, Plan.Series series, QueryContext context) {
        List<Variable> layout =
                Stream.concat(input.layout().stream(), added(series).stream()).toList();
        return input.map(layout, cursor -> new SeriesCursor(cursor, input.layout(), series, context));
    }

    private static List<Variable> added(Plan.Series series) {
        return Stream.concat(series.runs().stream().map(Plan.Series.Run::value), Stream.ofNullable(series.ordinal()))
                .toList();
    }

    @Override
    public @Nullable Batch next() {
        List<VectorBuilder> values =
                added.stream().map(column -> VectorBuilder.of(column.type())).toList();
        int size = 0;
        while (size == 0) {
            context.checkCancelled();
            if (row == batch.size()) {
                if (!(input.next() instanceof Batch next)) {
                    return null;
                }
                batch = next;
                arguments = bounds.evaluate(next);
                row = 0;
            }
            size = fill(values);
        }
        Vector[] columns =
                Arrays.copyOf(batch.gather(sources, size, buffers).columns(), buffers.length + values.size());
        for (int i = 0; i < values.size(); i++) {
            columns[buffers.length + i] = values.get(i).build();
        }
        return new Batch(size, columns);
    }

    /** Returns the number of rows that it made. */
    private int fill(List<VectorBuilder> values) {
        int size = 0;
        while (row < batch.size() && size < Batch.MAX_ROWS) {
            int before = size;
            for (int run = 0; run < series.runs().size(); run++) {
                append(run, Batch.MAX_ROWS - before, values.get(run));
                size = Math.max(size, values.get(run).size());
            }
            if (series.ordinal() != null && size > before) {
                new Progression(1L, Long.MAX_VALUE, 1L, series.zone()).append(index, size - before, values.getLast());
            }
            for (VectorBuilder column : values) {
                if (column.size() < size) {
                    column.repeat(null, size - column.size());
                }
            }
            Arrays.fill(sources, before, size, row);
            index += size - before;
            if (size < Batch.MAX_ROWS) {
                row++;
                index = 0;
            }
        }
        return size;
    }

    private void append(int run, int room, VectorBuilder into) {
        if (arguments[3 * run].get(row) instanceof Object start
                && arguments[3 * run + 1].get(row) instanceof Object stop
                && arguments[3 * run + 2].get(row) instanceof Object step) {
            new Progression(start, stop, step, series.zone()).append(index, room, into);
        }
    }
}
