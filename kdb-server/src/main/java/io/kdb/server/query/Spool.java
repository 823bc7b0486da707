package io.kdb.server.query;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;

/** Keeps a copy of what has been read of an upload, so that an import can start over with wider types. */
final class Spool implements AutoCloseable {
    private final InputStream upload;
    private final FileChannel copy;

    Spool(InputStream upload) throws IOException {
        this.upload = upload;
        copy = FileChannel.open(Files.createTempFile("kdb-upload-", null), READ, WRITE, DELETE_ON_CLOSE);
    }

    /** The upload from its first byte. */
    InputStream open() {
        return new Upload() {
            private long position;

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int count = position < copy.position()
                        ? copy.read(ByteBuffer.wrap(into, offset, length), position)
                        : fetch(into, offset, length);
                position += Math.max(0, count);
                return count;
            }
        };
    }

    private int fetch(byte[] into, int offset, int length) throws IOException {
        int count = upload.read(into, offset, length);
        ByteBuffer fresh = ByteBuffer.wrap(into, offset, Math.max(0, count));
        while (fresh.hasRemaining()) {
            copy.write(fresh);
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        copy.close();
    }
}
