package io.kdb.store.commit;

import io.kdb.store.column.Batch;
import io.kdb.store.segment.Segment;
import io.kdb.store.table.Part;
import io.kdb.store.table.Partition;
import io.kdb.store.table.Partitions;
import io.kdb.store.table.RowLayout;
import io.kdb.store.table.SegmentPart;
import io.kdb.store.table.Table;
import java.util.Arrays;
import java.util.List;
import org.agrona.collections.IntArrayList;

/** Finds rows by their identities, wherever sealing and compaction have put them, and marks them deleted. */
final class Deletion {
    private final Table before;
    private final RowLayout layout;
    private Partitions contents;

    private Deletion(Table before) {
        this.before = before;
        layout = before.definition().layout().identities();
        contents = before.contents();
    }

    /** An identity may be given twice. One that the table does not have is a conflict. */
    static Table apply(Table table, RowSet identities) {
        if (identities.isEmpty()) {
            return table;
        }
        Deletion deletion = new Deletion(table);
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
        for (int i = 0; i < identities.size(); i++) {
            locate(parts, layout.key(identities, i), times[i], arrivals[i], rowsByPart);
        }
        Partition partition = contents.at(start);
        for (int part = 0; part < rowsByPart.length; part++) {
            if (!rowsByPart[part].isEmpty()) {
                partition = partition.without(part, rowsByPart[part].toIntArray());
            }
        }
        contents = contents.with(partition);
    }

    private void locate(List<Part> parts, long key, long time, long arrival, IntArrayList[] rowsByPart) {
        for (int part = parts.size() - 1; part >= 0; part--) {
            int row = parts.get(part) instanceof SegmentPart file
                            && !before.definition().isClustered(file)
                    ? file.findInAnyRun(time, arrival)
                    : parts.get(part).find(key, time, arrival);
            if (row != Segment.NO_ROW) {
                rowsByPart[part].addInt(row);
                return;
            }
        }
        throw Transition.conflict(before.definition(), "changed the same rows of");
    }
}
