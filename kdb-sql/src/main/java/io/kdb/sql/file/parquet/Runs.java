package io.kdb.sql.file.parquet;

import io.kdb.sql.budget.Allowance;
import java.io.IOException;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;

/**
 * Small numbers in runs that are either repeated or packed: levels, booleans and a dictionary's entries. The library
 * allocates whatever a packed run claims, so this looks at each run's length first.
 */
final class Runs extends ValuesReader {
    /** A writer may fill up its last run beyond the rows of the page. */
    private static final int MOST_PADDING = 1 << 16;

    private final ByteBufferInputStream bytes;
    private final RunLengthBitPackingHybridDecoder decoder;
    private final int rows;
    private long leftInRun;

    Runs(int bitWidth, ByteBufferInputStream bytes, int rows) {
        this.bytes = bytes;
        this.rows = rows;
        decoder = new RunLengthBitPackingHybridDecoder(bitWidth, bytes);
    }

    /** Single bits, after the number of their bytes. The stream is left at their end. */
    static Runs ofCountedBits(ByteBufferInputStream bytes, int rows) throws IOException {
        return new Runs(1, bytes.sliceStream(BytesUtils.readIntLittleEndian(bytes)), rows);
    }

    @Override
    public int readInteger() {
        try {
            if (leftInRun == 0) {
                leftInRun = nextRunLength();
            }
            leftInRun--;
            return decoder.readInt();
        } catch (IOException e) {
            throw Damage.of("a page ends before its rows do").causedBy(e);
        }
    }

    @Override
    public boolean readBoolean() {
        return readInteger() != 0;
    }

    @Override
    public void skip() {
        readInteger();
    }

    private long nextRunLength() throws IOException {
        bytes.mark(Integer.MAX_VALUE);
        long header = Integer.toUnsignedLong(BytesUtils.readUnsignedVarInt(bytes));
        bytes.reset();
        boolean packed = (header & 1) != 0;
        long length = (header >> 1) * (packed ? Byte.SIZE : 1);
        if (length == 0 || (packed && length - MOST_PADDING > rows)) {
            throw Damage.of("the length of a run makes no sense");
        }
        if (packed) {
            Allowance.current().requireRoom(length * Integer.BYTES);
        }
        return length;
    }
}
