package io.kdb.store.commit;

import io.kdb.store.column.Batch;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.table.Partition;
import io.kdb.store.table.Partitions;
import io.kdb.store.table.RowLayout;
import io.kdb.store.table.SegmentPart;
import io.kdb.store.table.Tail;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Rows in the form that can be scanned, on their way from one {@link RowSet} to another. */
public record RowPile(RowLayout layout, Partitions contents) {
    public static RowPile empty(RowLayout layout) {
        return new RowPile(layout, Partitions.NONE);
    }

    public RowPile plus(RowSet rows) {
        Partitioning partitioning = layout.schema().partitioning();
        Partitions all = contents;
        for (SegmentPart segment : rows.staged()) {
            all = all.with(all.at(partitioning.floor(segment.minTime())).plus(segment));
        }
        for (Batch batch : rows.batches()) {
            all = all.with(all.at(partitioning.floor(layout.clocks(batch)[0])).plus(layout, batch));
        }
        return new RowPile(layout, all);
    }

    /** The rows that have not been deleted. */
    RowSet rows() {
        List<Batch> batches = new ArrayList<>();
        List<SegmentPart> staged = new ArrayList<>();
        for (Partition partition : contents.all()) {
            partition.segments().stream().filter(part -> part.liveRows() > 0).forEach(staged::add);
            Tail tail = partition.tail();
            if (tail != null && tail.liveRows() > 0) {
                batches.add(tail.liveRowsFrom(0));
            }
        }
        return new RowSet(batches, staged);
    }

    /** The same rows, all in segments. */
    RowPile spilled(Supplier<RowStage> stages) {
        if (contents.tailBytes() == 0) {
            return this;
        }
        RowSet rows = rows();
        RowStage stage = stages.get();
        rows.batches().forEach(stage::add);
        return empty(layout).plus(new RowSet(List.of(), rows.staged())).plus(stage.finish(false));
    }
}
