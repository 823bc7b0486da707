package io.kdb.sql.columnar.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.kdb.sql.columnar.FileSchema;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.SortingColumn;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/**
 * Puts row groups into a file. Nothing is written before the first of them, and without its end it is no Parquet.
 *
 * <pre>
 * PAR1 | row group | row group | ... | footer | length of the footer | PAR1
 * </pre>
 */
final class FileLayout {
    private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);

    /** The library's reader wants a version in this form. */
    private static final String CREATED_BY = "KDB version "
            + Objects.requireNonNullElse(FileLayout.class.getPackage().getImplementationVersion(), "0.0.0");

    private final OutputStream out;
    private final FileMetaData footer = new FileMetaData(1, new ArrayList<>(), 0, new ArrayList<>());
    private final List<SortingColumn> order;
    private long position;

    FileLayout(FileSchema schema, List<Field> fields, OutputStream out) {
        this.out = out;
        order = schema.sortColumns().stream()
                .map(column -> new SortingColumn(column, false, false))
                .toList();
        footer.setCreated_by(CREATED_BY).addToSchema(new SchemaElement("schema").setNum_children(fields.size()));
        for (Field field : fields) {
            field.schema().forEach(footer::addToSchema);
            footer.addToColumn_orders(ColumnOrder.TYPE_ORDER(new TypeDefinedOrder()));
        }
        schema.metadata().forEach((key, value) -> footer.addToKey_value_metadata(new KeyValue(key).setValue(value)));
    }

    void add(GroupEncoder.Encoded encoded) throws IOException {
        begin();
        RowGroup group = new RowGroup(new ArrayList<>(), 0, encoded.rows())
                .setFile_offset(position)
                .setTotal_compressed_size(encoded.bytes().size());
        for (ColumnMetaData column : encoded.columns()) {
            column.setData_page_offset(position + column.getData_page_offset());
            if (column.isSetDictionary_page_offset()) {
                column.setDictionary_page_offset(position + column.getDictionary_page_offset());
            }
            group.setTotal_byte_size(group.getTotal_byte_size() + column.getTotal_uncompressed_size())
                    .addToColumns(new ColumnChunk(0).setMeta_data(column));
        }
        order.forEach(group::addToSorting_columns);
        footer.setNum_rows(footer.getNum_rows() + encoded.rows()).addToRow_groups(group);
        encoded.bytes().writeTo(out);
        position += encoded.bytes().size();
    }

    /** Returns the number of rows. */
    long end() throws IOException {
        begin();
        ByteArrayOutputStream tail = new ByteArrayOutputStream();
        Util.writeFileMetaData(footer, tail);
        new DataOutputStream(tail).writeInt(Integer.reverseBytes(tail.size()));
        tail.write(MAGIC);
        tail.writeTo(out);
        return footer.getNum_rows();
    }

    private void begin() throws IOException {
        if (position == 0) {
            out.write(MAGIC);
            position = MAGIC.length;
        }
    }
}
