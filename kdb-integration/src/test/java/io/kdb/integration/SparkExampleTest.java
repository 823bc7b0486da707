package io.kdb.integration;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.api.Database;
import io.kdb.api.ExportTimes;
import io.kdb.api.ImportOptions;
import io.kdb.api.Result;
import io.kdb.api.Session;
import io.kdb.api.Settings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example on what a steady feed does not give: equal times across the late files of a partition, and NULLs. */
class SparkExampleTest {
    private static final List<String> FILES = List.of("data", "data_2", "data_10");

    @TempDir
    private Path folder;

    @Test
    void tradesWithEqualTimesKeepTheOrderOfTheirArrival() throws Exception {
        Path table = folder.resolve("lake/trades");
        Path day = Files.createDirectories(table.resolve("kdb_server=main/kdb_day=2026-09-10"));
        try (Database database = Database.temporary(Settings.defaults());
                Session session = database.session()) {
            session.execute(
                    "CREATE TABLE trades (ts TIMESTAMP, symbol SYMBOL, price DOUBLE, size LONG) TIMESERIES(ts)");
            for (int file = 0; file < FILES.size(); file++) {
                // Each file is shorter than the one before, so a row's position alone would give another close.
                session.execute("""
                        INSERT INTO trades
                        SELECT TIMESTAMP '2026-09-10 09:30:59.999999', s, nullif((n * 7 + %1$d * 5) %% 23, k), %1$d
                        FROM generate_series(1, 9 - 3 * %1$d) g(n), (VALUES ('A', 0), ('B/C', 7), (NULL, 8)) v(s, k)
                        ORDER BY n""".formatted(file));
                try (OutputStream out = Files.newOutputStream(day.resolve(FILES.get(file) + ".parquet"))) {
                    session.execute("SELECT * FROM trades WHERE size = " + file + " ORDER BY symbol, ts")
                            .writeParquet(out, ExportTimes.MICROS);
                }
            }
            session.importFile(SparkExample.run(table, folder), ImportOptions.into("spark"));
            assertThat(csv(session, "SELECT ts, symbol, open, high, low, close, volume FROM spark"))
                    .containsExactlyInAnyOrderElementsOf(csv(session, SparkExample.CANDLES))
                    .contains(
                            "2026-09-10T09:30:00.000Z,A,7.0,21.0,1.0,8.0,12",
                            "2026-09-10T09:30:00.000Z,B/C,,21.0,1.0,8.0,12",
                            "2026-09-10T09:30:00.000Z,,7.0,21.0,1.0,,12");
        }
    }

    private static List<String> csv(Session session, String query) throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try (Result result = session.execute(query)) {
            result.writeCsv(text);
        }
        return text.toString(StandardCharsets.UTF_8).lines().toList();
    }
}
