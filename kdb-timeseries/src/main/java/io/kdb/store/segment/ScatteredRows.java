package io.kdb.store.segment;

import io.kdb.store.column.Batch;
import io.kdb.store.column.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Collects single rows from all over a segment, and reads them into one flat batch. */
final class ScatteredRows {
    private static final int FIRST_CAPACITY = 64;

    private final @Nullable StoredColumn[] columns;
    private final ColumnDecoder[] decoders;
    private int[] blocks = new int[FIRST_CAPACITY];
    private int[] rows = new int[FIRST_CAPACITY];
    private int size;

    ScatteredRows(@Nullable StoredColumn[] columns, ColumnDecoder[] decoders) {
        this.columns = columns;
        this.decoders = decoders;
    }

    int size() {
        return size;
    }

    void add(int block, int rowInBlock) {
        if (size == rows.length) {
            blocks = Arrays.copyOf(blocks, 2 * size);
            rows = Arrays.copyOf(rows, 2 * size);
        }
        blocks[size] = block;
        rows[size++] = rowInBlock;
    }

    /** The rows added since the last call, of which there must be from one to a batch's worth. */
    Batch read() {
        Vector[] vectors = new Vector[columns.length];
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = decoders[i].readScattered(columns[i], blocks, rows, size);
        }
        Batch batch = new Batch(size, vectors);
        size = 0;
        return batch;
    }
}
