package io.kdb.store.log;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.kdb.store.io.Disk;
import io.kdb.store.io.FormatVersion;
import io.kdb.store.io.StoreException;
import io.kdb.store.io.StoreException.Kind;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.slf4j.LoggerFactory;

/**
 * Reads the log back by searching its files for intact entries. It needs nothing of Chronicle, so a torn header, index
 * or metadata file loses nothing, and a process that only reads never loads it.
 *
 * <p>A power cut may tear any of the commits that were not yet synced, and spare later ones. So a broken commit is
 * damage only if something later proves that it had been synced. Otherwise it begins a torn tail.
 */
final class Replay {
    /** Chronicle puts its own length before each entry. */
    private static final int FRAMING_WORDS = 1;

    /** Where an entry lies in its file. */
    private record Extent(long commit, int position, int bytes) {}

    private final Disk disk;
    private final CommitLog.Reader reader;
    private long last;

    /** The last commit that the log itself says was synced. */
    private long proven;

    /** The entries of the current file that are beyond {@link #proven}. */
    private final Deque<Extent> unproven = new ArrayDeque<>();

    /** Whether anything was written after {@link #last}. */
    private boolean torn;

    private long partialCommit;
    private ByteBuffer partial = ByteBuffer.allocate(0);

    private Replay(Disk disk, long after, CommitLog.Reader reader) {
        this.disk = disk;
        this.reader = reader;
        this.last = after;
    }

    /** Gives the reader each commit after the given one, and returns the last, which is then durable. */
    static long run(Disk disk, List<LogFile> files, long after, CommitLog.Reader reader) {
        Replay replay = new Replay(disk, after, reader);
        for (int i = 0; i < files.size(); i++) {
            if (i + 1 == files.size()) {
                replay.readLast(files.get(i));
            } else {
                replay.readClosed(files.get(i), files.get(i + 1).after());
            }
        }
        return replay.last;
    }

    /** See {@link CommitLog#read}. */
    static Map<Path, String> inspect(Disk disk, List<LogFile> files, long after, CommitLog.Reader reader) {
        Map<Path, String> damage = new TreeMap<>();
        Replay replay = new Replay(disk, after, reader);
        for (int i = 0; i < files.size(); i++) {
            long end = i + 1 == files.size() ? Long.MAX_VALUE : files.get(i + 1).after();
            try {
                if (end == Long.MAX_VALUE) {
                    replay.readGrowing(files.get(i));
                } else {
                    replay.readClosed(files.get(i), end);
                }
            } catch (StoreException e) {
                if (e.kind() != Kind.DAMAGED && e.kind() != Kind.IO) {
                    throw e;
                }
                damage.put(files.get(i).entries(), String.valueOf(e.getMessage()));
                replay = new Replay(disk, Math.max(after, end), (_, _) -> {});
            }
        }
        return damage;
    }

    /** A writer may finish an entry behind the search and vouch for it ahead of the search, so a gap is searched again. */
    private void readGrowing(LogFile file) {
        scan(file, Long.MAX_VALUE);
        long synced = proven;
        if (last < synced) {
            scan(file, Long.MAX_VALUE);
        }
        requireUpTo(synced, file);
    }

    private void readClosed(LogFile file, long end) {
        if (end > last) {
            scan(file, end);
            requireUpTo(end, file);
        }
    }

    private void readLast(LogFile file) {
        long before = last;
        scan(file, Long.MAX_VALUE);
        requireUpTo(proven, file);
        if (last > before) {
            syncAfresh(file);
        }
        disk.syncDirectory(file.log());
        if (torn) {
            dropTail(file);
        }
    }

    /**
     * A killed process leaves commits that are whole but only in the operating system's memory. After a failed sync that
     * counts them as written, so they are written again.
     */
    private void syncAfresh(LogFile file) {
        try (Arena arena = Arena.ofConfined();
                Disk.Editor editor = disk.edit(file.entries())) {
            ByteBuffer bytes = content(file, arena);
            unlessFull(() ->
                    unproven.forEach(entry -> editor.write(entry.position, bytes.slice(entry.position, entry.bytes))));
            editor.sync();
        }
    }

