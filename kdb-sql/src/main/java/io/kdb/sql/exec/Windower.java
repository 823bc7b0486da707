package io.kdb.sql.exec;

import io.kdb.sql.window.WindowStream;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import org.jspecify.annotations.Nullable;

/** Runs a {@link WindowStream} over rows that come partition by partition, in the window's order. */
final class Windower extends Operator {
    private final WindowStream stream;
    private final Projection values;
    private final QueryContext context;
    private final Reservation memory;
    private boolean finished;

    Windower(BatchCursor input, WindowStream stream, Projection values, QueryContext context) {
        super(input);
        this.stream = stream;
        this.values = values;
        this.context = context;
        memory = new Reservation(context);
    }

    @Override
    public @Nullable Batch next() {
        context.checkCancelled();
        Batch ready = stream.poll();
        while (ready == null && !finished) {
            Batch batch = input.next();
            finished = batch == null;
            if (batch == null) {
                stream.finish();
            } else {
                stream.add(batch, values.evaluate(batch));
            }
            memory.resize(stream.bytes());
            ready = stream.poll();
        }
        return ready;
    }

    @Override
    public void close() {
        memory.close();
        super.close();
    }
}
