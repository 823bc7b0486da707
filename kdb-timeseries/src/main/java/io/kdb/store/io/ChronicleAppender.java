package io.kdb.store.io;

import io.kdb.store.io.StoreException.Kind;
import java.nio.file.Path;
import java.util.Objects;
import net.openhft.chronicle.bytes.Bytes;
import net.openhft.chronicle.queue.ChronicleQueue;
import net.openhft.chronicle.queue.ExcerptAppender;
import net.openhft.chronicle.queue.RollCycles;
import net.openhft.chronicle.queue.impl.single.SingleChronicleQueueBuilder;

/**
 * A new Chronicle queue. This is the only class that touches the library. It rolls by the clock, and hides entries when
 * the clock goes back, so its clock stands still. It trusts its index, its metadata and a dead process's write lock, so
 * it never reopens a queue.
 */
final class ChronicleAppender implements Disk.Queue {
    /** A message must fit in a quarter of this. Recovery searches up to a block of zeros after the last one. */
    private static final long BLOCK_BYTES = 2 << 20;

    static {
        // No usage reports, no banner, and no thread that watches the disk.
        System.setProperty("chronicle.analytics.disable", "true");
        System.setProperty("chronicle.announcer.disable", "true");
        System.setProperty("chronicle.disk.monitor.disable", "true");
        // It also remarks on every mapping that takes a millisecond.
        System.getProperties().putIfAbsent("org.slf4j.simpleLogger.log.net.openhft", "error");
    }

    private final Path directory;
    private final ChronicleQueue queue;
    private final ExcerptAppender appender;
    private final Bytes<byte[]> message;

    private ChronicleAppender(Path directory, ChronicleQueue queue, byte[] buffer) {
        this.directory = directory;
        this.queue = queue;
        appender = queue.createAppender();
        appender.singleThreadedCheckDisabled(true);
        message = Bytes.wrapForRead(buffer);
        message.singleThreadedCheckDisabled(true);
    }

    static Disk.Queue create(Path directory, byte[] buffer) {
        ChronicleQueue queue = null;
        try {
            queue = SingleChronicleQueueBuilder.binary(directory)
                    .rollCycle(RollCycles.FAST_DAILY)
                    .timeProvider(() -> 0)
                    .blockSize(BLOCK_BYTES)
                    .indexCount(512)
                    .indexSpacing(4096)
                    .checkInterrupts(false)
                    .build();
            return new ChronicleAppender(directory, queue, buffer);
        } catch (Exception | InternalError e) {
            if (queue != null) {
                queue.close();
            }
            throw failure(directory, e);
        }
    }

    @Override
    public long position() {
        return Objects.requireNonNull(appender.wire()).bytes().writePosition();
    }

    @Override
    public void append(int length) {
        // Chronicle maps its next chunk through a channel, which a pending interrupt would close.
        boolean interrupted = Thread.interrupted();
        try {
            appender.writeBytes(message.readPositionRemaining(0, length));
        } catch (Exception | InternalError e) {
            throw failure(directory, e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public void close() {
        queue.close();
    }

    private static StoreException failure(Path directory, Throwable cause) {
        return new StoreException(Kind.IO, "cannot write " + directory.resolve(FILE_NAME) + ": " + cause, cause);
    }
}
