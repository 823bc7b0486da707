package io.kdb.server.pg.copy;

import io.kdb.server.pg.wire.Bytes;
import io.kdb.server.pg.wire.Message;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The fields of one row, as bytes without quotes or escapes. */
final class Fields {
    private final Bytes bytes = new Bytes();
    private final int[] ends;
    private final boolean[] nulls;
    private int count;

    Fields(int columns) {
        ends = new int[columns];
        nulls = new boolean[columns];
    }

    void clear() {
        bytes.clear();
        count = 0;
    }

    /** How many fields are complete, which is also the index of the one being read. */
    int count() {
        return count;
    }

    int byteCount() {
        return bytes.size();
    }

    void add(int value) {
        bytes.int8(value);
    }

    /** Whether the field being read has just these bytes. */
    boolean holds(byte[] text) {
        return Arrays.equals(bytes.array(), start(count), bytes.size(), text, 0, text.length);
    }

    /** Refuses a field for which there is no column. */
    void begin() {
        if (count == ends.length) {
            throw CopyData.malformed("the row has more fields than the " + count + " column(s)");
        }
    }

    void end(boolean isNull) {
        nulls[count] = isNull;
        ends[count++] = bytes.size();
    }

    @Nullable
    Message get(int index) {
        if (index >= count) {
            throw CopyData.malformed("the row ends before this column");
        }
        return nulls[index] ? null : new Message(bytes.array(), start(index), ends[index] - start(index));
    }

    private int start(int index) {
        return index == 0 ? 0 : ends[index - 1];
    }
}
