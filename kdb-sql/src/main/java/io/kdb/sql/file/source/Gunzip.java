package io.kdb.sql.file.source;

import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * Unzips all members of a gzip stream, or fails. {@link GZIPInputStream} alone takes whatever goes wrong between two
 * members for the end, and so would lose the later rows in silence.
 */
public final class Gunzip extends GZIPInputStream {
    private static final int BUFFER_BYTES = 16 << 10;
    private static final int TRAILER_BYTES = 8;

    private final Counted zipped;

    /** How many bytes had been read when the inflater last got some. */
    private long inflaterEnd;

    private Gunzip(Counted zipped) throws IOException {
        super(zipped, BUFFER_BYTES);
        this.zipped = zipped;
    }

    /** Closing the result closes the given stream. */
    public static InputStream of(InputStream zipped) throws IOException {
        try {
            return new Gunzip(new Counted(zipped));
        } catch (EOFException e) {
            throw new IOException("the data ends inside its gzip header", e);
        }
    }

    @Override
    protected void fill() throws IOException {
        super.fill();
        inflaterEnd = zipped.count;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int read = super.read(into, offset, length);
        if (read < 0 && (zipped.read() >= 0 || inf.getRemaining() + zipped.count - inflaterEnd != TRAILER_BYTES)) {
            throw new ZipException("the gzip data is followed by bytes that are not gzip, or are cut short");
        }
        return read;
    }

    /** Counts the bytes, and after a failure fails again. */
    private static final class Counted extends FilterInputStream {
        long count;
        private @Nullable IOException failure;

        Counted(InputStream in) {
            super(in);
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (failure != null) {
                throw failure;
            }
            try {
                int read = in.read(into, offset, length);
                count += Math.max(read, 0);
                return read;
            } catch (IOException e) {
                failure = e;
                throw e;
            }
        }
    }
}
