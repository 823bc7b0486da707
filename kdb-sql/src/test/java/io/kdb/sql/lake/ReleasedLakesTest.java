package io.kdb.sql.lake;

import static io.kdb.sql.lake.LakeCase.tick;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.columnar.Times;
import io.kdb.sql.session.Release;
import io.kdb.store.io.Disk;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Two databases and their lake, as each release left them, go on in this build. */
class ReleasedLakesTest {
    private static final Path ARCHIVES = Path.of("..", "compatibility", "lakes");
    private static final Path NEWEST = ARCHIVES.resolve("0.1.0.zip");

    /** With {@code -Dkdb.record=true}, makes the newest archive if it is missing. */
    @BeforeAll
    static void record(@TempDir Path scratch) throws IOException {
        if (!Boolean.getBoolean("kdb.record") || Files.exists(NEWEST)) {
            return;
        }
        try (LakeServer server = LakeServer.start(scratch.resolve("db"), scratch.resolve("lake"), "main")) {
            server.run(LakeCase.TICKS + " TTL 2 DAYS", LakeCase.BARS, tick(1, 1), tick(9, 9));
            server.run("CREATE TABLE kinds AS SELECT 1.5::DECIMAL(4,2) d, 2.5::DOUBLE x, 'é' s, true b, NULL::INT n");
            for (String unit : List.of("HOUR", "WEEK", "MONTH", "YEAR")) {
                server.run("CREATE TABLE \"_é %s\" TIMESERIES(ts) PARTITION BY %s AS SELECT * FROM ticks WHERE qty = 1"
                        .formatted(unit, unit));
            }
            server.export();
            server.expire();
            server.run(tick(1, 2), "CHECKPOINT");
            server.export();
        }
        try (LakeServer shard = new LakeServer(scratch.resolve("shard"), Disk.local())) {
            shard.exportTo(scratch.resolve("lake"), "shard", Times.NANOS, "Fine", "released");
            shard.lake().releaseAllBut(List.of("Fine"));
            shard.run(LakeCase.TICKS, tick(1, 1), tick(9, 9), "ALTER TABLE ticks RENAME TO Fine");
            shard.run("ALTER TABLE Fine SET TTL 2 DAYS");
            shard.export();
            shard.expire();
            shard.run("INSERT INTO Fine VALUES ('2026-03-02T10:00:00.000000001Z', 'A', 2)");
        }
        Files.createDirectories(ARCHIVES);
        try (FileSystem zip = FileSystems.newFileSystem(NEWEST, Map.of("create", true))) {
            Release.copy(scratch, zip.getPath("stored"));
        }
    }

    static List<Path> archives() {
        return Disk.local().list(ARCHIVES);
    }

    @ParameterizedTest
    @MethodSource("archives")
    void theTtlStillWaitsAndNoFileIsWrittenAgain(Path archive, @TempDir Path scratch) throws IOException {
        Path stored = unpack(archive, scratch);
        try (LakeServer server = new LakeServer(stored.resolve("db"), Disk.local())) {
            server.expire();
            assertThat(server.rows("SELECT qty FROM ticks")).containsExactly("2", "9");
            server.exportTo(stored.resolve("lake"), "main", Times.MICROS);
            assertThat(server.export()).isZero();
            server.expire();
            assertThat(server.rows("SELECT qty FROM ticks")).containsExactly("9");
            server.run(tick(1, 3));
            assertThat(server.export()).isEqualTo(2);
        }
        assertThat(LakeReader.read(stored.resolve("lake/ticks"), "qty")).containsExactly("1", "2", "3", "9");
    }

    @ParameterizedTest
    @MethodSource("archives")
    void aHoldByNameAndTheUnitOfExpiredFilesStay(Path archive, @TempDir Path scratch) throws IOException {
        Path stored = unpack(archive, scratch);
        try (LakeServer shard = new LakeServer(stored.resolve("shard"), Disk.local())) {
            shard.run(LakeCase.TICKS, tick(1, 1), tick(9, 9), "ALTER TABLE ticks RENAME TO released");
            shard.run("ALTER TABLE released SET TTL 2 DAYS");
            shard.expire();
            assertThat(shard.rows("SELECT qty FROM released")).containsExactly("9");
            assertThat(shard.rows("SELECT qty FROM Fine")).containsExactly("2", "9");
            shard.exportTo(stored.resolve("lake"), "shard", Times.MICROS, "Fine");
            assertThat(shard.export()).isOne();
            assertThat(shard.status("Fine").lastError()).isNull();
        }
    }

    @ParameterizedTest
    @MethodSource("archives")
    void aSuccessorReplacesOnlyTheFileThatHasNotExpired(Path archive, @TempDir Path scratch) throws IOException {
        Path lake = unpack(archive, scratch).resolve("lake");
        Files.delete(lake.resolve("_servers/shard/owner"));
        try (LakeServer successor = LakeServer.start(scratch.resolve("successor"), lake, "shard")) {
            successor.run(LakeCase.TICKS, tick(1, 3), tick(9, 8), "ALTER TABLE ticks RENAME TO Fine");
            assertThat(successor.export()).isOne();
        }
        assertThat(LakeReader.read(lake.resolve("Fine"), "qty")).containsExactly("1", "8");
    }

    private static Path unpack(Path archive, Path scratch) throws IOException {
        Path stored = scratch.resolve("stored");
        try (FileSystem zip = FileSystems.newFileSystem(archive)) {
            Release.copy(zip.getPath("stored"), stored);
        }
        return stored;
    }
}
