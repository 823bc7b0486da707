package io.kdb.sql.file.source;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;

/** Bytes in a temporary file, which goes when it is closed or the process ends. */
public final class Scratch implements Closeable {
    private final FileChannel file;
    private long size;

    public Scratch() throws IOException {
        file = FileChannel.open(Files.createTempFile("kdb-import-", null), READ, WRITE, DELETE_ON_CLOSE);
    }

    public long size() {
        return size;
    }

    public void append(byte[] bytes, int offset, int length) throws IOException {
        ByteBuffer rest = ByteBuffer.wrap(bytes, offset, length);
        try {
            while (rest.hasRemaining()) {
                size += file.write(rest);
            }
        } catch (IOException e) {
            throw new IOException("its copy in the temporary directory failed (" + e.getMessage() + ")", e);
        }
    }

    /** Reads {@code length} bytes, or all up to the end, and returns how many. */
    public int read(long position, byte[] into, int offset, int length) throws IOException {
        int count = (int) Math.min(length, size - position);
        ByteBuffer rest = ByteBuffer.wrap(into, offset, count);
        while (rest.hasRemaining()) {
            if (file.read(rest, position + count - rest.remaining()) < 0) {
                throw new IOException("its copy in the temporary directory was cut short");
            }
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
