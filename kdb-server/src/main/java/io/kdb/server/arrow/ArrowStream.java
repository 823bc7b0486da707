package io.kdb.server.arrow;

import io.kdb.sql.budget.Allowance;
import io.kdb.sql.columnar.FileSchema;
import io.kdb.sql.columnar.Times;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.Schema;

/** Writes rows as an Arrow stream, in record batches that are large enough to be worth a message. */
public final class ArrowStream {
    private static final int ENOUGH_ROWS = 1 << 16;
    private static final int ENOUGH_BYTES = 8 << 20;

    private final List<ArrowColumn> columns;
    private final Schema arrowSchema;
    private final Allowance memory;

    /** @param memory counts the rows that are held */
    public ArrowStream(FileSchema schema, Times times, Allowance memory) {
        this.memory = memory;
        columns = IntStream.range(0, schema.names().size())
                .mapToObj(i ->
                        new ArrowColumn(schema.names().get(i), schema.types().get(i), times))
                .toList();
        arrowSchema = new Schema(columns.stream().map(ArrowColumn::field).toList(), schema.metadata());
    }

    /** Closes neither argument. After a failure the stream needs {@link #breakOff}. */
    public void write(BatchCursor rows, OutputStream out) throws IOException {
        try (BufferAllocator allocator = new RootAllocator();
                VectorSchemaRoot held = VectorSchemaRoot.create(arrowSchema, allocator)) {
            // Closing it would mark the stream as complete, also after a failure.
            ArrowStreamWriter writer = new ArrowStreamWriter(held, null, out);
            while (fill(held, rows, allocator)) {
                writer.writeBatch();
                held.clear();
            }
            writer.end();
        }
    }

    /**
     * Readers take a stream that stops between two messages for a whole one. This begins a message that is longer than
     * the bytes which are still to come.
     */
    public static void breakOff(OutputStream out, int bytesToCome) throws IOException {
        DataOutputStream prefix = new DataOutputStream(out);
        prefix.writeInt(MessageSerializer.IPC_CONTINUATION_TOKEN);
        prefix.writeInt(Integer.reverseBytes(bytesToCome + Long.BYTES));
    }

    /** Returns whether there were any more rows. */
    private boolean fill(VectorSchemaRoot held, BatchCursor rows, BufferAllocator allocator) {
        int count = 0;
        while ((count == 0 || (count < ENOUGH_ROWS && allocator.getAllocatedMemory() < ENOUGH_BYTES))
                && rows.next() instanceof Batch batch) {
            for (int i = 0; i < columns.size(); i++) {
                columns.get(i).append(batch.column(i).flat(batch.size()), batch.size(), held.getVector(i), count);
            }
            count += batch.size();
            memory.hold(this, allocator.getAllocatedMemory());
        }
        held.setRowCount(count);
        return count > 0;
    }
}
