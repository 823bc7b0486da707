package io.kdb.sql.file.source;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;

/** Keeps a copy of what has been read of a stream, so that it can be read again. */
final class Spool implements Closeable {
    private final InputStream stream;
    private final Scratch copy = new Scratch();
    private boolean copying = true;
    private boolean whole = true;
    private boolean ended;

    Spool(InputStream stream) throws IOException {
        this.stream = stream;
    }

    /** The stream from its first byte. */
    InputStream open() {
        return new BlockStream() {
            private long position;

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int count = position < copy.size()
                        ? copy.read(position, into, offset, length)
                        : fetch(into, offset, length);
                position += Math.max(0, count);
                return count;
            }
        };
    }

    /** Lets only one more reader see the whole stream. */
    void stopCopying() {
        copying = false;
    }

    /** Whether the copy has all that was read. */
    boolean isWhole() {
        return whole;
    }

    private int fetch(byte[] into, int offset, int length) throws IOException {
        int count = ended ? -1 : stream.read(into, offset, length);
        ended = count < 0;
        if (copying && count > 0) {
            copy.append(into, offset, count);
        }
        whole &= copying || count <= 0;
        return count;
    }

    @Override
    public void close() throws IOException {
        copy.close();
    }
}
