package io.kdb.sql.lake;

import io.kdb.sql.columnar.FileSchema;
import io.kdb.sql.columnar.Times;
import io.kdb.sql.columnar.parquet.ParquetWriter;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.SortKey;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.Vector;
import io.kdb.store.io.Disk;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows for one file, in the lake's columns.
 *
 * @param table a version with no other rows
 */
record PartitionRows(Table table, Columns columns, ExportContext context, QueryContext query) {
    long count() {
        return table.rowCount();
    }

    /** The name of the column that sorts the file, or empty if there is none. */
    String key() {
        return Objects.requireNonNullElse(nameOf(table.schema().keyColumn()), "");
    }

    /** A table's arrival numbers count, since they order equal times. A view's change whenever it is built. */
    long fingerprint() {
        int[] sources = IntStream.concat(
                        IntStream.of(sources()),
                        MaterializedViews.isView(table)
                                ? IntStream.empty()
                                : IntStream.of(table.schema().columns().size()))
                .toArray();
        try (BatchCursor rows = context.run(Plan.Scan.of(table), query)) {
            return Fingerprint.of(arranged(rows, sources));
        }
    }

    /** As Parquet, in the order of the key, the time and the arrival. */
    void writeTo(Disk.Output file) {
        TableSchema schema = table.schema();
        Plan.Scan scan = Plan.Scan.of(table);
        List<SortKey> order = IntStream.of(schema.keyColumn(), schema.timeColumn(), ScanSpec.ARRIVAL)
                .filter(column -> column != TableSchema.NO_COLUMN)
                .distinct()
                .mapToObj(column -> SortKey.ascending(Objects.requireNonNull(scan.variableOf(column))))
                .toList();
        FileSchema layout = new FileSchema(
                columns.all().stream().map(Columns.Column::name).toList(),
                columns.all().stream().map(Columns.Column::type).toList(),
                nameOf(schema.keyColumn()),
                nameOf(schema.timeColumn()));
        Times times = columns.times(context.options().times());
        try (BatchCursor rows = context.run(new Plan.Sort(scan, order), query)) {
            new ParquetWriter(layout, times, 1, query.allowance()).write(arranged(rows, sources()), streamTo(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (SqlException e) {
            throw e.state() == SqlState.DATETIME_FIELD_OVERFLOW ? tooFine(e, times) : e;
        }
    }

    /** For each of the lake's columns, its index in the table, or {@link TableSchema#NO_COLUMN}. */
    private int[] sources() {
        return columns.all().stream()
                .mapToInt(column -> table.schema().indexOf(column.name()))
                .toArray();
    }

    private BatchCursor arranged(BatchCursor rows, int[] sources) {
        return () -> {
            query.checkCancelled();
            if (!(rows.next() instanceof Batch batch)) {
                return null;
            }
            Vector[] vectors = new Vector[sources.length];
            for (int i = 0; i < sources.length; i++) {
                vectors[i] = sources[i] == TableSchema.NO_COLUMN
                        ? new ConstantVector(columns.all().get(i).type(), null)
                        : batch.column(sources[i]);
            }
            return new Batch(batch.size(), vectors);
        };
    }

    private @Nullable String nameOf(int column) {
        return columns.all().stream()
                .map(Columns.Column::name)
                .filter(name ->
                        column != TableSchema.NO_COLUMN && table.schema().indexOf(name) == column)
                .findFirst()
                .orElse(null);
    }

    private SqlException tooFine(SqlException failure, Times used) {
        String remedy = used == context.options().times()
                ? "for a lake that option is --lake-times"
                : "--lake-times nanos does not apply while the lake keeps files of this table in microseconds";
        return new SqlException(failure.state(), failure.reason() + "; " + remedy).causedBy(failure);
    }

    private static OutputStream streamTo(Disk.Output file) {
        return new OutputStream() {
            @Override
            public void write(int unit) {
                write(new byte[] {(byte) unit}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int from, int length) {
                file.write(ByteBuffer.wrap(bytes, from, length));
            }
        };
    }
}
