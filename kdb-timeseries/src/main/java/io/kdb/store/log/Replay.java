package io.kdb.store.log;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.kdb.store.io.Disk;
import io.kdb.store.io.FormatVersion;
import io.kdb.store.io.StoreException;
import io.kdb.store.io.StoreException.Kind;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.file.Path;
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
    private final Disk disk;
    private final CommitLog.Reader reader;
    private long last;

    /** The last commit that the log itself says was synced. */
    private long proven;

    /** Whether there are entries beyond {@link #last}. */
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
            // A killed process leaves commits that are whole but only in the operating system's memory.
            try (Disk.Editor editor = disk.edit(file.entries())) {
                editor.sync();
            }
        }
        if (torn) {
            dropTail(file);
        }
    }

    /** The lost commits' numbers will be used again, so what survives of them must never be read as a sequel. */
    private void dropTail(LogFile file) {
        LoggerFactory.getLogger(CommitLog.class)
                .warn("Dropped an unfinished write after commit {} from {}", last, file.entries());
        LogFile next = LogFile.after(file.log(), last);
        next.delete(disk);
        disk.createDirectories(next.directory());
    }

    private void scan(LogFile file, long end) {
        if (file.after() > last) {
            throw damaged(file.directory(), "the file before it, with the commits after " + last + ", is missing");
        }
        torn = false;
        partialCommit = 0;
        if (!disk.exists(file.entries())) {
            return;
        }
        try (Arena arena = Arena.ofConfined()) {
            ByteBuffer bytes = disk.map(file.entries(), arena).asByteBuffer().order(LITTLE_ENDIAN);
            int position = 0;
            while (position <= bytes.limit() - Entry.HEADER_BYTES && last < end) {
                position += Entry.startsAt(bytes, position) ? read(file, bytes, position) : Entry.ALIGNMENT;
            }
        }
    }

    /** Returns how many bytes to step over. */
    private int read(LogFile file, ByteBuffer bytes, int position) {
        Entry entry = Entry.decode(bytes, position);
        if (entry == null) {
            torn = true;
            return Entry.ALIGNMENT;
        }
        FormatVersion.refuseNewer(Entry.versionAt(bytes, position), "commit log", file.entries());
        accept(entry);
        return entry.encodedBytes() & -Entry.ALIGNMENT;
    }

    private void accept(Entry entry) {
        proven = Math.max(proven, entry.durable());
        if (entry.commit() <= last) {
            return;
        }
        torn = true;
        if (entry.offset() == 0 && entry.previous() <= last) {
            partialCommit = entry.commit();
            partial = ByteBuffer.allocate(entry.payloadBytes());
        }
        if (entry.commit() == partialCommit && entry.offset() == partial.position()) {
            partial.put(entry.piece());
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
                    file.entries(), "it was synced up to commit " + commit + " but is readable only up to " + last);
        }
    }

    private static StoreException damaged(Path path, String cause) {
        return new StoreException(Kind.DAMAGED, "the commit log " + path + " is damaged: " + cause);
    }
}
