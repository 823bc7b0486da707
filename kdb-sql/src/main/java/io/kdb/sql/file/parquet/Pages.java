package io.kdb.sql.file.parquet;

import io.kdb.sql.budget.Allowance;
import io.kdb.sql.file.source.Part;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/** The pages of one column in one row group, checked and decompressed. */
@SuppressWarnings("NullAway") // See the package.
final class Pages {
    private final ColumnMetaData chunk;
    private final DataInputStream bytes;

    /** Version 2 keeps its levels apart from its values. In other pages the two are one stream. */
    record Page(PageHeader header, ByteBufferInputStream levels, ByteBufferInputStream values) {}

    Pages(Part.Bytes file, ColumnMetaData chunk) {
        this.chunk = chunk;
        long dictionary = chunk.getDictionary_page_offset();
        long start = dictionary > 0 ? Math.min(dictionary, chunk.getData_page_offset()) : chunk.getData_page_offset();
        long length = chunk.getTotal_compressed_size();
        if (start < 0 || length < 0 || length > file.size() - start) {
            throw Damage.of("the column would lie outside the file");
        }
        bytes = new DataInputStream(new BufferedInputStream(file.range(start, start + length)));
    }

    Page next() throws IOException {
        PageHeader header = Util.readPageHeader(bytes);
        int size = header.getUncompressed_page_size();
        if (header.getCompressed_page_size() > chunk.getTotal_compressed_size()) {
            throw Damage.of("a page would be larger than its column");
        }
        Allowance.current().requireRoom((long) size + header.getCompressed_page_size());
        byte[] stored = new byte[header.getCompressed_page_size()];
        bytes.readFully(stored);
        verify(header, stored);
        if (!header.isSetData_page_header_v2()) {
            ByteBufferInputStream all = streamOf(Codecs.expand(chunk.getCodec(), stored, size));
            return new Page(header, all, all);
        }
        DataPageHeaderV2 page = header.getData_page_header_v2();
        int definitions = page.getRepetition_levels_byte_length();
        int start = definitions + page.getDefinition_levels_byte_length();
        byte[] values = Arrays.copyOfRange(stored, start, stored.length);
        return new Page(
                header,
                streamOf(Arrays.copyOfRange(stored, definitions, start)),
                streamOf(page.isIs_compressed() ? Codecs.expand(chunk.getCodec(), values, size - start) : values));
    }

    private static void verify(PageHeader header, byte[] stored) {
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(stored);
            if ((int) checksum.getValue() != header.getCrc()) {
                throw Damage.of("a page does not match its checksum");
            }
        }
    }

    private static ByteBufferInputStream streamOf(byte[] bytes) {
        return ByteBufferInputStream.wrap(ByteBuffer.wrap(bytes));
    }
}
