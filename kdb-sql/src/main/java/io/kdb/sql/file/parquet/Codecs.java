package io.kdb.sql.file.parquet;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;

/** Decompresses pages. The library's own codecs would need Hadoop. */
final class Codecs {
    private Codecs() {}

    /** A page's bytes, which must be as many as its header states. */
    static byte[] expand(CompressionCodec codec, byte[] from, int size) throws IOException {
        byte[] into = new byte[size];
        if (size > 0 && expand(codec, from, into) != size) {
            throw Damage.of("a page does not have the size that its header states");
        }
        return into;
    }

    /** Returns how many bytes it has written, or more than fit. */
    private static long expand(CompressionCodec codec, byte[] from, byte[] into) throws IOException {
        return switch (codec) {
            case UNCOMPRESSED -> fill(into, new ByteArrayInputStream(from));
            case GZIP -> fill(into, new GZIPInputStream(new ByteArrayInputStream(from)));
            case BROTLI -> fill(into, new BrotliInputStream(new ByteArrayInputStream(from)));
            case ZSTD -> Zstd.decompressByteArray(into, 0, into.length, from, 0, from.length);
            case SNAPPY -> new SnappyDecompressor().decompress(from, 0, from.length, into, 0, into.length);
            case LZ4_RAW -> new Lz4Decompressor().decompress(from, 0, from.length, into, 0, into.length);
            case LZ4 -> expandHadoopLz4(from, into);
            default ->
                throw new SqlException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "the file is compressed with " + codec + "; write it with zstd, snappy, gzip, lz4 or brotli");
        };
    }

    private static long fill(byte[] into, InputStream stream) throws IOException {
        try (stream) {
            return stream.readNBytes(into, 0, into.length) + (stream.read() < 0 ? 0L : 1L);
        }
    }

    /** As Spark writes it: each block is its expanded size, and then pieces that each follow their own length. */
    private static long expandHadoopLz4(byte[] page, byte[] into) {
        ByteBuffer from = ByteBuffer.wrap(page);
        int written = 0;
        while (from.hasRemaining()) {
            for (int end = written + from.getInt(); written < end; ) {
                int length = from.getInt();
                written += new Lz4Decompressor()
                        .decompress(page, from.position(), length, into, written, into.length - written);
                from.position(from.position() + length);
            }
        }
        return written;
    }
}
