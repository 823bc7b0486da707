package io.kdb.bench;

import io.kdb.bench.engine.Folders;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** The folders of one run. They are on one file system, so that a sync costs every engine the same. */
final class Workspace implements Closeable {
    private final Path scratch;
    private final Path peerData;
    private final FileChannel lock;
    private final Thread cleanUpOnExit = new Thread(this::cleanUpAfterInterrupt);

    /** @param kept where the peers' data outlives the run, if anywhere */
    Workspace(@Nullable Path kept) throws IOException {
        peerData = (kept == null ? Files.createTempDirectory("kdb-bench-") : Files.createDirectories(kept))
                .toAbsolutePath();
        lock = FileChannel.open(
                peerData.resolve("kdb-bench.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (lock.tryLock() == null) {
            lock.close();
            throw new IOException("another benchmark is running in " + peerData);
        }
        scratch = kept == null ? peerData : Files.createTempDirectory(peerData, "kdb-bench-");
        Runtime.getRuntime().addShutdownHook(cleanUpOnExit);
    }

    /** Removed when the run ends. */
    Path scratch() {
        return scratch;
    }

    Path peerData() {
        return peerData;
    }

    /** Ctrl-C would otherwise leave gigabytes behind. Each server is being stopped by a hook of its own. */
    private void cleanUpAfterInterrupt() {
        ProcessHandle.current().children().forEach(child -> child.onExit().join());
        try {
            Folders.delete(scratch);
        } catch (IOException e) {
            System.err.println("kdb bench: could not remove " + scratch + ": " + e);
        }
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            Folders.delete(scratch);
        }
        Runtime.getRuntime().removeShutdownHook(cleanUpOnExit);
    }
}
