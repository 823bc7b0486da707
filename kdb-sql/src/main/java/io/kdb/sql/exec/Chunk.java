package io.kdb.sql.exec;

import io.kdb.sql.sort.Splitters;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.sort.RadixSort;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Some thousands of held rows, few enough to be dealt into piles within the processor's cache. */
final class Chunk {
    private final VectorBuffer[] arrays;
    private final long bytes;
    private Batch rows;

    /** The first row of each pile, and then the number of rows. */
    private int[] starts;

    /** Copies the rows, as one pile. */
    Chunk(Batch source) {
        arrays = VectorBuffer.forColumns(source.columns().length);
        rows = source.slice(0, source.size(), arrays);
        starts = new int[] {0, rows.size()};
        bytes = Arrays.stream(rows.columns()).mapToLong(this::bytesOf).sum();
    }

    private long bytesOf(Vector column) {
        long size = rows.size();
        return switch (column) {
            case SymbolVector _ -> Integer.BYTES * size;
            case ObjectVector objects ->
                IntStream.range(0, rows.size())
                        .mapToLong(row -> Integer.BYTES + Values.heapBytes(objects.get(row)))
                        .sum();
            default -> (column.isFreeOfNulls() ? Long.BYTES : Long.BYTES + 1) * size;
        };
    }

    int size() {
        return rows.size();
    }

    long bytes() {
        return bytes;
    }

    /** Brings the rows of each pile together, in their order. */
    void deal(Splitters splitters, int[] keyColumns, int piles, Scratch scratch) {
        int size = rows.size();
        int[] pileOfRow = scratch.piles.codes(size);
        starts = new int[piles + 1];
        Vector[] keys = new Vector[arrays.length];
        for (int from = 0; from < size; from += Batch.MAX_ROWS) {
            int count = Math.min(Batch.MAX_ROWS, size - from);
            for (int column : keyColumns) {
                keys[column] = rows.column(column).flat(size).slice(from, count, scratch.keys[column]);
            }
            System.arraycopy(splitters.pilesOf(new Batch(count, keys)), 0, pileOfRow, from, count);
        }
        int[] order = scratch.order.codes(size);
        RadixSort.byBucket(pileOfRow, size, starts, order);
        Vector[] dealt = new Vector[arrays.length];
        Arrays.setAll(
                dealt,
                i -> rows.column(i)
                        .flat(size)
                        .gather(order, size, scratch.column)
                        .slice(0, size, arrays[i]));
        rows = new Batch(size, dealt);
    }

    int sizeOf(int pile) {
        return starts[pile + 1] - starts[pile];
    }

    void copy(int pile, BatchBuilder into) {
        if (sizeOf(pile) > 0) {
            into.append(rows, starts[pile], starts[pile + 1]);
        }
    }

    /** The arrays that one thread uses for chunk after chunk. */
    record Scratch(VectorBuffer piles, VectorBuffer order, VectorBuffer column, VectorBuffer[] keys) {
        Scratch(int columns) {
            this(new VectorBuffer(), new VectorBuffer(), new VectorBuffer(), VectorBuffer.forColumns(columns));
        }
    }
}
