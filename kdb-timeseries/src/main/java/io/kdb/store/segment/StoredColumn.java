package io.kdb.store.segment;

import io.kdb.store.column.DataType;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.io.StoreException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One column of a mapped segment, whose checksum holds and whose headers make sense. */
final class StoredColumn {
    private final Path path;
    private final MemorySegment file;
    private final RecordTable headers;
    private final RowDirectory directory;

    /** Of the blocks that have any value. */
    private final Set<Encoding> encodings = EnumSet.noneOf(Encoding.class);

    private final long greatestInteger;

    StoredColumn(Path path, MemorySegment file, long start, long headersPosition, RowDirectory directory) {
        this.path = path;
        this.file = file;
        this.headers = new RecordTable(file, headersPosition, BlockHeader.FIELDS);
        this.directory = directory;
        if (headers.size() != directory.blocks()) {
            throw damaged("a column has " + headers.size() + " blocks instead of " + directory.blocks());
        }
        long greatest = 0;
        for (int block = 0; block < headers.size(); block++) {
            BlockHeader header = header(block);
            if (!header.isSound(start, headersPosition)) {
                throw damaged("the header of a block makes no sense");
            }
            if (!header.isAllNull()) {
                encodings.add(header.encoding());
                greatest = Math.max(greatest, header.packing().max());
            }
        }
        greatestInteger = greatest;
    }

    /** Fails unless this column holds values of a type, and only codes of the dictionary if there is one. */
    void require(DataType type, @Nullable SymbolTable symbols) {
        for (Encoding encoding : encodings) {
            if (!encoding.suits(type)) {
                throw damaged("a column does not hold the type " + type + " that the manifest gives it");
            }
        }
        if (symbols != null && greatestInteger >= symbols.size()) {
            throw damaged("a column has symbols that its dictionary lacks");
        }
    }

    StoreException damaged(String reason) {
        return SegmentFile.damaged(path, reason);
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
