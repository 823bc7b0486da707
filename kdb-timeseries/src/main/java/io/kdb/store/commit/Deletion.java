package io.kdb.store.commit;

import io.kdb.store.column.Batch;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.segment.Segment;
import io.kdb.store.table.Part;
import io.kdb.store.table.Partition;
import io.kdb.store.table.Partitions;
import io.kdb.store.table.RowLayout;
import io.kdb.store.table.SegmentPart;
import io.kdb.store.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.agrona.collections.IntArrayList;

/** Finds rows by their identities, wherever sealing and compaction have put them, and marks them deleted. */
final class Deletion {
    private final Table before;
    private final RowLayout layout;
    private final Consumer<Batch> absent;
    private Partitions contents;

    private Deletion(Table before, Consumer<Batch> absent) {
        this.absent = absent;
        this.before = before;
        layout = before.definition().layout().identities();
        contents = before.contents();
    }

    /** An identity may be given twice. One that the table does not have is a conflict. */
    static Table apply(Table table, RowSet identities) {
        return apply(table, identities, _ -> {
            throw Transition.conflict(table.definition(), "changed the same rows of");
        });
    }

    /** Hands over the identities that the table does not have. */
    static Table apply(Table table, RowSet identities, Consumer<Batch> absent) {
        if (identities.isEmpty()) {
            return table;
        }
        Deletion deletion = new Deletion(table, absent);
        identities.forEach(deletion.layout, deletion::delete);
        return table.withContents(deletion.contents);
    }

    private void delete(Batch identities) {
        long[] times = layout.clocks(identities);
        long[] arrivals = layout.arrivals(identities);
        long start = before.schema().partitioning().floor(times[0]);
        List<Part> parts = before.contents().at(start).parts();
        IntArrayList[] rowsByPart = new IntArrayList[parts.size()];
        Arrays.setAll(rowsByPart, _ -> new IntArrayList());
        IntArrayList missing = new IntArrayList();
        for (int i = 0; i < identities.size(); i++) {
            if (!locate(parts, layout.key(identities, i), times[i], arrivals[i], rowsByPart)) {
                missing.addInt(i);
            }
        }
        if (!missing.isEmpty()) {
            VectorBuffer[] buffers = VectorBuffer.forColumns(identities.columns().length);
            absent.accept(identities.gather(missing.toIntArray(), missing.size(), buffers));
        }
        Partition partition = contents.at(start);
        for (int part = 0; part < rowsByPart.length; part++) {
            if (!rowsByPart[part].isEmpty()) {
                partition = partition.without(part, rowsByPart[part].toIntArray());
            }
        }
        contents = contents.with(partition);
    }

    private boolean locate(List<Part> parts, long key, long time, long arrival, IntArrayList[] rowsByPart) {
        for (int part = parts.size() - 1; part >= 0; part--) {
            int row = parts.get(part) instanceof SegmentPart file
                            && !before.definition().isClustered(file)
                    ? file.findInAnyRun(time, arrival)
                    : parts.get(part).find(key, time, arrival);
            if (row != Segment.NO_ROW) {
                rowsByPart[part].addInt(row);
                return true;
            }
        }
        return false;
    }
}
