package io.kdb.sql.exec;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A cursor that reads another, and closes it. */
abstract class Operator implements BatchCursor {
    final BatchCursor input;

    Operator(BatchCursor input) {
        this.input = input;
    }

    /** Changes each batch of a cursor on its own; a batch that becomes {@code null} is left out. */
    static BatchCursor each(BatchCursor input, Function<Batch, @Nullable Batch> change) {
        return new Operator(input) {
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
