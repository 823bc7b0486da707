package io.kdb.sql.file.source;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/**
 * A file that can be read at any position.
 *
 * @param path within its folder or archive, or nothing for a file that came alone
 */
public record Part(String path, Opener opener) {
    private static final int LONGEST_READ = 256 << 10;

    /** Opens a file. */
    public interface Opener {
        Bytes open() throws IOException;
    }

    private interface Reader {
        int read(long position, byte[] into, int offset, int length) throws IOException;
    }

    /** The bytes of an open file. */
    public static final class Bytes implements Closeable {
        private final long size;
        private final Reader reader;
        private final Closeable file;

        private Bytes(long size, Reader reader, Closeable file) {
            this.size = size;
            this.reader = reader;
            this.file = file;
        }

        public long size() {
            return size;
        }

        /** A stretch within the file. Its failures are unchecked, so that none is taken for damage. */
        public InputStream range(long start, long end) {
            return new BlockStream() {
                private long position = start;

                @Override
                public int read(byte[] into, int offset, int length) {
                    if (position >= end) {
                        return -1;
                    }
                    try {
                        int wanted = (int) Math.min(Math.min(length, LONGEST_READ), end - position);
                        int count = reader.read(position, into, offset, wanted);
                        if (count < 0) {
                            throw new IOException("it changed while it was being read");
                        }
                        position += count;
                        return count;
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                }
            };
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }

    static Part of(String path, Path file) {
        return new Part(path, () -> {
            FileChannel channel = FileChannel.open(file);
            return new Bytes(
                    channel.size(),
                    (position, into, offset, length) -> channel.read(ByteBuffer.wrap(into, offset, length), position),
                    channel);
        });
    }

    /** Adds the rest of a stream to a temporary file, which outlives the part. */
    static Part copied(String path, InputStream stream, Scratch copy) throws IOException {
        long start = copy.size();
        byte[] block = new byte[LONGEST_READ];
        for (int count; (count = stream.readNBytes(block, 0, block.length)) > 0; ) {
            copy.append(block, 0, count);
        }
        long size = copy.size() - start;
        Reader reader = (position, into, offset, length) -> copy.read(start + position, into, offset, length);
        return new Part(path, () -> new Bytes(size, reader, () -> {}));
    }
}
