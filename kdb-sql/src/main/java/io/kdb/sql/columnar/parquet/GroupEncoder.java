package io.kdb.sql.columnar.parquet;

import com.github.luben.zstd.ZstdCompressCtx;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;

/** Encodes and compresses one row group. Each column is a dictionary page, if it has one, and then data pages. */
final class GroupEncoder {
    private static final int PAGE_CELLS = 1 << 15;
    private static final int ZSTD_LEVEL = 3;

    private final ZstdCompressCtx zstd;
    private final PageBytes page = new PageBytes();
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private long uncompressedBytes;

    /** A row group's bytes. The offsets in its columns count from the first of them. */
    record Encoded(int rows, List<ColumnMetaData> columns, ByteArrayOutputStream bytes) {}

    private GroupEncoder(ZstdCompressCtx zstd) {
        this.zstd = zstd;
    }

    static Encoded encode(List<Field> fields, Batch rows) throws IOException {
        try (ZstdCompressCtx zstd = new ZstdCompressCtx()) {
            GroupEncoder encoder = new GroupEncoder(zstd.setLevel(ZSTD_LEVEL));
            List<ColumnMetaData> columns = new ArrayList<>();
            for (Field field : fields) {
                Cells cells = Cells.of(field.type(), rows.column(columns.size()).flat(rows.size()), rows.size());
                columns.add(encoder.writeColumn(field, cells));
            }
            return new Encoded(rows.size(), columns, encoder.out);
        }
    }

    private ColumnMetaData writeColumn(Field field, Cells cells) throws IOException {
        DataType.Form form = field.leaf().form();
        ChunkValues values = form == DataType.Form.LONG || form == DataType.Form.DOUBLE
                ? NumberValues.of(field, cells.values(), cells.valueCount())
                : BinaryValues.of(field, cells.values(), cells.valueCount());
        Statistics statistics = new Statistics().setNull_count(cells.count() - cells.valueCount());
        if (cells.valueCount() > 0) {
            values.setBounds(statistics);
        }
        ColumnMetaData column = new ColumnMetaData()
                .setType(field.physicalType())
                .setPath_in_schema(field.path())
                .setCodec(CompressionCodec.ZSTD)
                .setNum_values(cells.count())
                .setStatistics(statistics);
        int start = out.size();
        uncompressedBytes = 0;
        Set<Encoding> encodings = EnumSet.of(Encoding.RLE);
        if (values.ids() != null) {
            column.setDictionary_page_offset(start);
            encodings.add(writeDictionary(values));
        }
        column.setData_page_offset(out.size());
        writeData(cells, values, encodings);
        return column.setEncodings(List.copyOf(encodings))
                .setTotal_uncompressed_size(uncompressedBytes)
                .setTotal_compressed_size(out.size() - start);
    }

    private Encoding writeDictionary(ChunkValues values) throws IOException {
        values.writePlain(0, values.entries(), page);
        endPage(new PageHeader()
                .setType(PageType.DICTIONARY_PAGE)
                .setDictionary_page_header(new DictionaryPageHeader(values.entries(), Encoding.PLAIN)));
        return Encoding.PLAIN;
    }

    private void writeData(Cells cells, ChunkValues values, Set<Encoding> used) throws IOException {
        int firstValue = 0;
        for (int from = 0; from < cells.count(); ) {
            int to = cells.rowStartFrom(from + PAGE_CELLS);
            int endValue = firstValue + cells.valuesBetween(from, to);
            cells.writeLevels(from, to, page);
            Encoding encoding = writeValues(values, firstValue, endValue);
            used.add(encoding);
            endPage(new PageHeader()
                    .setType(PageType.DATA_PAGE)
                    .setData_page_header(new DataPageHeader(to - from, encoding, Encoding.RLE, Encoding.RLE)));
            from = to;
            firstValue = endValue;
        }
    }

    private Encoding writeValues(ChunkValues values, int from, int to) {
        int[] ids = values.ids();
        if (ids == null) {
            return values.write(from, to, page);
        }
        int width = Math.max(1, PageBytes.widthOf(values.entries() - 1L));
        page.putNumber(width, 1);
        page.putRuns(ids, from, to, width);
        return Encoding.RLE_DICTIONARY;
    }

    private void endPage(PageHeader header) throws IOException {
        byte[] compressed = zstd.compress(page.toArray());
        CRC32 checksum = new CRC32();
        checksum.update(compressed);
        header.setUncompressed_page_size(page.size())
                .setCompressed_page_size(compressed.length)
                .setCrc((int) checksum.getValue());
        int start = out.size();
        Util.writePageHeader(header, out);
        uncompressedBytes += (long) out.size() - start + page.size();
        out.write(compressed);
        page.clear();
    }
}
