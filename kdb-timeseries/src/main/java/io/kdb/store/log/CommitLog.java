package io.kdb.store.log;

import io.kdb.store.io.Disk;
import io.kdb.store.io.StoreException;
import io.kdb.store.io.StoreException.Kind;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A write-ahead log of payloads with increasing commit numbers. After a crash it holds every commit for which {@link
 * #awaitDurable} returned, and perhaps the next few, each whole.
 *
 * <p>It has no thread of its own. The first writer to want a sync does it, for all that has been appended, while the
 * others wait or append behind it. Any thread may call any method; the caller must hold the directory's lock.
 */
public final class CommitLog implements AutoCloseable {
    /** The largest payload. More than this does not belong in a log, which is replayed through memory. */
    public static final int MAX_PAYLOAD_BYTES = 3 << 29;

    /** A file under this part of its full length is kept, or appends would wait for a new one after every checkpoint. */
    private static final int WORTH_DELETING_DIVISOR = 64;

    /** Takes the commits of a replay, in order. It may keep the payload. */
    public interface Reader {
        void accept(long commit, ByteBuffer payload);
    }

    private final Disk disk;
    private final Path directory;
    private final long fileBytes;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition syncEnded = lock.newCondition();

    // Guarded by lock. The writer, where there is one, is that of the last file.
    private final List<LogFile> files;
    private @Nullable QueueWriter writer;
    private volatile @Nullable StoreException failure;
    private long appended;
    private long durable;
    private long trimmed;
    private int unsyncedCommits;
    private boolean syncing;
    private volatile boolean closed;

    private CommitLog(Disk disk, Path directory, long after, Reader reader, long fileBytes) {
        this.disk = disk;
        this.directory = directory;
        this.fileBytes = fileBytes;
        disk.createDirectories(directory);
        appended = Replay.run(disk, LogFile.list(disk, directory), after, reader);
        files = new ArrayList<>(LogFile.list(disk, directory));
        trimmed = after;
        durable = appended;
    }

    /**
     * Opens or creates a log, and replays the commits after the given one. A torn tail is dropped; the loss of a commit
     * that is known to have been synced is an error. Chronicle Queue is not loaded until {@link #start} or the first append.
     */
    public static CommitLog open(Disk disk, Path directory, long after, Reader reader, long fileBytes) {
        return new CommitLog(disk, directory, after, reader, fileBytes);
    }

    /**
     * Reads the commits after the given one as {@link #open} would, but changes nothing and needs no lock. The reader
     * gets those before the first damage.
     *
     * @return what is wrong with each damaged file
     */
    public static Map<Path, String> read(Disk disk, Path directory, long after, Reader reader) {
        return disk.exists(directory) ? Replay.inspect(disk, LogFile.list(disk, directory), after, reader) : Map.of();
    }

    /** The commit before the first that a log has. */
    public static long beginning(Disk disk, Path directory) {
        List<LogFile> files = disk.exists(directory) ? LogFile.list(disk, directory) : List.of();
        return files.isEmpty() ? 0 : files.getFirst().after();
    }

    /** Makes the file for the next append. A failure is left for that append to meet again and report. */
    public void start() {
        lock.lock();
        try {
            if (!closed && failure == null) {
                writer();
            }
        } catch (StoreException e) {
            LoggerFactory.getLogger(CommitLog.class).debug("Cannot start the log", e);
        } finally {
            lock.unlock();
        }
    }

    /**
     * Appends the remaining bytes of a buffer, without consuming them or waiting for the disk. After a failure of kind
     * {@code DISK_FULL} nothing was written, and the same commit may be tried again.
     */
    public void append(long commit, ByteBuffer payload) {
        lock.lock();
        try {
            closeFileIfFull();
            requireWritable();
            if (commit <= appended) {
                throw new IllegalArgumentException("commit " + commit + " does not follow " + appended);
            }
            if (payload.remaining() > MAX_PAYLOAD_BYTES) {
                throw new StoreException(Kind.INVALID, "a commit may log at most " + MAX_PAYLOAD_BYTES + " bytes");
            }
            QueueWriter out = writer();
            out.reserve(payload.remaining());
            stopOnFailure(() -> writePieces(out, commit, payload.slice()));
            appended = commit;
            unsyncedCommits++;
        } finally {
            lock.unlock();
        }
    }

    /** Returns once every appended commit up to the given one is on the disk. An interrupt does not end the wait. */
    public void awaitDurable(long commit) {
        lock.lock();
        try {
            long wanted = Math.min(commit, appended);
            while (durable < wanted) {
                if (syncing) {
                    syncEnded.awaitUninterruptibly();
                } else {
                    syncGroup();
                }
            }
        } finally {
            lock.unlock();
        }
    }

    /** Whether a write or a sync has failed. No append is taken after that. */
    public boolean isStopped() {
        return failure != null;
    }

    /** Fails as an append would, if the log is closed or stopped. */
    public void requireWritable() {
        if (closed) {
            throw new StoreException(Kind.CLOSED, "the commit log " + directory + " is closed");
        }
        requireHealthy();
    }

    /** Lets go of the commits up to the given one, which a checkpoint now holds. Only whole files are deleted. */
    public void trim(long commit) {
        List<LogFile> obsolete;
        lock.lock();
        try {
            trimmed = Math.max(trimmed, commit);
            if (appended <= trimmed && writer != null && writer.position() >= fileBytes / WORTH_DELETING_DIVISOR) {
                closeFile();
            }
            obsolete = removeObsoleteFiles();
        } finally {
            lock.unlock();
        }
        obsolete.forEach(file -> file.delete(disk));
    }

    /** Syncs what is left. A log that has been trimmed to its end leaves no file. */
    @Override
    public void close() {
        lock.lock();
        try {
            if (!closed) {
                closed = true;
                closeFile();
                removeObsoleteFiles().forEach(file -> file.delete(disk));
            }
        } finally {
            lock.unlock();
        }
    }

    private void writePieces(QueueWriter out, long commit, ByteBuffer payload) {
        int offset = 0;
        do {
            int length = Math.min(Entry.MAX_PIECE_BYTES, payload.limit() - offset);
            out.append(new Entry(commit, appended, durable, payload.limit(), offset, payload.slice(offset, length)));
            offset += length;
        } while (offset < payload.limit());
    }

    /** Syncs all that has been appended, giving up the lock meanwhile. */
    private void syncGroup() {
        requireHealthy();
        QueueWriter out = Objects.requireNonNull(writer);
        long target = appended;
        int commits = unsyncedCommits;
        unsyncedCommits = 0;
        stopOnFailure(() -> {
            syncing = true;
            lock.unlock();
            try {
                out.sync();
            } finally {
                lock.lock();
                syncing = false;
                syncEnded.signalAll();
            }
        });
        durable = target;
        if (commits > 1 && failure == null) {
            // These commits do not vouch for one another, so damage to the first would pass for a torn tail.
            stopOnFailure(() -> out.append(Entry.receipt(target)));
        }
    }

    private QueueWriter writer() {
        if (writer == null) {
            LogFile file = LogFile.after(directory, appended);
            if (files.isEmpty() || !files.getLast().equals(file)) {
                files.add(file);
            }
            writer = QueueWriter.create(disk, file);
        }
        return writer;
    }

    /** Under a steady feed no checkpoint covers all of the last file, so one that has any trimmed commit ends early. */
    private void closeFileIfFull() {
        if (writer != null
                && writer.position() >= fileBytes / (files.getLast().after() < trimmed ? WORTH_DELETING_DIVISOR : 1)) {
            closeFile();
        }
    }

    /** The next file's name will say that this one is durable, so it must be. */
    private void closeFile() {
        while (syncing) {
            syncEnded.awaitUninterruptibly();
        }
        QueueWriter out = writer;
        writer = null;
        if (out != null) {
            try (out) {
                if (failure == null && durable < appended) {
                    stopOnFailure(out::sync);
                    durable = appended;
                    unsyncedCommits = 0;
                }
            }
        }
    }

    /** The last file stays if the next append may use it or its name. */
    private List<LogFile> removeObsoleteFiles() {
        List<LogFile> obsolete = new ArrayList<>();
        while (files.size() > 1 && files.get(1).after() <= trimmed) {
            obsolete.add(files.removeFirst());
        }
        if (!files.isEmpty()
                && appended <= trimmed
                && (closed || (writer == null && files.getFirst().after() < appended))) {
            obsolete.add(files.removeFirst());
        }
        return obsolete;
    }

    /** After a failed sync the system may have dropped the pages and will call the next sync a success. */
    private void stopOnFailure(Runnable write) {
        try {
            write.run();
        } catch (StoreException e) {
            failure = e;
            throw stopped(e);
        }
    }

    private void requireHealthy() {
        if (failure != null) {
            throw stopped(failure);
        }
    }

    private static StoreException stopped(StoreException cause) {
        return new StoreException(
                Kind.IO, cause.getMessage() + "; writes are stopped until the database is opened again", cause);
    }
}