    /**
     * The lost commits' numbers will be used again, so what survives of them must never be read as a sequel. The next
     * file sees to that, which on a full disk is left to the next append.
     */
    private void dropTail(LogFile file) {
        LoggerFactory.getLogger(CommitLog.class)
                .warn("Dropped an unfinished write after commit {} from {}", last, file.entries());
        unlessFull(() -> LogFile.after(file.log(), last).clear(disk));
    }

    /** A full disk must not keep the database from opening. */
    private static void unlessFull(Runnable write) {
        try {
            write.run();
        } catch (StoreException e) {
            if (e.kind() != Kind.DISK_FULL) {
                throw e;
            }
        }
    }

    private void scan(LogFile file, long end) {
        if (file.after() > last) {
            throw damaged(file.directory(), "the file before it, with the commits after " + last + ", is missing");
        }
        torn = false;
        partialCommit = 0;
        unproven.clear();
        if (!disk.exists(file.entries())) {
            // Chronicle's metadata is all that there is.
            torn = !disk.list(file.directory()).isEmpty();
            return;
        }
        try (Arena arena = Arena.ofConfined()) {
            search(file, content(file, arena).order(LITTLE_ENDIAN), end);
        }
    }

    /** The file is sparse. On a file system in memory, a hole takes room when it is read through a mapping, or faults. */
    private ByteBuffer content(LogFile file, Arena arena) {
        if (disk.freeBytes(file.directory()) < disk.size(file.entries())) {
            return ByteBuffer.wrap(disk.read(file.entries()));
        }
        MemorySegment mapped = disk.map(file.entries(), arena);
        try {
            if (mapped.isMapped()) {
                // A page that cannot be read is an error here, and would end the process in a checksum.
                mapped.load();
            }
            return mapped.asByteBuffer();
        } catch (InternalError _) {
            throw damaged(file.entries(), "the disk cannot read it");
        }
    }

    /** A file ends in zeros, so whatever else follows its first entry and is no entry is what remains of a write. */
    private void search(LogFile file, ByteBuffer bytes, long end) {
        boolean isPastHeader = false;
        int strayWords = 0;
        int position = 0;
        while (position <= bytes.limit() - Entry.ALIGNMENT && last < end) {
            if (Entry.startsAt(bytes, position) && Entry.decode(bytes, position) instanceof Entry entry) {
                FormatVersion.refuseNewer(Entry.versionAt(bytes, position), "commit log", file.entries());
                torn |= isPastHeader && strayWords > FRAMING_WORDS;
                accept(entry, bytes.limit());
                noteUnproven(new Extent(entry.commit(), position, entry.encodedBytes()));
                isPastHeader = true;
                strayWords = 0;
                position += (entry.encodedBytes() + Entry.ALIGNMENT - 1) & -Entry.ALIGNMENT;
            } else {
                strayWords += bytes.getInt(position) == 0 ? 0 : 1;
                position += Entry.ALIGNMENT;
            }
        }
        torn |= strayWords > 0;
    }

    private void noteUnproven(Extent entry) {
        unproven.addLast(entry);
        while (!unproven.isEmpty() && unproven.getFirst().commit <= proven) {
            unproven.removeFirst();
        }
    }

    private void accept(Entry entry, int fileBytes) {
        proven = Math.max(proven, entry.durable());
        if (entry.commit() <= last) {
            return;
        }
        torn = true;
        if (entry.offset() == 0
                && entry.previous() <= last
                && entry.payloadBytes() >= 0
                && entry.payloadBytes() <= fileBytes) {
            partialCommit = entry.commit();
            partial = ByteBuffer.allocate(entry.payloadBytes());
        }
        if (entry.commit() == partialCommit
                && entry.offset() == partial.position()
                && entry.piece().remaining() <= partial.remaining()) {
            partial.put(entry.piece().duplicate());
            if (!partial.hasRemaining()) {
                reader.accept(partialCommit, partial.flip());
                last = partialCommit;
                torn = false;
            }
        }
    }

    private void requireUpTo(long commit, LogFile file) {
        if (last < commit) {
            throw damaged(
                    file.entries(),
                    "commit " + commit + " was synced, but it can be read only up to commit " + last
                            + (torn ? "" : ", and has no trace of the next; a part or a file may be missing"));
        }
    }

    private static StoreException damaged(Path path, String cause) {
        return new StoreException(Kind.DAMAGED, "the commit log " + path + " is damaged: " + cause);
    }
}
