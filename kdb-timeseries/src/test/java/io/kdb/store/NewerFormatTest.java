package io.kdb.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.store.io.FormatVersion;
import io.kdb.store.io.StoreException;
import io.kdb.store.table.Snapshot;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each case starts from a killed process's files, with leftovers that an ordinary opening would clear away. */
class NewerFormatTest {
    private static final int NEWER = FormatVersion.CURRENT + 1;
    private static final int LOG_MAGIC = 'K' | 'D' << 8 | 'L' << 16 | FormatVersion.CURRENT << 24;
    private static final StoreOptions OPTIONS = StoreOptions.defaults().withBackground(false);

    @TempDir
    Path directory;

    @BeforeEach
    void leaveADatabase(@TempDir Path live) throws IOException {
        try (Store store = Store.open(live, OPTIONS)) {
            int table;
            try (Transaction transaction = store.begin()) {
                table = transaction.createTable(Ticks.schema("ticks"));
                transaction.commit();
            }
            appendRow(store, table);
            store.checkpoint();
            appendRow(store, table);
            for (Path file : pathsUnder(live)) {
                if (!file.equals(live)) {
                    Files.copy(file, directory.resolve(live.relativize(file)));
                }
            }
        }
        Files.writeString(directory.resolve("lock"), "1\nhttp://localhost:9000\n");
        Files.writeString(directory.resolve("manifest.new"), "unfinished");
    }

    @Test
    void thePresentVersionOpens() {
        try (Store store = Store.open(directory, OPTIONS);
                Snapshot snapshot = store.snapshot()) {
            assertThat(snapshot.table("ticks").rowCount()).isEqualTo(2);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"manifest", ".sym"})
    void aNewerManifestOrDictionary(String name) throws IOException {
        edit(only(name), NewerFormatTest::raiseCheckedFile);
        assertRefusedUntouched(only(name));
    }

    @Test
    void aCopyWithoutALockFileGetsNone() throws IOException {
        Files.delete(directory.resolve("lock"));
        edit(only("manifest"), NewerFormatTest::raiseCheckedFile);
        assertRefusedUntouched(only("manifest"));
    }

    /** One that nothing names would be deleted as an orphan. */
    @ParameterizedTest
    @ValueSource(strings = {"0.seg", "7.seg"})
    void aNewerSegment(String name) throws IOException {
        Path segment = directory.resolve("segments").resolve(name);
        Files.copy(only(".seg"), segment);
        edit(segment, bytes -> bytes.putShort(4, (short) NEWER).putShort(6, (short) ~NEWER));
        assertRefusedUntouched(segment);
    }

    @Test
    void aNewerLastEntryOfTheLogIsNoTornTail() throws IOException {
        edit(only(".cq4"), bytes -> bytes.put(entries(bytes).getLast() + 3, (byte) NEWER));
        assertRefusedUntouched(only(".cq4"));
    }

    @Test
    void aNewerLogIsNoEmptyOne() throws IOException {
        edit(only(".cq4"), bytes -> entries(bytes).forEach(entry -> bytes.put(entry + 3, (byte) NEWER)));
        assertRefusedUntouched(only(".cq4"));
    }

    private void assertRefusedUntouched(Path newer) throws IOException {
        Map<Path, Long> before = checksums();
        assertThatThrownBy(() -> Store.open(directory, OPTIONS).close())
                .isInstanceOfSatisfying(
                        StoreException.class, e -> assertThat(e.kind()).isEqualTo(StoreException.Kind.NEWER_FORMAT))
                .hasMessageContaining(newer + " was written by a newer KDB: it has format version " + NEWER);
        assertThat(checksums()).isEqualTo(before);
    }

    private static void appendRow(Store store, int table) {
        try (Transaction transaction = store.begin()) {
            transaction.append(table, Ticks.batch(List.of(Ticks.row(1, "AAA", 1))));
            transaction.commit();
        }
    }

    private static void raiseCheckedFile(ByteBuffer bytes) {
        int end = bytes.limit() - Integer.BYTES;
        bytes.putInt(4, NEWER).putInt(end, (int) checksum(bytes.slice(0, end)));
    }

    private static List<Integer> entries(ByteBuffer log) {
        return IntStream.iterate(0, at -> at < log.limit(), at -> at + Integer.BYTES)
                .filter(at -> log.getInt(at) == LOG_MAGIC)
                .boxed()
                .toList();
    }

    private static void edit(Path file, Consumer<ByteBuffer> change) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            change.accept(channel.map(FileChannel.MapMode.READ_WRITE, 0, channel.size())
                    .order(ByteOrder.LITTLE_ENDIAN));
        }
    }

    private Map<Path, Long> checksums() throws IOException {
        Map<Path, Long> checksums = new TreeMap<>();
        for (Path path : pathsUnder(directory)) {
            checksums.put(path, Files.isDirectory(path) ? -1 : checksum(ByteBuffer.wrap(Files.readAllBytes(path))));
        }
        return checksums;
    }

    private static long checksum(ByteBuffer bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        return crc.getValue();
    }

    private Path only(String ending) throws IOException {
        List<Path> found = pathsUnder(directory).stream()
                .filter(path -> path.toString().endsWith(ending))
                .toList();
        assertThat(found).hasSize(1);
        return found.getFirst();
    }

    private static List<Path> pathsUnder(Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.toList();
        }
    }
}
