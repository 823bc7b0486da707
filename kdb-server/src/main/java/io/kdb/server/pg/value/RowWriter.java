package io.kdb.server.pg.value;

import io.kdb.server.pg.wire.Bytes;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;

/** Writes the rows of batches. */
public final class RowWriter {
    private final ColumnWriter[] columns;

    public RowWriter(List<DataType> types, List<Format> formats, ZoneId zone) {
        columns = new ColumnWriter[types.size()];
        Arrays.setAll(columns, i -> new ColumnWriter(types.get(i), formats.get(i), zone));
    }

    public void load(Batch batch) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].load(batch.column(i), batch.size());
        }
    }

    public ColumnWriter column(int index) {
        return columns[index];
    }

    /** The number of columns and then each field: the layout of a DataRow and of a row of binary COPY. */
    public void write(int row, Bytes out) {
        out.int16(columns.length);
        for (ColumnWriter column : columns) {
            column.writeField(row, out);
        }
    }
}
