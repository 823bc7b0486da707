package io.kdb.store.table;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.segment.SegmentScan;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one part after another, opening each only when it is reached. */
final class TableCursor implements BatchCursor {
    private final List<Part> parts = new ArrayList<>();
    private final int keyColumn;
    private final ScanSpec spec;
    private final SegmentScan context;
    private int opened;
    private BatchCursor current = EMPTY;

    TableCursor(TableDefinition table, List<Partition> partitions, ScanSpec spec) {
        table.requireTexts(spec.columns());
        this.spec = spec;
        keyColumn = table.schema().keyColumn();
        context = table.layout().newScan();
        for (Partition partition : partitions) {
            for (Part part : partition.parts()) {
                if (part.overlaps(spec.from(), spec.to()) && part.liveRows() > 0) {
                    parts.add(part);
                }
            }
        }
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = current.next();
        while (batch == null && opened < parts.size()) {
            close();
            current = switch (parts.get(opened++)) {
                case SegmentPart file -> file.segment().scan(context, spec, file.deleted());
                case Tail tail -> tail.scan(spec);
            };
            batch = current.next();
        }
        return batch;
    }

    @Override
    public boolean isClusteredBy(int column) {
        return keyColumn != TableSchema.NO_COLUMN
                && spec.columns()[column] == keyColumn
                && parts.size() == 1
                && parts.getFirst() instanceof SegmentPart file
                && file.segment().keepsKeysApart(context);
    }

    @Override
    public void close() {
        current.close();
        current = EMPTY;
    }
}
