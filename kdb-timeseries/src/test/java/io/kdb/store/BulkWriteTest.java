package io.kdb.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.Ticks.Row;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Transactions that are too large for the log, and small enough for memory. */
class BulkWriteTest {
    private static final int DAYS = 6;
    private static final int BATCHES = 5 * DAYS;

    private final List<Row> written = new ArrayList<>();

    @TempDir
    Path directory;

    @Test
    void rowsInTimeOrderAreWrittenAsEachDayEnds() throws IOException {
        assertThat(segmentsBeforeCommit(batch -> batch / (BATCHES / DAYS))).isEqualTo(DAYS - 1);
        assertThat(segments()).isEqualTo(DAYS);
    }

    @Test
    void rowsThatGoBackInTimeWaitForTheCommit() throws IOException {
        assertThat(segmentsBeforeCommit(batch -> DAYS - batch % DAYS)).isZero();
        assertThat(segments()).isEqualTo(DAYS);
    }

    private long segmentsBeforeCommit(IntUnaryOperator dayOfBatch) throws IOException {
        StoreOptions options = StoreOptions.defaults().withBackground(false).withCommitBytes(10_000);
        try (Store store = Store.open(directory, options);
                Transaction transaction = store.begin()) {
            int table = transaction.createTable(Ticks.schema("ticks"));
            for (int batch = 0; batch < BATCHES; batch++) {
                transaction.append(table, Ticks.batch(nextRows(dayOfBatch.applyAsInt(batch))));
            }
            long early = segments();
            transaction.commit();
            try (var snapshot = store.snapshot()) {
                assertThat(Ticks.read(snapshot.table(table))).isEqualTo(written);
            }
            return early;
        }
    }

    /** Every third day has NULLs, which must not show through in the days that use its arrays after it. */
    private List<Row> nextRows(int day) {
        int from = written.size();
        for (long row = from; row < from + 100 - 7 * day; row++) {
            long time = day * Ticks.DAY + row / 3;
            written.add(
                    day % 3 == 0 && row % 2 == 0
                            ? new Row(time, null, null, null, null, null, row)
                            : new Row(time, "S" + row % 7, row / 4.0, row, "n" + row, BigDecimal.valueOf(row, 2), row));
        }
        return written.subList(from, written.size());
    }

    private long segments() throws IOException {
        try (Stream<Path> files = Files.list(directory.resolve("segments"))) {
            return files.count();
        }
    }
}
