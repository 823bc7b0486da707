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
import java.util.stream.LongStream;
import org.agrona.collections.LongHashSet;
import org.jspecify.annotations.Nullable;

/**
 * Reads the last row of each key in each part, newest partition first. A key that one partition has is not asked of the
 * older ones, and the walk ends when no key is missing.
 */
final class LatestCursor implements BatchCursor {
    private final int keyColumn;
    private final Iterator<Partition> partitions;
    private final SegmentScan context;
    private final LongHashSet found = new LongHashSet();

    /** Its filter holds the missing keys, unless they cannot be listed. */
    private ScanSpec spec;

    private Iterator<Part> parts = Collections.emptyIterator();
    private BatchCursor current = EMPTY;

    LatestCursor(Table table, List<Partition> partitions, ScanSpec wanted) {
        this.partitions = partitions.reversed().iterator();
        keyColumn = table.schema().keyColumn();
        context = table.definition().layout().newScan();
        spec = new ScanSpec(
                wanted.columns(), wanted.from(), wanted.to(), possibleKeys(table, wanted.keys()), List.of());
    }

    private static @Nullable KeyFilter possibleKeys(Table table, @Nullable KeyFilter wanted) {
        int key = table.schema().keyColumn();
        if (wanted != null && wanted.column() == key) {
            return wanted;
        }
        if (key == TableSchema.NO_COLUMN || !table.definition().layout().isSymbol(key)) {
            return null;
        }
        return new KeyFilter(
                key, LongStream.rangeClosed(0, table.symbolCount(key)).toArray());
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = current.next();
        while (batch == null && openNextPart()) {
            batch = current.next();
        }
        return batch;
    }

    private boolean openNextPart() {
        close();
        while (parts.hasNext() || openNextPartition()) {
            Part part = parts.next();
            if (part.overlaps(spec.from(), spec.to()) && part.liveRows() > 0) {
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
        if (spec.keys() != null || keyColumn == TableSchema.NO_COLUMN) {
            found.add(key);
        }
    }

    private boolean openNextPartition() {
        if (!partitions.hasNext() || !narrowToMissingKeys()) {
            return false;
        }
        parts = partitions.next().parts().iterator();
        return true;
    }

    /** Returns whether a key may still be missing. */
    private boolean narrowToMissingKeys() {
        KeyFilter asked = spec.keys();
        if (asked == null) {
            return found.isEmpty();
        }
        long[] missing = asked.values();
        if (!found.isEmpty()) {
            missing = Arrays.stream(missing).filter(key -> !found.contains(key)).toArray();
            spec = spec.withKeys(new KeyFilter(keyColumn, missing));
            found.clear();
        }
        return missing.length > 0;
    }

    @Override
    public void close() {
        current.close();
        current = EMPTY;
    }
}
