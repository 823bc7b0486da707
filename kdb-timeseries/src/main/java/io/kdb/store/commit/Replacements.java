package io.kdb.store.commit;

import io.kdb.store.column.Batch;
import io.kdb.store.table.RowLayout;
import org.agrona.collections.Long2LongHashMap;

/**
 * The rows of one table that were replaced lately, and by which version of the catalog. A replacement may keep its row's
 * identity, so without this a transaction that read the old row would delete the new one unawares.
 *
 * <p>It remembers a bounded number of rows. A transaction older than its memory conflicts whatever it deletes.
 */
public final class Replacements {
    private static final int GENERATION_ROWS = 1 << 16;
    private static final long NEVER = -1;

    private Long2LongHashMap recent = new Long2LongHashMap(NEVER);
    private Long2LongHashMap older = new Long2LongHashMap(NEVER);
    private long newestVersion;
    private long olderUpToVersion;
    private long forgottenUpToVersion;

    /** Fails if a row that a write deletes has been replaced since the version that it read. */
    public void check(Operation.Write write, long readVersion) {
        if (newestVersion <= readVersion) {
            return;
        }
        RowLayout layout = write.table().layout().identities();
        write.deleted().forEach(layout, identities -> {
            long[] arrivals = layout.arrivals(identities);
            for (int i = 0; i < identities.size(); i++) {
                long replaced = Math.max(recent.get(arrivals[i]), older.get(arrivals[i]));
                if (Math.max(replaced, forgottenUpToVersion) > readVersion) {
                    throw Transition.conflict(write.table(), "changed the same rows of");
                }
            }
        });
    }

    /** Notes that the rows which a write deletes may be there again. */
    public void add(Operation.Write write, long version) {
        newestVersion = version;
        if (!write.deleted().staged().isEmpty()) {
            forgottenUpToVersion = version;
            return;
        }
        RowLayout layout = write.table().layout().identities();
        for (Batch identities : write.deleted().batches()) {
            long[] arrivals = layout.arrivals(identities);
            for (int i = 0; i < identities.size(); i++) {
                add(arrivals[i], version);
            }
        }
    }

    private void add(long arrival, long version) {
        if (recent.size() == GENERATION_ROWS) {
            forgottenUpToVersion = Math.max(forgottenUpToVersion, olderUpToVersion);
            olderUpToVersion = version;
            older = recent;
            recent = new Long2LongHashMap(NEVER);
        }
        recent.put(arrival, version);
    }
}
