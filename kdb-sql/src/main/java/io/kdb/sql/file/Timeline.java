package io.kdb.sql.file;

import io.kdb.sql.file.cell.BadCellException;
import io.kdb.sql.file.cell.CellReader;
import io.kdb.sql.file.cell.Cells;
import io.kdb.sql.file.source.Text;
import io.kdb.sql.time.Nanos;
import io.kdb.store.column.Vector;
import io.kdb.store.schema.Partitioning;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;

/**
 * What follows from how a file's times lie.
 *
 * @param partitioning the one that suits their density
 * @param needsReversing whether the newest row comes first, and it matters: rows with equal times keep the order of
 *     their arrival
 */
record Timeline(Partitioning partitioning, boolean needsReversing) {
    /** That of a table whose time is the same in all rows, or that has none. */
    static final Timeline STILL = new Timeline(Partitioning.DAY, false);

    /** Fewer rows than this make a partition that costs more to open than to read. */
    private static final double LEAST_PARTITION_ROWS = 10_000;

    private static final double DAYS_PER_MONTH = 30;

    /** A file that goes back in time for one symbol after another also has some steps forward. */
    private static final int STEPS_BACK_PER_STEP_FORWARD = 10;

    private static final int MOST_BAD_TIMES = 100;

    /** From the start of a text. Bad rows are left for the load to report. */
    static Timeline of(Text text, Layout layout, CellReader reader, int column) throws IOException {
        Chunk chunk = new Chunk();
        try (InputStream bytes = text.open()) {
            layout.chunker(bytes).next(chunk);
        }
        Cells cells = layout.splitter().split(chunk, new Omissions(true));
        for (int bad = 0; bad < MOST_BAD_TIMES; bad++) {
            try {
                long[] times = valuesOf(reader.read(cells, column), cells.rows());
                return new Timeline(
                        partitioningFor(Arrays.stream(times).summaryStatistics()), runsBackwards(times, chunk.isLast));
            } catch (BadCellException e) {
                cells = cells.pick(IntStream.range(0, cells.rows())
                        .filter(row -> row != e.row())
                        .toArray());
            }
        }
        return STILL;
    }

    static Partitioning partitioningFor(LongSummaryStatistics all) {
        double days = ((double) all.getMax() - (double) all.getMin()) / Nanos.DAY;
        double rowsPerDay = (double) all.getCount() / days;
        if (rowsPerDay >= LEAST_PARTITION_ROWS) {
            return Partitioning.DAY;
        }
        return rowsPerDay * DAYS_PER_MONTH >= LEAST_PARTITION_ROWS ? Partitioning.MONTH : Partitioning.YEAR;
    }

    private static boolean runsBackwards(long[] times, boolean complete) {
        long[] steps = new long[3];
        for (int row = 1; row < times.length; row++) {
            steps[1 + Integer.signum(Long.compare(times[row], times[row - 1]))]++;
        }
        return steps[0] > STEPS_BACK_PER_STEP_FORWARD * steps[2] && (steps[1] > 0 || !complete);
    }

    private static long[] valuesOf(Vector times, int rows) {
        return IntStream.range(0, rows)
                .filter(row -> !times.isNull(row))
                .mapToLong(times::getLong)
                .toArray();
    }
}
