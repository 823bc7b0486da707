package io.kdb.server.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.Store;
import io.kdb.store.StoreOptions;
import io.kdb.store.io.Disk;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.Uuid;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The feed finds its place in the database that each release stored. The marks are set in that one's {@code make.sql}. */
class ReleasedOffsetsTest {
    private static final Uuid TOPIC = new Uuid(0x0123456789ABCDEFL, -2);

    static List<Path> releases() {
        return Disk.local().list(Path.of("..", "compatibility", "databases"));
    }

    @ParameterizedTest
    @MethodSource("releases")
    void theOffsetsAreThoseOfTheManifestAndTheLog(Path release, @TempDir Path scratch) throws IOException {
        try (Store store =
                Store.open(unpack(release, scratch), StoreOptions.defaults().withBackground(false))) {
            StoredOffsets offsets = new StoredOffsets(store);
            assertThat(offsets.topicId("ticks.v1")).isEqualTo(TOPIC);
            assertThat(offsets.position(TOPIC, 0)).isEqualTo(new OffsetAndMetadata(120, Optional.of(4), ""));
            assertThat(offsets.cut(TOPIC, 0)).isNull();
            assertThat(offsets.position(TOPIC, 1)).isEqualTo(new OffsetAndMetadata(5_000_000_000L));
            assertThat(offsets.cut(TOPIC, 1)).isEqualTo(StoredOffsets.UNKNOWN_CUT);
            assertThat(offsets.cut(TOPIC, 12)).isEqualTo(7);
        }
    }

    private static Path unpack(Path release, Path scratch) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(release.resolve("stored.zip"));
                Stream<Path> paths = Files.walk(zip.getPath("database"))) {
            for (Path path : paths.toList()) {
                Files.copy(path, scratch.resolve(path.toString()));
            }
        }
        return scratch.resolve("database");
    }
}
