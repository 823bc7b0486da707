package io.kdb.sql.exec;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A cursor that reads another, and closes it. */
abstract class Operator implements BatchCursor {
    final BatchCursor input;

    Operator(BatchCursor input) {
        this.input = input;
    }

    /** Changes each batch of a cursor on its own; a batch that becomes {@code null} is left out. */
    static BatchCursor each(BatchCursor input, Function<Batch, @Nullable Batch> change) {
        return each(input, _ -> -1, change);
    }

    /** @param origin for each column, the input's column that it shows with the rows in the same order, or -1 */
    static BatchCursor each(BatchCursor input, IntUnaryOperator origin, Function<Batch, @Nullable Batch> change) {
        return new Operator(input) {
            @Override
            public boolean isClusteredBy(int column) {
                int source = origin.applyAsInt(column);
                return source >= 0 && input.isClusteredBy(source);
            }

            @Override
            public @Nullable Batch next() {
                for (Batch batch = input.next(); batch != null; batch = input.next()) {
                    Batch changed = change.apply(batch);
                    if (changed != null) {
                        return changed;
                    }
                }
                return null;
            }
        };
    }

    @Override
    public void close() {
        input.close();
    }
}
