package io.kdb.sql.exec;

import io.kdb.sql.expr.Variable;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a step, as parts that any thread can compute on its own. One after another they are the step's result.
 * Where the parts begin and end depends only on the stored data and the memory limit, never on the number of threads,
 * so that results are the same to the last digit.
 *
 * @param layout the columns of each batch
 */
record Parts(List<Variable> layout, int count, IntFunction<BatchCursor> opener) {
    static Parts single(List<Variable> layout, Supplier<BatchCursor> opener) {
        return new Parts(layout, 1, _ -> opener.get());
    }

    BatchCursor open(int part) {
        return opener.apply(part);
    }

    /** Puts an operator on top of each part. */
    Parts map(List<Variable> newLayout, UnaryOperator<BatchCursor> operator) {
        return new Parts(newLayout, count, part -> operator.apply(open(part)));
    }

    Parts reversed() {
        return new Parts(layout, count, part -> open(count - 1 - part));
    }

    /** The same rows in no more than so many parts, each a run of these. */
    Parts inRuns(int most) {
        int length = Math.ceilDiv(count, most);
        return length <= 1
                ? this
                : new Parts(
                        layout,
                        Math.ceilDiv(count, length),
                        run -> new Chain(this, run * length, Math.min(count, (run + 1) * length)));
    }

    /** All rows as one part, in order, computed in parallel. */
    Parts gathered(QueryContext context) {
        return count == 1 ? this : single(layout, () -> new Gather(this, context));
    }

    /** Has each part read, with its number, on any thread, and returns once all are done. */
    void inParallel(ObjIntConsumer<BatchCursor> reader, QueryContext context) {
        Parts readings = new Parts(List.of(), count, part -> new Operator(open(part)) {
            @Override
            public @Nullable Batch next() {
                reader.accept(input, part);
                return null;
            }
        });
        try (BatchCursor all = readings.gathered(context).open(0)) {
            all.next();
        }
    }

    int[] indexesOf(List<Variable> variables) {
        int[] indexes = new int[variables.size()];
        Arrays.setAll(indexes, i -> layout.indexOf(variables.get(i)));
        return indexes;
    }
}
