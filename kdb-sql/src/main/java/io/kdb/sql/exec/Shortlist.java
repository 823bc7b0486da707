package io.kdb.sql.exec;

import io.kdb.sql.window.Contenders;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.column.VectorBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps, in their order, little more than the rows that are among the first n of their partition. */
final class Shortlist extends Operator {
    private final List<DataType> types;
    private final Contenders contenders;
    private final Reservation memory;
    private final VectorBuffer[] buffers;
    private @Nullable BatchCursor result;

    Shortlist(BatchCursor input, List<DataType> types, Contenders contenders, QueryContext context) {
        super(input);
        this.types = types;
        this.contenders = contenders;
        memory = new Reservation(context);
        buffers = VectorBuffer.forColumns(types.size());
    }

    @Override
    public @Nullable Batch next() {
        if (result == null) {
            result = collect().build().cursor();
        }
        return result.next();
    }

    private BatchBuilder collect() {
        BatchBuilder held = new BatchBuilder(types);
        int reviewed = 0;
        for (Batch batch = input.next(); batch != null; batch = input.next()) {
            keep(batch, contenders.enter(batch), held);
            if ((held.size() - Batch.MAX_ROWS) / 2 > reviewed) {
                held = review(held);
                reviewed = held.size();
            }
            memory.resize(held.bytes() + contenders.bytes());
        }
        input.close();
        return review(held);
    }

    private BatchBuilder review(BatchBuilder held) {
        BatchBuilder kept = new BatchBuilder(types);
        BatchCursor rows = held.build().cursor();
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            keep(batch, contenders.review(batch), kept);
        }
        return kept;
    }

    private void keep(Batch batch, int count, BatchBuilder into) {
        if (count > 0) {
            into.append(batch.gather(contenders.rows(), count, buffers));
        }
    }

    @Override
    public void close() {
        memory.close();
        super.close();
    }
}
