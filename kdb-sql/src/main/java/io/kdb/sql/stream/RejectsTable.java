package io.kdb.sql.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.sql.write.TableWriter;
import io.kdb.store.Transaction;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/**
 * The table that keeps rejected records, byte for byte. Content that is not text is in Base64, and content that is longer
 * than a text may be is in Base64 and cut into parts, a row for each.
 *
 * @param maxTextBytes the limit of one text
 */
record RejectsTable(int maxTextBytes) {
    static final String NAME = "kafka_rejects";

    private static final int MAX_BYTES_PER_CHAR = 3;
    private static final TableSchema SCHEMA = new TableSchema(
            NAME,
            List.of(
                    new ColumnSchema(0, "topic", DataType.SYMBOL),
                    new ColumnSchema(1, "kafka_partition", DataType.INT),
                    new ColumnSchema(2, "kafka_offset", DataType.LONG),
                    new ColumnSchema(3, "ts", DataType.TIMESTAMP),
                    new ColumnSchema(4, "cause", DataType.STRING),
                    new ColumnSchema(5, "content", DataType.STRING),
                    new ColumnSchema(6, "base64", DataType.BOOLEAN),
                    new ColumnSchema(7, "part", DataType.INT)),
            TableSchema.NO_COLUMN,
            0,
            Partitioning.NONE,
            Map.of());

    /** Creates the table if it is missing, even for no rows, so that it can be queried from the start. */
    void write(Transaction transaction, List<Reject> rejects, FunctionContext functions) {
        Table existing = transaction.snapshot().table(NAME);
        int id = existing == null ? transaction.createTable(SCHEMA) : existing.id();
        if (rejects.isEmpty()) {
            return;
        }
        if (existing != null
                && (MaterializedViews.isView(existing)
                        || !existing.schema().types().equals(SCHEMA.types()))) {
            throw new SqlException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "table '" + NAME + "' does not have the columns for a rejected record; rename or drop it");
        }
        BatchBuilder rows = new BatchBuilder(SCHEMA.types());
        rejects.forEach(reject -> add(reject, rows));
        TableWriter writer =
                new TableWriter(transaction, id, existing == null ? SCHEMA : existing.schema(), functions, () -> {});
        writer.insert(rows.build());
        writer.finish();
    }

    private void add(Reject reject, BatchBuilder rows) {
        StreamRecord record = reject.record();
        byte[] value = record.value();
        String text = new String(value, UTF_8);
        boolean isText =
                value.length <= maxTextBytes && text.indexOf('\0') < 0 && Arrays.equals(value, text.getBytes(UTF_8));
        long part = 0;
        for (String content : isText ? List.of(text) : inBase64(value)) {
            rows.appendRow(
                    record.topic(),
                    (long) record.partition(),
                    record.offset(),
                    record.timeNanos() == FunctionContext.NO_CLOCK ? null : record.timeNanos(),
                    fitted(reject.cause()),
                    content,
                    isText ? 0L : 1L,
                    part++);
        }
    }

    /** The parts can be decoded one by one, or joined first. */
    private List<String> inBase64(byte[] value) {
        int partBytes = Math.max(1, maxTextBytes / 4) * 3;
        List<String> parts = new ArrayList<>();
        for (int from = 0; from < value.length; from += partBytes) {
            int length = Math.min(partBytes, value.length - from);
            parts.add(Base64.getEncoder().encodeToString(Arrays.copyOfRange(value, from, from + length)));
        }
        return parts;
    }

    private String fitted(String cause) {
        String start = cause.substring(0, Math.min(cause.length(), maxTextBytes / MAX_BYTES_PER_CHAR));
        // The round trip mends a character that the cut has halved.
        return new String(start.replace('\0', '?').getBytes(UTF_8), UTF_8);
    }
}
