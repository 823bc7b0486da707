package io.kdb.sql.write;

import io.kdb.store.column.Batch;
import java.util.Arrays;
import java.util.List;
import org.agrona.collections.LongHashSet;
import org.jspecify.annotations.Nullable;

/**
 * The hashes of all keys that one table has in one transaction, so that a long run of small INSERTs need not scan for each
 * new key. They are collected only after scans have cost several times as much. A deleted key stays, and costs a scan.
 */
final class KeyHashes {
    private static final long MOST_KEYS =
            Math.min(2_000_000, Runtime.getRuntime().maxMemory() / 1024);
    private static final int SCANS_OF_TABLE = 4;

    private @Nullable LongHashSet hashes;
    private long scanned;

    /** False only if the table has none of these keys. */
    boolean mayHaveAny(KeySet keys) {
        return hashes == null || Arrays.stream(keys.hashes()).anyMatch(hashes::contains);
    }

    /** Counts the cost of a probe of the table as it is now. */
    void noteScan(KeyProbe probe, long tableRows) {
        scanned += probe.scanned();
        if (hashes == null && tableRows < MOST_KEYS && scanned > SCANS_OF_TABLE * tableRows + Batch.MAX_ROWS) {
            hashes = new LongHashSet();
            probe.forEachPiece(this::addKeys);
        }
    }

    /** Must be told of every row that the transaction writes. */
    void add(Batch rows, List<Integer> key) {
        if (hashes != null) {
            addKeys(Rows.columns(rows, key));
        }
    }

    private void addKeys(Batch keys) {
        if (hashes == null || hashes.size() + keys.size() > MOST_KEYS) {
            hashes = null;
            scanned = 0;
        } else {
            Arrays.stream(KeySet.hashes(KeySet.flat(keys))).forEach(hashes::add);
        }
    }
}
