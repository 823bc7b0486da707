package io.kdb.store;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.column.LongVector;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Table;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A table with a column of each form, and rows for it. */
final class Ticks {
    static final long DAY = TimeUnit.DAYS.toNanos(1);
    static final int TIME = 0;
    static final int SYMBOL = 1;
    static final int SIZE = 3;
    static final int[] COLUMNS = {0, 1, 2, 3, 4, 5, ScanSpec.ARRIVAL};

    private static final List<ColumnSchema> SCHEMA = List.of(
            new ColumnSchema(0, "ts", DataType.TIMESTAMP),
            new ColumnSchema(1, "sym", DataType.SYMBOL),
            new ColumnSchema(2, "price", DataType.DOUBLE),
            new ColumnSchema(3, "size", DataType.LONG),
            new ColumnSchema(4, "note", DataType.STRING),
            new ColumnSchema(5, "fee", DataType.decimal(10, 2)));

    record Row(Long time, String symbol, Double price, Long size, String note, BigDecimal fee, long arrival) {
        Object[] values() {
            return new Object[] {time, symbol, price, size, note, fee};
        }

        Row withArrival(long number) {
            return new Row(time, symbol, price, size, note, fee, number);
        }

        Row with(int column, Object value) {
            Object[] all = values();
            all[column] = value;
            return new Row(
                    (Long) all[0],
                    (String) all[1],
                    (Double) all[2],
                    (Long) all[3],
                    (String) all[4],
                    (BigDecimal) all[5],
                    arrival);
        }

        long clock(TableSchema schema) {
            return schema.isTimeSeries() ? time : arrival;
        }

        Object key(TableSchema schema) {
            return schema.keyColumn() == TableSchema.NO_COLUMN ? (Object) 0L : values()[schema.keyColumn()];
        }
    }

    private Ticks() {}

    static TableSchema schema(String name) {
        return schema(name, TIME, SYMBOL);
    }

    static TableSchema schema(String name, int time, int key) {
        Partitioning partitioning = time == TableSchema.NO_COLUMN ? Partitioning.NONE : Partitioning.DAY;
        return new TableSchema(name, SCHEMA, time, key, partitioning, Map.of("about", name));
    }

    static Row row(long time, String symbol, long size) {
        return new Row(time, symbol, 1.5, size, null, null, 0);
    }

    static Batch batch(List<Row> rows) {
        BatchBuilder builder = new BatchBuilder(schema("").types());
        rows.forEach(row -> builder.appendRow(row.values()));
        return builder.build();
    }

    static void delete(Transaction transaction, Table table, List<Row> rows) {
        TableSchema schema = table.schema();
        BatchBuilder identities =
                new BatchBuilder(table.definition().layout().identities().types());
        rows.forEach(row -> identities.appendRow(row.clock(schema), row.key(schema), row.arrival()));
        transaction.delete(table.id(), identities.build());
    }

    static void replace(Transaction transaction, Table table, List<Row> rows) {
        transaction.replace(
                table.id(),
                batch(rows),
                new LongVector(rows.stream().mapToLong(Row::arrival).toArray()));
    }

    /** The rows of a scan of {@link #COLUMNS}, in the order of arrival. */
    static List<Row> read(BatchCursor cursor) {
        List<Row> rows = new ArrayList<>();
        try (cursor) {
            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    rows.add(new Row(
                            (Long) batch.column(0).get(row),
                            (String) batch.column(1).get(row),
                            (Double) batch.column(2).get(row),
                            (Long) batch.column(3).get(row),
                            (String) batch.column(4).get(row),
                            (BigDecimal) batch.column(5).get(row),
                            batch.column(6).getLong(row)));
                }
            }
        }
        rows.sort(Comparator.comparingLong(Row::arrival));
        return rows;
    }

    static List<Row> read(Table table) {
        return read(table.scan(ScanSpec.all(COLUMNS)));
    }
}
