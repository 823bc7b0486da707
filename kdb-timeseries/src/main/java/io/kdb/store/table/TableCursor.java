package io.kdb.store.table;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.segment.SegmentScan;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one part after another, opening each only when it is reached. */
final class TableCursor implements BatchCursor {
    private final Iterator<Partition> partitions;
    private final ScanSpec spec;
    private final SegmentScan context;
    private Iterator<Part> parts = Collections.emptyIterator();
    private BatchCursor current = EMPTY;

    TableCursor(TableDefinition table, List<Partition> partitions, ScanSpec spec) {
        this.partitions = partitions.iterator();
        this.spec = spec;
        context = table.layout().newScan();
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
        while (parts.hasNext() || partitions.hasNext()) {
            if (!parts.hasNext()) {
                parts = partitions.next().parts().iterator();
            }
            Part part = parts.next();
            if (part.overlaps(spec.from(), spec.to()) && part.liveRows() > 0) {
                current = switch (part) {
                    case SegmentPart file -> file.segment().scan(context, spec, file.deleted());
                    case Tail tail -> tail.scan(spec);
                };
                return true;
            }
        }
        return false;
    }

    @Override
    public void close() {
        current.close();
        current = EMPTY;
    }
}
