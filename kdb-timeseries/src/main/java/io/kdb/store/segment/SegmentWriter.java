package io.kdb.store.segment;

import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.io.Disk;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import java.nio.file.Path;

/** Sorts and encodes rows into a new file, as {@link SegmentFile} lays it out. */
public final class SegmentWriter {
    /** Room for loading whole words from the last table. A block's padding is the table of headers that follows it. */
    private static final int ZERO_BYTES = 32;

    private final SegmentOutput out;
    private final SortedRows sorted;
    private final BlockEncoder encoder;
    private final int[] blockRows;
    private final VectorBuffer buffer = new VectorBuffer();
    private final RecordTable.Builder columns = new RecordTable.Builder(SegmentFile.COLUMN_FIELDS);

    private SegmentWriter(SegmentOutput out, SortedRows sorted, int rows) {
        this.out = out;
        this.sorted = sorted;
        blockRows = new int[Math.min(rows, Batch.MAX_ROWS)];
        encoder = new BlockEncoder(out, blockRows.length);
    }

    /**
     * Writes a segment, and does not sync it. If this fails, the caller removes what there is of the file.
     *
     * @param rows at least one, in any order, with all the schema's columns; symbols in the table's codes
     * @param arrivals the arrival number of each row
     */
    public static SegmentInfo write(Disk disk, Path path, TableSchema schema, Batch rows, long[] arrivals) {
        int count = rows.size();
        if (count == 0) {
            throw new IllegalArgumentException("a segment needs at least one row");
        }
        long[] times = schema.isTimeSeries()
                ? rows.column(schema.timeColumn()).longs(count).values()
                : arrivals;
        FlatVector keys = schema.keyColumn() == TableSchema.NO_COLUMN
                ? null
                : rows.column(schema.keyColumn()).flat(count);
        SortedRows sorted = new SortedRows(keys, times, arrivals, count);
        try (Disk.Output file = disk.create(path)) {
            int checksum = new SegmentWriter(new SegmentOutput(file), sorted, count).writeFile(schema, rows, arrivals);
            return new SegmentInfo(count, sorted.minTime(), sorted.maxTime(), file.position(), checksum);
        }
    }

    /** Returns the checksum of the directory. */
    private int writeFile(TableSchema schema, Batch rows, long[] arrivals) {
        SegmentHeader.write(out);
        out.endSection();
        for (int i = 0; i < schema.columns().size(); i++) {
            ColumnSchema column = schema.columns().get(i);
            Packer.Goal goal = i == schema.timeColumn() ? Packer.Goal.SIZE : Packer.Goal.SPEED;
            writeColumn(column.id(), column.type(), rows.column(i).flat(rows.size()), goal);
        }
        writeColumn(ScanSpec.ARRIVAL, DataType.LONG, new LongVector(arrivals), Packer.Goal.SIZE);

        long directory = out.position();
        out.putLong(sorted.minTime());
        out.putLong(sorted.maxTime());
        out.putInt(SegmentFile.idOf(schema, schema.keyColumn()));
        out.putInt(SegmentFile.idOf(schema, schema.clockColumn()));
        columns.write(out);
        sorted.writeDirectory(out);
        for (int i = 0; i < ZERO_BYTES; i += Long.BYTES) {
            out.putLong(0);
        }
        out.putLong(directory);
        int checksum = out.endSection();
        out.putInt(checksum);
        out.flush();
        return checksum;
    }

    private void writeColumn(int id, DataType type, FlatVector values, Packer.Goal goal) {
        long start = out.position();
        RecordTable.Builder headers = new RecordTable.Builder(BlockHeader.FIELDS);
        for (int block = 0; block < sorted.blocks(); block++) {
            int count = sorted.rowsOf(block, blockRows);
            encoder.write(values.gather(blockRows, count, buffer), count, type, goal)
                    .addTo(headers);
        }
        long headersPosition = out.position();
        headers.write(out);
        columns.add(id, start, headersPosition, out.position(), out.endSection());
    }
}
