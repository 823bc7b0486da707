package io.kdb.sql.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.view.ViewDatabase;
import io.kdb.store.StoreOptions;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FullDiskViewTest {
    @Test
    void aRefreshThatWouldWriteSegmentsKeepsItsRowsInMemory() {
        SimulatedDisk disk = new SimulatedDisk(new Random(0), _ -> false);
        StoreOptions options =
                StoreOptions.defaults().withDisk(disk).withBackground(false).withCommitBytes(512);
        try (ViewDatabase database =
                new ViewDatabase(Path.of("/db"), options, false, InstantSource.fixed(Instant.EPOCH))) {
            database.run("CREATE TABLE t (ts TIMESTAMP, id LONG) TIMESERIES(ts)");
            database.run("CREATE MATERIALIZED VIEW v AS SELECT ts, id, count(*) AS n FROM t SAMPLE BY 1d");
            database.run(IntStream.range(0, 200)
                    .mapToObj("('2026-01-01', %d)"::formatted)
                    .collect(Collectors.joining(",", "INSERT INTO t VALUES ", "")));
            disk.fill();

            assertThat(database.rows("SELECT count(*) FROM v")).containsExactly("200");
            assertThat(database.engine().store().outage()).hasMessageContaining(".seg");
        }
    }
}
