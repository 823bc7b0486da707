package io.kdb.store.segment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import io.kdb.store.io.Disk;
import io.kdb.store.io.StoreException;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.KeyFilter;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.schema.ValueRange;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the rest of the engine relies on beyond the right values: size, packed batches, skipping and lifetime. */
class SegmentTest {
    @TempDir
    Path directory;

    @Test
    void aDayOfTradesIsSmallAndStaysPacked() {
        TradingDay day = new TradingDay(500_000);
        Segment segment = day.write(directory.resolve("day"));

        assertThat((double) segment.info().bytes() / segment.info().rows()).isLessThan(10.0);
        int rows = 0;
        int rowsUnderOneKey = 0;
        BatchCursor cursor = segment.scan(day.context(), ScanSpec.all(0, 1, 4, 5), DeletedRows.NONE);
        for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
            rows += batch.size();
            assertThat(((PackedVector) batch.column(2)).packing().isNarrow()).isTrue();
            assertThat(((PackedVector) batch.column(3)).packing().step()).isEqualTo(10);
            if (batch.column(1).isConstant()) {
                rowsUnderOneKey += batch.size();
                assertThat(((PackedVector) batch.column(0)).packing().ascending())
                        .isTrue();
            }
        }
        assertThat(rows).isEqualTo(500_000);
        assertThat(rowsUnderOneKey).isGreaterThan(495_000);
        segment.release();
    }

    @Test
    void shortSpansOfManyRunsShareBatchesAndKeepTheirOrder() {
        int keys = 600;
        int rowsOfKey = 200;
        List<ColumnSchema> columns =
                List.of(new ColumnSchema(0, "ts", DataType.TIMESTAMP), new ColumnSchema(1, "id", DataType.LONG));
        TableSchema schema = new TableSchema("t", columns, 0, 1, Partitioning.NONE, Map.of());
        long[] arrivals = LongStream.range(0, (long) keys * rowsOfKey).toArray();
        long[] ids = Arrays.stream(arrivals).map(row -> row / rowsOfKey).toArray();
        // The times thin out, so no guess is right, and key 500 has all of its rows at one time.
        long[] times = Arrays.stream(arrivals)
                .map(row -> row / rowsOfKey == 500 ? 150 : (row % rowsOfKey) * (row % rowsOfKey))
                .toArray();
        Batch rows = new Batch(ids.length, new Vector[] {new LongVector(times), new LongVector(ids)});
        Path path = directory.resolve("spans");
        Segment segment =
                new Segment(Disk.local(), path, SegmentWriter.write(Disk.local(), path, schema, rows, arrivals));
        SegmentScan context = new SegmentScan(schema, _ -> null);
        ScanSpec spec = ScanSpec.all(ScanSpec.ARRIVAL).between(100, 399);

        assertThat(segment.scan(context, spec, DeletedRows.NONE).next().size()).isGreaterThan(4000);
        assertThat(RandomTable.drain(segment.scan(context, spec, DeletedRows.NONE.with(new int[] {12}))))
                .isEqualTo(Arrays.stream(arrivals)
                        .filter(row -> row != 12 && times[(int) row] >= 100 && times[(int) row] <= 399)
                        .mapToObj(List::of)
                        .toList());
        segment.release();
    }

    @Test
    void hintsSkipBlocksThatCannotMatch() {
        TradingDay day = new TradingDay(5000);
        Segment segment = day.write(directory.resolve("day"));
        ValueRange dear = new ValueRange(4, Values.orderedBits(2000), Long.MAX_VALUE);

        for (ScanSpec spec : List.of(
                new ScanSpec(new int[0], Long.MIN_VALUE, Long.MAX_VALUE, null, List.of(dear)),
                ScanSpec.all().withKeys(new KeyFilter(2, new long[] {200, 300})))) {
            assertThat(segment.scan(day.context(), spec, DeletedRows.NONE).next())
                    .isNull();
        }
        segment.release();
    }

    @Test
    void thinKeysShareBlocksAndTheirLastRowsSpanBatches() {
        int keys = 2 * Batch.MAX_ROWS + 1;
        List<ColumnSchema> columns = List.of(new ColumnSchema(0, "id", DataType.LONG));
        TableSchema schema = new TableSchema("t", columns, TableSchema.NO_COLUMN, 0, Partitioning.NONE, Map.of());
        long[] arrivals = LongStream.range(0, 2L * keys).toArray();
        Vector ids = new LongVector(
                Arrays.stream(arrivals).map(arrival -> arrival % keys).toArray());
        Path path = directory.resolve("thin");
        SegmentInfo info =
                SegmentWriter.write(Disk.local(), path, schema, new Batch(2 * keys, new Vector[] {ids}), arrivals);
        Segment segment = new Segment(Disk.local(), path, info);
        SegmentScan context = new SegmentScan(schema, _ -> null);

        assertThat(segment.scan(context, ScanSpec.all(), DeletedRows.NONE)
                        .next()
                        .size())
                .isEqualTo(Batch.MAX_ROWS);
        assertThat(RandomTable.drain(
                        segment.lastRows(context, ScanSpec.all(0, ScanSpec.ARRIVAL), DeletedRows.NONE, _ -> {})))
                .isEqualTo(LongStream.range(0, keys)
                        .mapToObj(key -> List.of(key, keys + key))
                        .toList());
        segment.release();
    }

    @Test
    void columnsAreFoundByIdAndANewOneIsNull() {
        TradingDay day = new TradingDay(1);
        Segment segment = day.write(directory.resolve("day"));
        List<ColumnSchema> old = TradingDay.SCHEMA.columns();
        List<ColumnSchema> columns = List.of(old.get(5), new ColumnSchema(6, "venue", DataType.STRING), old.get(0));
        TableSchema altered = new TableSchema("trades", columns, 2, TableSchema.NO_COLUMN, Partitioning.DAY, Map.of());

        assertThat(RandomTable.drain(
                        segment.scan(new SegmentScan(altered, _ -> null), ScanSpec.all(0, 1), DeletedRows.NONE)))
                .containsExactly(Arrays.asList(day.rows.column(5).get(0), null));
        segment.release();
    }

    @Test
    void onlyTheLastReleaseCloses() {
        Segment segment = new TradingDay(10).write(directory.resolve("day"));
        segment.retain();

        assertThat(segment.release()).isFalse();
        segment.verify();
        assertThat(segment.release()).isTrue();
        assertThatThrownBy(segment::verify).isInstanceOf(StoreException.class).hasMessageContaining("closed");
        assertThatThrownBy(segment::retain).isInstanceOf(StoreException.class).hasMessageContaining("closed");
    }
}
