package io.kdb.store.io;

import static io.kdb.store.io.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalDiskTest {
    private final Disk disk = Disk.local();

    @TempDir
    Path directory;

    @Test
    void aFileIsWrittenOnce() {
        Path file = directory.resolve("a");
        try (Disk.Output output = disk.create(file)) {
            output.write(ByteBuffer.wrap(new byte[] {1, 2, 3}));
            assertThat(output.position()).isEqualTo(3);
        }
        assertFails(StoreException.Kind.IO, file + ": a file of that name exists", () -> disk.create(file));
        assertThat(disk.read(file)).containsExactly(1, 2, 3);
    }

    @Test
    void aDirectoryIsLockedOnceUnderAnyName() throws IOException {
        Path alias = Files.createSymbolicLink(directory.resolve("alias"), directory);
        try (Disk.Lock _ = disk.lock(directory)) {
            assertFails(
                    StoreException.Kind.IN_USE, "(" + ProcessHandle.current().pid() + ")", () -> disk.lock(alias));
        }
        disk.lock(alias).close();
    }
}
