package io.kdb.sql.fill;

import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Gaps;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.column.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Some groups with their gaps filled, in order of bucket and keys. It holds the groups, and none of the filled rows. */
public final class FilledRows implements BatchCursor {
    private final Batch rows;
    private final Grid grid;
    private final List<IntFunction<Vector>> columns = new ArrayList<>();

    /** @param layout the columns of the rows, which start with the bucket and the keys */
    public FilledRows(Batch rows, List<Variable> layout, Gaps gaps) {
        this.rows = rows;
        grid = new Grid(rows, gaps);
        columns.add(count -> new LongVector(grid.buckets, Values.marksIfAny(grid.timeless, count)));
        for (Variable key : gaps.keys()) {
            VectorBuffer buffer = new VectorBuffer();
            Vector values = rows.column(layout.indexOf(key));
            columns.add(count -> values.gather(grid.keyRows, count, buffer));
        }
        gaps.columns().forEach(filled -> columns.add(column(filled, layout)));
    }

    /** About how many rows there will be. */
    public double size() {
        return grid.size();
    }

    @Override
    public @Nullable Batch next() {
        int count = grid.advance();
        return count == 0
                ? null
                : new Batch(
                        count,
                        columns.stream().map(column -> column.apply(count)).toArray(Vector[]::new));
    }

    /** A column picks from its own values, then those that PREV reads, then one constant. */
    private IntFunction<Vector> column(Gaps.Filled filled, List<Variable> layout) {
        int size = rows.size();
        DataType type = filled.column().type();
        FlatVector own = rows.column(layout.indexOf(filled.column())).flat(size);
        if (filled.method() instanceof Gaps.Linear) {
            return new Interpolation(own, type, grid)::values;
        }
        VectorBuilder choices = VectorBuilder.of(type);
        choices.append(own, 0, size);
        if (filled.method() instanceof Gaps.Previous(Variable source)) {
            choices.append(rows.column(layout.indexOf(source)).flat(size), 0, size);
        }
        int constant = choices.size();
        choices.appendValue(filled.method() instanceof Gaps.Constant(Literal value) ? value.value() : null);
        FlatVector all = choices.build();
        int[] picks = new int[Batch.MAX_ROWS];
        VectorBuffer buffer = new VectorBuffer();
        return count -> {
            for (int i = 0; i < count; i++) {
                int otherwise = constant > size && grid.before[i] != Grid.NONE ? size + grid.before[i] : constant;
                picks[i] = grid.own[i] == Grid.NONE ? otherwise : grid.own[i];
            }
            return all.gather(picks, count, buffer);
        };
    }
}
