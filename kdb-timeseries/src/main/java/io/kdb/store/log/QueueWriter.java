package io.kdb.store.log;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.kdb.store.io.Disk;
import io.kdb.store.io.StoreException;
import io.kdb.store.io.StoreException.Kind;
import java.nio.ByteBuffer;
import java.util.Objects;
import net.openhft.chronicle.bytes.Bytes;
import net.openhft.chronicle.queue.ChronicleQueue;
import net.openhft.chronicle.queue.ExcerptAppender;
import net.openhft.chronicle.queue.RollCycles;
import net.openhft.chronicle.queue.impl.single.SingleChronicleQueueBuilder;

/**
 * Appends to one new {@link LogFile}. This is the only class that touches Chronicle Queue, whose defaults are not those
 * of a write-ahead log:
 *
 * <ul>
 *   <li>Its {@code sync()} skips the header, earlier chunks and the directory, so the file is forced from here.
 *   <li>It rolls by the clock, and hides entries when the clock goes back, so its clock stands still.
 *   <li>It trusts its index, its metadata and a dead process's write lock, so it never reopens a queue.
 *   <li>It keeps half an entry after an exception, so an entry is encoded before it is handed over.
 *   <li>Its files are sparse and mapped. Filling a hole makes a sync wait for the file system's journal, and on a full
 *       disk is a fault instead of an exception, so zeros are written ahead of it.
 * </ul>
 *
 * <p>One thread at a time, except that {@link #sync} may run beside an append.
 */
final class QueueWriter implements AutoCloseable {
    /** An entry must fit in a quarter of this. Recovery searches up to a block of zeros after the last entry. */
    private static final long BLOCK_BYTES = 2 << 20;

    private static final int RESERVE_AHEAD_BYTES = 256 << 10;
    private static final int PAGE_BYTES = 4096;
    private static final ByteBuffer ZEROS =
            ByteBuffer.allocate(RESERVE_AHEAD_BYTES).asReadOnlyBuffer();

    /** More than Chronicle adds to an entry: a length, padding, and now and then a block of its index. */
    private static final int FRAMING_BYTES = 2 * PAGE_BYTES;

    /** More than Chronicle writes through its mappings when it makes a queue. */
    private static final long CREATION_BYTES = 1 << 20;

    static {
        // No usage reports, no banner, and no thread that watches the disk.
        System.setProperty("chronicle.analytics.disable", "true");
        System.setProperty("chronicle.announcer.disable", "true");
        System.setProperty("chronicle.disk.monitor.disable", "true");
        // It also remarks on every mapping that takes a millisecond.
        System.getProperties().putIfAbsent("org.slf4j.simpleLogger.log.net.openhft", "error");
    }

    private final LogFile file;
    private final ChronicleQueue queue;
    private final ExcerptAppender appender;
    private final Disk.Editor editor;
    private final ByteBuffer encoded =
            ByteBuffer.allocate(Entry.HEADER_BYTES + Entry.MAX_PIECE_BYTES).order(LITTLE_ENDIAN);
    private final Bytes<byte[]> encodedView = Bytes.wrapForRead(encoded.array());
    private long reservedBytes;

    private QueueWriter(Disk disk, LogFile file, ChronicleQueue queue) {
        this.file = file;
        this.queue = queue;
        appender = queue.createAppender();
        appender.singleThreadedCheckDisabled(true);
        encodedView.singleThreadedCheckDisabled(true);
        // Chronicle makes the file at the first append.
        append(Entry.receipt(file.after()));
        disk.syncDirectory(file.directory());
        editor = disk.edit(file.entries());
    }

    /** Makes the file, in place of any that an earlier attempt left without a commit. */
    static QueueWriter create(Disk disk, LogFile file) {
        file.delete(disk);
        disk.createDirectories(file.directory());
        if (disk.freeBytes(file.directory()) < CREATION_BYTES) {
            throw new StoreException(Kind.DISK_FULL, "cannot create " + file.entries() + ": the disk is full");
        }
        ChronicleQueue queue = null;
        try {
            queue = SingleChronicleQueueBuilder.binary(file.directory())
                    .rollCycle(RollCycles.FAST_DAILY)
                    .timeProvider(() -> 0)
                    .blockSize(BLOCK_BYTES)
                    .indexCount(512)
                    .indexSpacing(4096)
                    .checkInterrupts(false)
                    .build();
            return new QueueWriter(disk, file, queue);
        } catch (Exception | InternalError e) {
            if (queue != null) {
                queue.close();
            }
            throw failure(file, e);
        }
    }

    long position() {
        return Objects.requireNonNull(appender.wire()).bytes().writePosition();
    }

    /** Takes the disk space for a payload and a receipt. If this fails, the log is as it was. */
    void reserve(int payloadBytes) {
        long entries = payloadBytes / Entry.MAX_PIECE_BYTES + 2L;
        long needed = position() + payloadBytes + entries * (Entry.HEADER_BYTES + FRAMING_BYTES);
        reservedBytes = Math.max(reservedBytes, position());
        while (reservedBytes < needed) {
            editor.write(reservedBytes, ZEROS.duplicate());
            reservedBytes += ZEROS.capacity();
        }
    }

    void append(Entry entry) {
        entry.encode(encoded);
        // Chronicle maps its next chunk through a channel, which a pending interrupt would close.
        boolean interrupted = Thread.interrupted();
        try {
            appender.writeBytes(encodedView.readPositionRemaining(0, encoded.limit()));
        } catch (Exception | InternalError e) {
            throw failure(file, e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    void sync() {
        editor.sync();
    }

    @Override
    public void close() {
        try (editor) {
            queue.close();
        }
    }

    private static StoreException failure(LogFile file, Throwable cause) {
        return cause instanceof StoreException known
                ? known
                : new StoreException(Kind.IO, "cannot write " + file.entries() + ": " + cause, cause);
    }
}
