package io.kdb.sql.view;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Work on a few rows costs little, however large their dictionary is. */
class ManySymbolsTest {
    private static final int SYMBOLS = 300_000;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private ViewDatabase database;
    private int hour;

    @Test
    void nothingIsAllocatedForEachSymbol(@TempDir Path directory) {
        try (ViewDatabase opened = new ViewDatabase(directory, false)) {
            database = opened;
            database.run("CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, qty LONG) TIMESERIES(ts)");
            database.run("INSERT INTO ticks SELECT '2020-01-01', 'S' || n, n FROM generate_series(1, " + SYMBOLS
                    + ") AS numbers(n)");
            database.run("ALTER TABLE ticks DROP PARTITION LIST '2020-01-01'");
            database.run("CREATE MATERIALIZED VIEW hours AS SELECT ts, sym, max(qty) AS qty FROM ticks SAMPLE BY 1h");

            assertCheap("SELECT DISTINCT sym, qty FROM hours", "Y|1", "Z|2");
            assertCheap("SELECT DISTINCT lower(sym) FROM ticks", "y", "z");
            assertCheap("SELECT DISTINCT a.sym, b.qty FROM ticks a JOIN ticks b USING (sym)", "Y|1", "Z|2");
            assertCheap("SELECT sym, qty FROM ticks LATEST ON ts PARTITION BY sym", "Y|1", "Z|2");
        }
    }

    /** Two ticks in a new hour, and a query. The first runs load classes. */
    private void assertCheap(String query, String... rows) {
        long leastBytes = Long.MAX_VALUE;
        for (int run = 0; run < 3; run++) {
            long before = THREADS.getCurrentThreadAllocatedBytes();
            String time = "'2020-01-02T%02d:00'".formatted(hour++);
            database.run("INSERT INTO ticks VALUES (" + time + ", 'Y', 1), (" + time + ", 'Z', 2)");
            assertThat(database.rows(query)).containsExactlyInAnyOrder(rows);
            leastBytes = Math.min(leastBytes, THREADS.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(leastBytes).as(query).isLessThan((long) Integer.BYTES * SYMBOLS);
    }
}
