package io.kdb.server.pg.copy;

import io.kdb.server.pg.value.ValueReader;
import io.kdb.server.pg.wire.Message;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.syntax.CopyFormat;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a COPY FROM STDIN, in batches. An error names the line and the column. */
final class IncomingRows implements BatchCursor {
    private static final int BATCH_ROWS = 4096;
    private static final int BATCH_BYTES = 1 << 22;

    private final RowReader reader;
    private final CopyData data;
    private final CopyFormat.Header header;
    private final List<String> names;
    private final List<DataType> types;
    private final ZoneId zone;
    private final Fields fields;
    private long line;
    private boolean ended;

    IncomingRows(
            RowReader reader,
            CopyData data,
            CopyFormat.Header header,
            List<String> names,
            List<DataType> types,
            ZoneId zone) {
        this.reader = reader;
        this.data = data;
        this.header = header;
        this.names = names;
        this.types = types;
        this.zone = zone;
        fields = new Fields(names.size());
    }

    @Override
    public @Nullable Batch next() {
        if (line == 0 && header != CopyFormat.Header.FALSE && readRow() && header == CopyFormat.Header.MATCH) {
            matchHeader();
        }
        BatchBuilder batch = new BatchBuilder(types);
        @Nullable Object[] row = new Object[types.size()];
        for (long bytes = 0;
                batch.size() < BATCH_ROWS && bytes < BATCH_BYTES && readRow();
                bytes += fields.byteCount()) {
            Arrays.setAll(row, column -> value(column, types.get(column)));
            batch.appendRow(row);
        }
        return batch.size() == 0 ? null : batch.build();
    }

    private boolean readRow() {
        if (ended) {
            return false;
        }
        line++;
        fields.clear();
        try {
            ended = !reader.read(fields);
            if (ended && !data.isAtEnd()) {
                throw CopyData.malformed("more data follows the mark of its end");
            }
            return !ended;
        } catch (SqlException e) {
            throw e.within("COPY line " + line);
        }
    }

    private void matchHeader() {
        for (int column = 0; column < names.size(); column++) {
            Object found = value(column, DataType.STRING);
            if (!(found instanceof String name && name.equalsIgnoreCase(names.get(column)))) {
                throw CopyData.malformed(
                        "the header has '" + found + "' in the place of column '" + names.get(column) + "'");
            }
        }
    }

    private @Nullable Object value(int column, DataType type) {
        try {
            Message field = fields.get(column);
            return field == null ? null : ValueReader.readAs(type, field, reader.format(), zone);
        } catch (SqlException e) {
            throw e.within("COPY line " + line + ", column '" + names.get(column) + "'");
        }
    }
}
