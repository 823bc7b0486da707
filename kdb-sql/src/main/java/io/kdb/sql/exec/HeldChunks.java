package io.kdb.sql.exec;

import io.kdb.sql.expr.Exprs;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The rows of some parts, read in parallel and held as {@link Chunk}s in their order. */
final class HeldChunks implements AutoCloseable {
    private static final int MOST_CHUNK_ROWS = 1 << 15;

    /** A chunk that is being filled is not counted, so it keeps to this small a share of the limit on memory. */
    private static final int CHUNKS_IN_MEMORY = 64;

    private final Parts input;
    private final boolean mayGiveUp;
    private final QueryContext context;
    private final long chunkRows;

    // Guarded by this object's lock.
    private final List<List<Chunk>> chunksOfPart = new ArrayList<>();
    private final Reservation memory;
    private long bytes;
    private long rows;

    private volatile boolean gaveUp;

    /** @param mayGiveUp whether to let go of all rows once they take more memory than is left, or to fail at the limit */
    HeldChunks(Parts input, boolean mayGiveUp, QueryContext context) {
        this.input = input;
        this.mayGiveUp = mayGiveUp;
        this.context = context;
        memory = new Reservation(context);
        long rowBytes = (long) Long.BYTES * Math.max(1, input.layout().size());
        chunkRows = Math.min(MOST_CHUNK_ROWS, context.limits().maxMemoryBytes() / CHUNKS_IN_MEMORY / rowBytes);
        IntStream.range(0, input.count()).forEach(_ -> chunksOfPart.add(new ArrayList<>()));
    }

    /** Reads the input to its end, and returns whether all of it is held. */
    boolean fill() {
        input.inParallel(this::read, context);
        return !gaveUp;
    }

    synchronized List<Chunk> chunks() {
        return chunksOfPart.stream().flatMap(List::stream).toList();
    }

    /** The mean over the rows that were held, even if they no longer are. */
    synchronized double bytesPerRow() {
        return (double) bytes / Math.max(1, rows);
    }

    private void read(BatchCursor cursor, int part) {
        BatchBuilder filling = new BatchBuilder(Exprs.types(input.layout()));
        for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
            if (!gaveUp) {
                filling.append(batch);
                if (filling.size() >= chunkRows) {
                    keep(new Chunk(filling.build()), part);
                    filling.discardFirst(filling.size());
                }
            }
        }
        if (filling.size() > 0) {
            keep(new Chunk(filling.build()), part);
        }
    }

    private synchronized void keep(Chunk chunk, int part) {
        bytes += chunk.bytes();
        rows += chunk.size();
        if (gaveUp || (mayGiveUp && bytes > context.freeBytes())) {
            gaveUp = true;
            close();
        } else {
            memory.resize(bytes);
            chunksOfPart.get(part).add(chunk);
        }
    }

    @Override
    public synchronized void close() {
        chunksOfPart.forEach(List::clear);
        memory.close();
    }
}
