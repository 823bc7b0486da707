package io.kdb.store.log;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.kdb.store.io.Disk;
import io.kdb.store.io.StoreException;
import io.kdb.store.io.StoreException.Kind;
import java.nio.ByteBuffer;

/**
 * Appends to one new {@link LogFile}, and makes a write-ahead log of a Chronicle queue:
 *
 * <ul>
 *   <li>Its {@code sync()} skips the header, earlier chunks and the directory, so the file is forced from here.
 *   <li>It keeps half an entry after an exception, so an entry is encoded before it is handed over.
 *   <li>Its files are sparse and mapped. Filling a hole makes a sync wait for the file system's journal, and on a full
 *       disk is a fault instead of an exception, so zeros are written ahead of it.
 * </ul>
 *
 * <p>One thread at a time, except that {@link #sync} may run beside an append.
 */
final class QueueWriter implements AutoCloseable {
    private static final int RESERVE_AHEAD_BYTES = 256 << 10;
    private static final int PAGE_BYTES = 4096;
    private static final ByteBuffer ZEROS =
            ByteBuffer.allocate(RESERVE_AHEAD_BYTES).asReadOnlyBuffer();

    /** More than Chronicle adds to each entry: a length and padding. */
    private static final int FRAMING_BYTES = 16;

    /** More than it adds now and then: a block of its index. */
    private static final int INDEX_BYTES = 2 * PAGE_BYTES;

    /** More than Chronicle writes through its mappings when it makes a queue. */
    private static final long CREATION_BYTES = 1 << 20;

    private final ByteBuffer encoded =
            ByteBuffer.allocate(Entry.HEADER_BYTES + Entry.MAX_PIECE_BYTES).order(LITTLE_ENDIAN);
    private final Disk.Queue queue;
    private final Disk.Editor editor;
    private long reservedBytes;

    private QueueWriter(Disk disk, LogFile file) {
        queue = disk.createQueue(file.directory(), encoded.array());
        try {
            append(Entry.receipt(file.after()));
            disk.syncDirectory(file.directory());
            editor = disk.edit(file.entries());
        } catch (RuntimeException e) {
            queue.close();
            throw e;
        }
    }

    /** Makes the file, in place of any that an earlier attempt left without a commit. */
    static QueueWriter create(Disk disk, LogFile file) {
        file.clear(disk);
        if (disk.freeBytes(file.directory()) < CREATION_BYTES) {
            throw new StoreException(Kind.DISK_FULL, "cannot create " + file.entries() + ": the disk is full");
        }
        return new QueueWriter(disk, file);
    }

    long position() {
        return queue.position();
    }

    /** Takes the disk space for a payload in some pieces, and for a receipt. If this fails, the log is as it was. */
    void reserve(int payloadBytes, int pieces) {
        long needed = position()
                + payloadBytes
                + (pieces + 1L) * (Entry.HEADER_BYTES + FRAMING_BYTES)
                + (payloadBytes / Entry.MAX_PIECE_BYTES + 2L) * INDEX_BYTES;
        reservedBytes = Math.max(reservedBytes, position());
        while (reservedBytes < needed) {
            editor.write(reservedBytes, ZEROS.duplicate());
            reservedBytes += ZEROS.capacity();
        }
    }

    void append(Entry entry) {
        entry.encode(encoded);
        queue.append(encoded.limit());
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
}
