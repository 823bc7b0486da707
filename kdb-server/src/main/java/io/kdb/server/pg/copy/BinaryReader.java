package io.kdb.server.pg.copy;

import io.kdb.server.pg.value.Format;

/** Reads the binary format: a signature, and for each row its number of fields, each behind its length. */
final class BinaryReader implements RowReader {
    private final CopyData data;
    private final int rowBytes;
    private boolean started;

    BinaryReader(CopyData data, int rowBytes) {
        this.data = data;
        this.rowBytes = rowBytes;
    }

    @Override
    public Format format() {
        return Format.BINARY;
    }

    @Override
    public boolean read(Fields fields) {
        if (!started) {
            started = true;
            readSignature();
        }
        int count = data.peek() == CopyData.END ? WireCopy.TRAILER : (short) number(Short.BYTES);
        for (int i = 0; i < count; i++) {
            fields.begin();
            int length = number(Integer.BYTES);
            if (length < -1) {
                throw CopyData.malformed("a field has the length " + length);
            }
            if (length > rowBytes - fields.byteCount()) {
                throw CopyData.tooLong(rowBytes);
            }
            for (int left = length; left > 0; left--) {
                fields.add(number(Byte.BYTES));
            }
            fields.end(length == -1);
        }
        return count != WireCopy.TRAILER;
    }

    /** The upper half of the flags is for features that a reader must know, and there are none. */
    private void readSignature() {
        if (!WireCopy.SIGNATURE.chars().allMatch(data::accept) || number(Integer.BYTES) >>> Short.SIZE != 0) {
            throw CopyData.malformed("the data does not begin as binary COPY does");
        }
        for (int left = number(Integer.BYTES); left > 0; left--) {
            number(Byte.BYTES);
        }
    }

    private int number(int bytes) {
        int value = 0;
        for (int i = 0; i < bytes; i++) {
            if (data.peek() == CopyData.END) {
                throw CopyData.malformed("the data ends in the middle of a row");
            }
            value = value << Byte.SIZE | data.read();
        }
        return value;
    }
}
