package io.kdb.store.segment;

import java.lang.foreign.MemorySegment;

/** One column of a mapped segment, whose checksum holds. */
final class StoredColumn {
    private final MemorySegment file;
    private final RecordTable headers;
    private final RowDirectory directory;

    StoredColumn(MemorySegment file, long headersPosition, RowDirectory directory) {
        this.file = file;
        this.headers = new RecordTable(file, headersPosition, BlockHeader.FIELDS);
        this.directory = directory;
    }

    MemorySegment file() {
        return file;
    }

    BlockHeader header(int block) {
        return BlockHeader.read(headers, block, directory.blockStart(block + 1) - directory.blockStart(block));
    }

    /** The first of some ascending blocks that has at least a value; or the last of them. */
    int firstBlockReaching(long value, int first, int last) {
        return headers.firstAtLeast(BlockHeader.MAX, value, first, last);
    }

    /** The row in {@code [from, to)}, where this column ascends, that holds a value; or {@link Segment#NO_ROW}. */
    int find(int from, int to, long value) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            int block = directory.blockOf(middle, 0);
            BlockHeader header = header(block);
            long found = header.packing().valueAt(file, header.position(), middle - directory.blockStart(block));
            if (found == value) {
                return middle;
            } else if (found < value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return Segment.NO_ROW;
    }
}
