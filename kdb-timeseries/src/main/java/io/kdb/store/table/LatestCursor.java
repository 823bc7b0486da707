package io.kdb.store.table;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.schema.KeyFilter;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.segment.SegmentScan;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Reads the last row of each key in each part, newest partition first. A key that one partition has is not asked of the
 * older ones, and the walk ends when no key is missing.
 */
final class LatestCursor implements BatchCursor {
    private final int keyColumn;
    private final Partitions partitions;
    private final long firstStart;
    private final SegmentScan context;
    private final LongArrayList found = new LongArrayList();

    /** Its filter holds the missing keys, if they are listed. */
    private ScanSpec spec;

    /** The partitions still to visit, oldest first. */
    private List<Partition> ahead;

    private int visited;
    private long visitedStart;

    /** Whether the walk proves where the missing keys are absent: it began at the newest row, and knows what it found. */
    private boolean proving;

    private Iterator<Part> parts = Collections.emptyIterator();
    private BatchCursor current = EMPTY;
    private boolean toldOfKeys;

    LatestCursor(Table table, List<Partition> inRange, ScanSpec wanted) {
        keyColumn = table.schema().keyColumn();
        partitions = table.contents();
        context = table.definition().layout().newScan();
        spec = new ScanSpec(
                wanted.columns(),
                wanted.from(),
                wanted.to(),
                possibleKeys(table, wanted.keys(), inRange.size()),
                List.of());
        ahead = inRange;
        firstStart = inRange.isEmpty() ? 0 : inRange.getFirst().start();
        proving = wanted.to() == Long.MAX_VALUE;
    }

    private static @Nullable KeyFilter possibleKeys(Table table, @Nullable KeyFilter wanted, int partitions) {
        int key = table.schema().keyColumn();
        if (wanted != null && wanted.column() == key) {
            return wanted;
        }
        // The list serves only to spare the older partitions.
        if (partitions <= 1
                || key == TableSchema.NO_COLUMN
                || !table.definition().layout().isSymbol(key)) {
            return null;
        }
        long[] codes = new long[table.symbolCount(key) + 1];
        Arrays.setAll(codes, code -> code);
        return new KeyFilter(key, codes);
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = current.next();
        while (batch == null && openNextPart()) {
            batch = current.next();
        }
        // A segment that is clustered by another column gives rows without telling their keys.
        proving &= batch == null || toldOfKeys;
        return batch;
    }

    private boolean openNextPart() {
        close();
        while (parts.hasNext() || openNextPartition()) {
            Part part = parts.next();
            if (part.overlaps(spec.from(), spec.to()) && part.liveRows() > 0) {
                toldOfKeys = false;
                current = switch (part) {
                    case SegmentPart file -> file.segment().lastRows(context, spec, file.deleted(), this::noteFound);
                    case Tail tail -> tail.lastRows(spec, this::noteFound);
                };
                return true;
            }
        }
        return false;
    }

    private void noteFound(long key) {
        toldOfKeys = true;
        if (spec.keys() != null || keyColumn == TableSchema.NO_COLUMN) {
            found.addLong(key);
        }
    }

    private boolean openNextPartition() {
        KeyFilter asked = spec.keys();
        if (asked != null && visited > 0) {
            narrow(asked);
        } else if (!found.isEmpty()) {
            ahead = List.of();
        }
        if (ahead.isEmpty()) {
            return false;
        }
        Partition next = ahead.getLast();
        ahead = ahead.subList(0, ahead.size() - 1);
        visitedStart = next.start();
        visited++;
        parts = next.parts().iterator();
        return true;
    }

    /** Drops the keys that the last partition had, and skips the partitions known to have none of the rest. */
    private void narrow(KeyFilter asked) {
        KeyFilter missing = asked;
        if (!found.isEmpty()) {
            missing = asked.without(found.toLongArray());
            spec = spec.withKeys(missing);
        }
        QuietKeys quiet = partitions.quietKeys();
        if (proving && visited > 1) {
            found.forEachOrderedLong(key -> quiet.noteAbsentAfter(keyColumn, key, visitedStart));
        }
        found.clear();
        if (ahead.isEmpty() && proving) {
            // A lower bound may have hidden rows of the partition that it falls in, and of all before it.
            Arrays.stream(missing.values()).forEach(key -> quiet.noteAbsentAfter(keyColumn, key, spec.from()));
        }
        if (missing.values().length == 0) {
            ahead = List.of();
        } else if (!ahead.isEmpty()) {
            ahead = partitions.between(firstStart, Math.min(ahead.getLast().start(), quiet.absentAfter(missing)));
        }
    }

    @Override
    public void close() {
        current.close();
        current = EMPTY;
    }
}
