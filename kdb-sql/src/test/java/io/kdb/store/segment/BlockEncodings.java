package io.kdb.store.segment;

import io.kdb.store.io.Disk;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.table.Partition;
import io.kdb.store.table.SegmentPart;
import io.kdb.store.table.Table;
import java.lang.foreign.MemorySegment;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Lets this module's tests see which encodings a table's blocks have, which the store shows to no other package. */
public final class BlockEncodings {
    private BlockEncodings() {}

    public static Stream<?> all() {
        return Stream.of(Encoding.values());
    }

    public static Stream<?> of(Table table) {
        Set<Encoding> found = EnumSet.noneOf(Encoding.class);
        for (Partition partition : table.contents().all()) {
            for (SegmentPart part : partition.segments()) {
                add(part.segment(), table.schema().columns(), found);
            }
        }
        return found.stream();
    }

    private static void add(Segment segment, List<ColumnSchema> columns, Set<Encoding> found) {
        MemorySegment bytes = MemorySegment.ofArray(Disk.local().read(segment.path()));
        SegmentFile file = SegmentFile.open(segment.path(), bytes, segment.info());
        for (ColumnSchema column : columns) {
            if (file.column(column.id()) instanceof StoredColumn stored) {
                found.add(stored.header(0).encoding());
            }
        }
    }
}
