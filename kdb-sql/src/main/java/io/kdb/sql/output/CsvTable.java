package io.kdb.sql.output;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** A result as CSV with a header. The stream gets nothing before {@link #end} unless there are many rows. */
public final class CsvTable {
    private final OutputStream out;
    private final Notation notation;
    private final TextOutput text = new TextOutput();

    public CsvTable(OutputStream out, Notation notation) {
        this.out = out;
        this.notation = notation;
    }

    public void write(List<String> names, List<DataType> types, BatchCursor cursor) throws IOException {
        // Without a byte order mark Excel reads the file in a legacy encoding.
        text.put(notation == Notation.SPREADSHEET ? "\ufeff" : "");
        for (int i = 0; i < names.size(); i++) {
            text.put(i == 0 ? "" : ",").put(notation.encode(names.get(i)));
        }
        text.put('\n');
        RowText rows = new RowText(types, notation);
        for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
            rows.load(batch);
            for (int row = 0; row < batch.size(); row++) {
                rows.write(row, text);
                text.put('\n').spillTo(out);
            }
        }
    }

    /** Writes what is left, which is whole rows also after the cursor has failed. The stream is not flushed. */
    public void end() throws IOException {
        text.moveTo(out);
    }
}
