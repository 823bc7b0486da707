package io.kdb.sql.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.columnar.Times;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.lake.LakeReader;
import io.kdb.sql.lake.LakeServer;
import io.kdb.store.io.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A database and its lake on one simulated disk. */
class LakeDiskFaultsTest {
    private static final Path LAKE = Path.of("/simulated/lake");

    @TempDir
    private Path copies;

    private SimulatedDisk disk;

    @Test
    void aTtlCanFreeAFullDiskOfWhatTheLakeHas() {
        disk = new SimulatedDisk(new Random(1), _ -> false);
        try (LakeServer server = open()) {
            server.run(
                    "CREATE TABLE ticks (ts TIMESTAMP, qty LONG) TIMESERIES(ts)",
                    "INSERT INTO ticks VALUES ('2026-03-01', 1)");
            server.export();
            server.run("INSERT INTO ticks VALUES ('2026-03-02', 2), ('2026-03-09', 9)");
            server.run("ALTER TABLE ticks SET TTL 2 DAYS");
            disk.fill();
            assertThatThrownBy(() -> server.run("CHECKPOINT")).hasMessageContaining("No space");
            assertThat(server.export()).isZero();
            disk.mend();
            server.expire();
            assertThat(server.rows("SELECT qty FROM ticks")).containsExactly("2", "9");
        }
    }

    /** The power fails at each call on the disk in turn, while changes are exported and a TTL then drops them. */
    @Test
    void aPowerCutLeavesEachRowOnce() throws IOException {
        int cuts = 0;
        while (isCutAt(cuts)) {
            try (LakeServer server = open()) {
                // Where it has not expired, this brings a day back to what an older note says of it.
                server.run("DELETE FROM ticks WHERE qty = 4");
                boolean hasExpired =
                        server.rows("SELECT qty FROM ticks WHERE qty = 1").isEmpty();
                server.export();
                server.expire();
                assertThat(server.lake().status()).allMatch(table -> table.lastError() == null);
                assertThat(server.rows("SELECT qty FROM ticks")).containsExactly("9");
                assertThat(rowsInLake(copies.resolve("cut" + cuts)))
                        .as("after call %d", cuts)
                        .isEqualTo(hasExpired ? List.of("1", "3", "4", "9") : List.of("1", "3", "9"));
            }
            cuts++;
        }
        assertThat(cuts).isGreaterThan(50);
    }

    private boolean isCutAt(int call) {
        disk = new SimulatedDisk(new Random(call), _ -> false);
        try (LakeServer server = open()) {
            server.run(
                    "CREATE TABLE ticks (ts TIMESTAMP, qty LONG) TIMESERIES(ts) TTL 2 DAYS",
                    "INSERT INTO ticks VALUES ('2026-03-01', 1), ('2026-03-02', 2), ('2026-03-09', 9)");
            server.export();
            server.run(
                    "INSERT INTO ticks VALUES ('2026-03-01', 4), ('2026-03-03', 3)", "DELETE FROM ticks WHERE qty = 2");
            AtomicInteger left = new AtomicInteger(call);
            disk.watch((_, _) -> {
                if (left.getAndDecrement() == 0) {
                    disk.halt();
                }
            });
            server.export();
            server.expire();
        } catch (StoreException | SqlException e) {
            assertThat(disk.isHalted()).as(e.toString()).isTrue();
        }
        boolean isCut = disk.isHalted();
        disk.watch((_, _) -> {});
        disk.losePower();
        disk.restart();
        return isCut;
    }

    private List<String> rowsInLake(Path copy) throws IOException {
        for (Path partition : disk.list(LAKE.resolve("ticks/kdb_server=main"))) {
            Path file = partition.resolve("data.parquet");
            if (disk.exists(file)) {
                Path folder = Files.createDirectories(copy.resolve(partition.getFileName()));
                Files.write(folder.resolve("data.parquet"), disk.read(file));
            }
        }
        return LakeReader.read(copy, "qty");
    }

    private LakeServer open() {
        return new LakeServer(Simulation.DIRECTORY, disk).exportTo(LAKE, "main", Times.MICROS);
    }
}
