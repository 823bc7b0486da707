package io.kdb.sql.columnar.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import io.airlift.compress.Decompressor;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Parquet's decompressors, in the place of the library's own, which need Hadoop. Any thread may use them. */
public final class Codecs implements CompressionCodecFactory {
    /** Returns how many bytes it has written, or more than fit. */
    private interface Expansion {
        long expand(byte[] from, byte[] into) throws IOException;
    }

    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
        return new PageDecompressor(
                switch (codec) {
                    case UNCOMPRESSED -> Codecs::copy;
                    case ZSTD -> (from, into) -> Zstd.decompressByteArray(into, 0, into.length, from, 0, from.length);
                    case SNAPPY -> using(new SnappyDecompressor());
                    case LZ4_RAW -> using(new Lz4Decompressor());
                    case GZIP -> Codecs::gunzip;
                    default ->
                        throw new SqlException(
                                SqlState.FEATURE_NOT_SUPPORTED,
                                "the file is compressed with " + codec
                                        + "; write it with zstd, snappy, gzip or lz4_raw");
                });
    }

    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName codec) {
        throw new UnsupportedOperationException("KDB's writer compresses its pages itself");
    }

    @Override
    public void release() {}

    private static Expansion using(Decompressor decompressor) {
        return (from, into) -> decompressor.decompress(from, 0, from.length, into, 0, into.length);
    }

    private static long copy(byte[] from, byte[] into) {
        System.arraycopy(from, 0, into, 0, Math.min(from.length, into.length));
        return from.length;
    }

    private static long gunzip(byte[] from, byte[] into) throws IOException {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(from))) {
            return in.readNBytes(into, 0, into.length) + (in.read() < 0 ? 0L : 1L);
        }
    }

    private record PageDecompressor(Expansion expansion) implements BytesInputDecompressor {
        @Override
        public BytesInput decompress(BytesInput page, int size) throws IOException {
            try (InputStream in = page.toInputStream()) {
                return BytesInput.from(expand(in.readNBytes(Math.toIntExact(page.size())), size));
            }
        }

        @Override
        public void decompress(ByteBuffer page, int compressedSize, ByteBuffer into, int size) throws IOException {
            byte[] from = new byte[compressedSize];
            page.get(from);
            into.put(expand(from, size));
        }

        @Override
        public void release() {}

        private byte[] expand(byte[] from, int size) throws IOException {
            byte[] into = new byte[size];
            try {
                if (size > 0 && expansion.expand(from, into) != size) {
                    throw new IOException("a page does not have the size that its header states");
                }
            } catch (ZstdException | MalformedInputException | IllegalArgumentException e) {
                throw new IOException("a page cannot be decompressed: " + e.getMessage(), e);
            }
            return into;
        }
    }
}
