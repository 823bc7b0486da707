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

    /** Ends a log that is not open after a commit. Each file with a later one goes to another directory, or a copy of it. */
    public static void cut(Disk disk, Path directory, long last, Path aside) {
        disk.createDirectories(aside);
        for (LogFile file : LogFile.list(disk, directory).reversed()) {
            LogFile kept = LogFile.after(aside, file.after());
            if (file.after() < last) {
                file.copyTo(disk, kept);
                break;
            }
            disk.rename(file.directory(), kept.directory());
        }
        disk.syncDirectory(aside);
        LogFile.after(directory, last).clear(disk);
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
     * Appends the remaining bytes of a buffer, without consuming them or waiting for the disk. After a failure that has
     * not {@linkplain #isStopped stopped} the log nothing was written, and the same commit may be tried again.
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
            List<ByteBuffer> pieces = Entry.cut(payload);
            out.reserve(payload.remaining(), pieces.size());
            stopOnFailure(() -> writePieces(out, commit, payload.remaining(), pieces));
            appended = commit;
            unsyncedCommits++;
        } finally {
            lock.unlock();
        }
    }

    /**
     * Returns once every appended commit up to the given one is on the disk, but for those that {@link #resume} has given
     * up. An interrupt does not end the wait.
     */
    public void awaitDurable(long commit) {
        lock.lock();
        try {
            while (durable < Math.min(commit, appended)) {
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

    /** Whether a write or a sync has failed. No append is taken until {@link #resume}. */
    public boolean isStopped() {
        return failure != null;
    }

    /** The last commit that is on the disk, once the sync in progress has ended. It stands still while the log is stopped. */
    public long lastDurable() {
        lock.lock();
        try {
            awaitSync();
            return durable;
        } finally {
            lock.unlock();
        }
    }

    /**
     * Has a stopped log go on in a new file, after its {@link #lastDurable} commit. Until this returns a crash may bring
     * the later ones back, and then it never will. The failed file is not synced again.
     */
    public void resume() {
        lock.lock();
        try {
            if (failure != null && !closed) {
                closeFile();
                appended = durable;
                unsyncedCommits = 0;
                nextFile().clear(disk);
                failure = null;
            }
        } finally {
            lock.unlock();
        }
    }

    /** Fails unless the log has room for a small commit, and can sync it. */
    public void probe() {
        lock.lock();
        try {
            awaitSync();
            requireWritable();
            writer().reserve(0, 1);
            syncGroup();
        } finally {
            lock.unlock();
        }
    }

    private void requireWritable() {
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
            obsolete = obsoleteFiles();
        } finally {
            lock.unlock();
        }
        obsolete.forEach(this::delete);
    }

    /** Syncs what is left. A log that has been trimmed to its end leaves no file. */
    @Override
    public void close() {
        lock.lock();
        try {
            if (!closed) {
                closed = true;
                closeFile();
                obsoleteFiles().forEach(this::delete);
            }
        } finally {
            lock.unlock();
        }
    }

    private void writePieces(QueueWriter out, long commit, int payloadBytes, List<ByteBuffer> pieces) {
        int offset = 0;
        for (ByteBuffer piece : pieces) {
            out.append(new Entry(commit, appended, durable, payloadBytes, offset, piece));
            offset += piece.remaining();
        }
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

    private void awaitSync() {
        while (syncing) {
            syncEnded.awaitUninterruptibly();
        }
    }

    private QueueWriter writer() {
        if (writer == null) {
            writer = QueueWriter.create(disk, nextFile());
        }
        return writer;
    }

    private LogFile nextFile() {
        LogFile file = LogFile.after(directory, appended);
        if (files.isEmpty() || !files.getLast().equals(file)) {
            files.add(file);
        }
        return file;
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
        awaitSync();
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
    private List<LogFile> obsoleteFiles() {
        int count = 0;
        while (count + 1 < files.size() && files.get(count + 1).after() <= trimmed) {
            count++;
        }
        boolean isLastObsolete = !files.isEmpty()
                && appended <= trimmed
                && (closed || (writer == null && files.getLast().after() < appended));
        return List.copyOf(isLastObsolete ? files : files.subList(0, count));
    }

    /** A file that will not go stays the oldest, and so keeps the newer ones, whose names void its torn tail. */
    private void delete(LogFile file) {
        file.delete(disk);
        lock.lock();
        try {
            files.remove(file);
        } finally {
            lock.unlock();
        }
    }

    /** After a failed sync the system may have dropped the pages and will call the next sync a success. */
    private void stopOnFailure(Runnable write) {
        try {
            write.run();
        } catch (StoreException e) {
            failure = e;
            throw e;
        }
    }

    private void requireHealthy() {
        if (failure != null) {
            throw new StoreException(failure.kind(), String.valueOf(failure.getMessage()), failure);
        }
    }
}
