package io.kdb.sql.write;

import io.kdb.sql.constraint.TargetColumns;
import io.kdb.sql.eval.Evaluator;
import io.kdb.sql.eval.Evaluators;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.function.FunctionContext;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuilder;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** What a column gets where a feed's row leaves it out: its default, and for a time column without one, the present. */
public final class ColumnDefault {
    private final TargetColumns table;
    private final int column;
    private final Expr value;
    private boolean isFleeting;
    private @Nullable Evaluator values;

    public ColumnDefault(TargetColumns table, int column) {
        this.table = table;
        this.column = column;
        value = bind(table.functions().watchedBy(() -> isFleeting = true));
    }

    public boolean isNull() {
        return isNull(value);
    }

    /** The values of some rows, valid until the next call. */
    public Vector read(int size) {
        if (values == null) {
            values = Evaluators.compile(value, List.of());
        }
        return values.evaluate(new Batch(size, new Vector[0]));
    }

    /**
     * The same for rows that each have a present of their own. One with {@link FunctionContext#NO_CLOCK} gets NULL where
     * the present matters.
     */
    public Vector read(int size, IntToLongFunction nowOfRow) {
        if (!isFleeting) {
            return read(size);
        }
        VectorBuilder all = VectorBuilder.of(table.get(column).type());
        int row = 0;
        while (row < size) {
            long now = nowOfRow.applyAsLong(row);
            int first = row;
            while (row < size && nowOfRow.applyAsLong(row) == now) {
                row++;
            }
            append(all, now, row - first);
        }
        return all.build();
    }

    private void append(VectorBuilder all, long now, int count) {
        Expr then = now == FunctionContext.NO_CLOCK
                ? Literal.NULL
                : bind(new FunctionContext(table.functions().zone(), now));
        if (then instanceof Literal constant) {
            all.repeat(constant.value(), count);
        } else {
            Vector computed = Evaluators.compile(then, List.of()).evaluate(new Batch(count, new Vector[0]));
            all.append(computed.flat(count), 0, count);
        }
    }

    private Expr bind(FunctionContext functions) {
        Expr declared = new TargetColumns(table.schema(), functions).defaultOf(column);
        return isNull(declared) && column == table.schema().timeColumn()
                ? new Literal(functions.nowNanos(), DataType.TIMESTAMP)
                : declared;
    }

    private static boolean isNull(Expr value) {
        return value instanceof Literal literal && literal.value() == null;
    }
}
