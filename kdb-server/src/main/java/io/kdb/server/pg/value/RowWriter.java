package io.kdb.server.pg.value;

import io.kdb.server.pg.wire.Bytes;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;

/** Steps through the rows of a cursor, and writes each from its batch. */
public final class RowWriter {
    private final BatchCursor cursor;
    private final ColumnWriter[] columns;
    private int row = -1;
    private int batchSize;

    public RowWriter(BatchCursor cursor, List<DataType> types, List<Format> formats, ZoneId zone) {
        this.cursor = cursor;
        columns = new ColumnWriter[types.size()];
        Arrays.setAll(columns, i -> new ColumnWriter(types.get(i), formats.get(i), zone));
    }

    /** Moves to the next row, the first one at first, and returns whether there is one. */
    public boolean next() {
        while (row + 1 == batchSize) {
            Batch batch = cursor.next();
            if (batch == null) {
                return false;
            }
            for (int i = 0; i < columns.length; i++) {
                columns[i].load(batch.column(i), batch.size());
            }
            row = -1;
            batchSize = batch.size();
        }
        row++;
        return true;
    }

    /** The number of columns and then each field: the layout of a DataRow and of a row of binary COPY. */
    public void write(Bytes out) {
        out.int16(columns.length);
        for (ColumnWriter column : columns) {
            column.writeField(row, out);
        }
    }

    /** Writes one value without its length. For NULL it writes nothing and returns false. */
    public boolean writeValue(int column, Bytes out) {
        if (columns[column].isNull(row)) {
            return false;
        }
        columns[column].write(row, out);
        return true;
    }
}
