package io.kdb.store.segment;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Objects;

/**
 * Records of integer fields in a mapped file, which are read in place and in any order. Each field takes as many bytes
 * as its spread needs, so one that never varies takes none.
 *
 * <pre>
 * int   records
 * for each field:   long least, byte width (0 to 8)
 * for each record:  for each field, value - least in width bytes
 * </pre>
 */
final class RecordTable {
    private static final int FIELD_BYTES = Long.BYTES + 1;

    private final MemorySegment file;
    private final int size;
    private final long start;
    private final int recordBytes;
    private final int[] offsets;
    private final long[] masks;
    private final long[] least;

    /** Throws {@link IndexOutOfBoundsException} if the bytes there are no such table. */
    RecordTable(MemorySegment file, long position, int fields) {
        this.file = file;
        size = file.get(SegmentFile.INT, position);
        offsets = new int[fields];
        masks = new long[fields];
        least = new long[fields];
        long next = position + Integer.BYTES;
        int offset = 0;
        for (int field = 0; field < fields; field++, next += FIELD_BYTES) {
            int width = file.get(ValueLayout.JAVA_BYTE, next + Long.BYTES);
            Objects.checkIndex(width, Long.BYTES + 1);
            least[field] = file.get(SegmentFile.LONG, next);
            masks[field] = width == Long.BYTES ? -1 : (1L << (width * Byte.SIZE)) - 1;
            offsets[field] = offset;
            offset += width;
        }
        start = next;
        recordBytes = offset;
        Objects.checkIndex(size, file.byteSize());
        Objects.checkFromIndexSize(end(), Long.BYTES, file.byteSize());
    }

    int size() {
        return size;
    }

    /** The position just past the table. */
    long end() {
        return start + (long) size * recordBytes;
    }

    long get(int record, int field) {
        long word = file.get(SegmentFile.LONG, start + (long) record * recordBytes + offsets[field]);
        return least[field] + (word & masks[field]);
    }

    int getInt(int record, int field) {
        return (int) get(record, field);
    }

    /** The first record in {@code [from, to)} whose field, which ascends there, is at least a value; or {@code to}. */
    int firstAtLeast(int field, long value, int from, int to) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (get(middle, field) < value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Collects the records of a table. */
    static final class Builder {
        private final int fields;
        private long[] values = {};
        private int size;

        Builder(int fields) {
            this.fields = fields;
        }

        void add(long... record) {
            if (values.length == size * fields) {
                values = Arrays.copyOf(values, Math.max(fields, values.length * 2));
            }
            System.arraycopy(record, 0, values, size++ * fields, fields);
        }

        void write(SegmentOutput out) {
            long[] least = new long[fields];
            int[] widths = new int[fields];
            out.putInt(size);
            for (int field = 0; field < fields; field++) {
                long min = Long.MAX_VALUE;
                long max = Long.MIN_VALUE;
                for (int record = 0; record < size; record++) {
                    min = Math.min(min, values[record * fields + field]);
                    max = Math.max(max, values[record * fields + field]);
                }
                least[field] = min;
                widths[field] = Math.ceilDiv(Long.SIZE - Long.numberOfLeadingZeros(max - min), Byte.SIZE);
                out.putLong(min);
                out.putLow(widths[field], 1);
            }
            for (int record = 0; record < size; record++) {
                for (int field = 0; field < fields; field++) {
                    out.putLow(values[record * fields + field] - least[field], widths[field]);
                }
            }
        }
    }
}
