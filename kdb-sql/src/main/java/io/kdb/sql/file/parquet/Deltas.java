package io.kdb.sql.file.parquet;

import io.kdb.sql.budget.Allowance;
import java.io.IOException;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;

/** Checks the counts in a page of deltas, for which the library would allocate arrays without a look. */
final class Deltas {
    /** Writers put 128 to 2,048 values into a block. */
    private static final int MOST_BLOCK_VALUES = 1 << 16;

    private Deltas() {}

    /** Leaves the stream where it is. Pages in other encodings pass. */
    static void check(Encoding encoding, ByteBufferInputStream page, int rows) throws IOException {
        switch (encoding) {
            case DELTA_BINARY_PACKED, DELTA_LENGTH_BYTE_ARRAY -> count(copyOf(page), rows);
            case DELTA_BYTE_ARRAY -> checkPrefixes(copyOf(page), rows);
            default -> {}
        }
    }

    /** The page has the length of each value's prefix, then that of each suffix, and then the suffixes. */
    private static void checkPrefixes(ByteBufferInputStream page, int rows) throws IOException {
        int count = count(copyOf(page), rows);
        ValuesReader prefixes = new DeltaBinaryPackingValuesReader();
        prefixes.initFromPage(rows, page);
        int suffixBytes = page.available();
        for (int i = 0; i < count; i++) {
            if (prefixes.readInteger() > suffixBytes) {
                throw Damage.of("a value would be longer than its page");
            }
        }
        count(page, rows);
    }

    /** Reads a header, and returns how many values follow it. */
    private static int count(ByteBufferInputStream header, int rows) throws IOException {
        int blockValues = BytesUtils.readUnsignedVarInt(header);
        int miniblocks = BytesUtils.readUnsignedVarInt(header);
        int count = BytesUtils.readUnsignedVarInt(header);
        if (miniblocks <= 0 || miniblocks > blockValues || blockValues > MOST_BLOCK_VALUES || count > rows) {
            throw Damage.of("the counts of a page's deltas make no sense");
        }
        Allowance.current().requireRoom((long) Long.BYTES * count);
        return count;
    }

    private static ByteBufferInputStream copyOf(ByteBufferInputStream page) throws IOException {
        page.mark(Integer.MAX_VALUE);
        ByteBufferInputStream copy = page.remainingStream();
        page.reset();
        return copy;
    }
}
