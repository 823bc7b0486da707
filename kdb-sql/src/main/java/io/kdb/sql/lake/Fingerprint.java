package io.kdb.sql.lake;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * 64 bits that stand for a set of rows: the sum of a hash of each. It depends on the values alone, and not on their order,
 * their encoding or the codes of their symbols, so it outlasts a compaction, a crash and the rebuilding of a view.
 */
final class Fingerprint {
    private static final long SEED = 0x9E3779B97F4A7C15L;

    private Fingerprint() {}

    static long of(BatchCursor rows) {
        long[] hashes = new long[Batch.MAX_ROWS];
        long sum = 0;
        while (rows.next() instanceof Batch batch) {
            Arrays.fill(hashes, 0, batch.size(), 0);
            for (Vector column : batch.columns()) {
                add(column.flat(batch.size()), hashes, batch.size());
            }
            for (int row = 0; row < batch.size(); row++) {
                sum += hashes[row];
            }
        }
        return sum;
    }

    /** The hash of a sequence, given that of all but its last number. It ends as SplitMix64 does. */
    static long plus(long hash, long value) {
        long mixed = hash + SEED + value;
        mixed = (mixed ^ (mixed >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }

    static long hash(String text) {
        long hash = 0;
        for (int i = 0; i < text.length(); i++) {
            hash = plus(hash, text.charAt(i));
        }
        return hash;
    }

    private static void add(FlatVector column, long[] hashes, int size) {
        switch (column) {
            case LongVector longs -> {
                for (int row = 0; row < size; row++) {
                    hashes[row] = longs.isNull(row) ? plusNull(hashes[row]) : plus(hashes[row], longs.getLong(row));
                }
            }
            case DoubleVector doubles -> {
                for (int row = 0; row < size; row++) {
                    hashes[row] = doubles.isNull(row)
                            ? plusNull(hashes[row])
                            : plus(hashes[row], Double.doubleToLongBits(doubles.getDouble(row)));
                }
            }
            default -> addTexts(column, hashes, size);
        }
    }

    private static void addTexts(FlatVector column, long[] hashes, int size) {
        @Nullable Object last = null;
        long lastHash = 0;
        for (int row = 0; row < size; row++) {
            Object value = column.get(row);
            if (value != null && !value.equals(last)) {
                last = value;
                lastHash = hash(value.toString());
            }
            hashes[row] = value == null ? plusNull(hashes[row]) : plus(hashes[row], lastHash);
        }
    }

    /** No value stands for NULL after every hash. */
    private static long plusNull(long hash) {
        return plus(plus(hash, SEED), hash);
    }
}
