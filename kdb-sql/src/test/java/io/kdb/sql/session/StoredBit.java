package io.kdb.sql.session;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.io.Disk;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The lowest bit of a byte in a file. One flip damages the file, and a second mends it. */
record StoredBit(Path file, int position) {
    /** The first of a text that only one file of a database holds. Reading the lock would release it. */
    static StoredBit inText(Path database, String text) {
        try (Stream<Path> paths = Files.walk(database)) {
            List<StoredBit> found = paths.filter(path -> Files.isRegularFile(path) && !path.endsWith("lock"))
                    .map(file -> new StoredBit(file, new String(Disk.local().read(file), ISO_8859_1).indexOf(text)))
                    .filter(bit -> bit.position >= 0)
                    .toList();
            assertThat(found).as("files with '%s'", text).hasSize(1);
            return found.getFirst();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void flip() {
        try (RandomAccessFile bytes = new RandomAccessFile(file.toFile(), "rw")) {
            bytes.seek(position);
            int old = bytes.read();
            bytes.seek(position);
            bytes.write(old ^ 1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
