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

/** A database and its lake, as each release left them, go on in this build. */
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
            server.export();
            server.expire();
            server.run(tick(1, 2), "CHECKPOINT");
            server.export();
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
        Path stored = scratch.resolve("stored");
        try (FileSystem zip = FileSystems.newFileSystem(archive)) {
            Release.copy(zip.getPath("stored"), stored);
        }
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
}
