package io.kdb.store;

import io.kdb.store.agent.WakeableAgent;
import io.kdb.store.commit.Operation;
import io.kdb.store.commit.Premises;
import io.kdb.store.commit.RowStage;
import io.kdb.store.format.Manifest;
import io.kdb.store.format.SegmentFiles;
import io.kdb.store.io.Disk;
import io.kdb.store.io.StoreException;
import io.kdb.store.log.CommitLog;
import io.kdb.store.metric.Latencies;
import io.kdb.store.schema.TableLimits;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Mark;
import io.kdb.store.table.Marks;
import io.kdb.store.table.RowLayout;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * An open database directory. Readers take a {@link #snapshot}, and writers {@link #begin} a transaction; any number of
 * each may run at once. Every failure is a {@link StoreException}.
 */
public final class Store implements AutoCloseable {
    /** A commit with more rows than this in memory wakes the upkeep. */
    private static final long WAKING_BYTES = 64 << 10;

    /** How often the upkeep looks for work when no commit wakes it. */
    private static final long UPKEEP_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final long ENCODER_IDLE_SECONDS = 10;

    private final Path directory;
    private final StoreOptions options;
    private final Disk.Lock lock;
    private final SegmentFiles files;
    private final CommitLog log;
    private final Versions versions;
    private final Committer committer;
    private final Upkeep upkeep;
    private final Trust trust;
    private final Outage outage;
    private final Admission admission;
    private final @Nullable WakeableAgent agent;
    private final ThreadPoolExecutor encoders;
    private final AtomicInteger nextTableId;
    private final Latencies commitTimes = new Latencies();
    private final AtomicBoolean closed = new AtomicBoolean();
    private final AtomicBoolean logStarted = new AtomicBoolean();
    private final List<WriteListener> writeListeners = new CopyOnWriteArrayList<>();

    /** Hears how many rows of an ordinary table a commit is about to write. The commit may still fail. */
    @FunctionalInterface
    public interface WriteListener {
        void writing(int tableId, long rows);
    }

    private Store(Path directory, StoreOptions options, Disk.Lock lock, Recovery recovered) {
        this.directory = directory;
        this.options = options;
        this.lock = lock;
        files = recovered.files();
        log = recovered.log();
        versions = new Versions(recovered.head());
        trust = new Trust(files, options.clock());
        outage = new Outage(options.clock());
        committer = new Committer(recovered, versions, outage, options.clock());
        upkeep = new Upkeep(directory, options, recovered, committer, versions);
        admission = new Admission(outage, new Reserve(options.disk(), directory), committer, upkeep, log);
        nextTableId = new AtomicInteger(recovered.head().catalog().nextTableId());
        int threads = Runtime.getRuntime().availableProcessors();
        encoders = new ThreadPoolExecutor(
                threads,
                threads,
                ENCODER_IDLE_SECONDS,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                Thread.ofPlatform().name("kdb-encoder-", 0).daemon().factory(),
                (_, _) -> {
                    throw closedError();
                });
        encoders.allowCoreThreadTimeOut(true);
        agent = options.background() ? new WakeableAgent("kdb-upkeep", this::doWork, () -> UPKEEP_NANOS) : null;
        if (agent != null) {
            agent.start();
        }
    }

    /** Opens a directory, recovering it after a crash or creating it if need be. Only one store may have it open. */
    public static Store open(Path directory, StoreOptions options) {
        options.disk().createDirectories(directory);
        Manifest.requireOpenable(options.disk(), directory);
        Disk.Lock lock = options.disk().lock(directory);
        try {
            return new Store(directory, options, lock, Recovery.of(directory, options));
        } catch (RuntimeException | Error e) {
            lock.abandon();
            throw e;
        }
    }

    /** The database as of its last acknowledged commit. It takes no lock, and must be closed. */
    public Snapshot snapshot() {
        return pin().snapshot();
    }

    public Transaction begin() {
        return new Transaction(this, pin());
    }

    /**
     * Begins a transaction that also sees the commits which are waiting for their sync, so that a derived table can be
     * brought up to date meanwhile. What it writes shows no sooner than they do, and closing it waits for them.
     */
    public Transaction beginAtHead() {
        requireOpen();
        return new Transaction(this, committer.pinHead());
    }

    /** The catalog that {@link #beginAtHead} would see. It is for deciding on work: it keeps no file, so read no rows of it. */
    public Catalog head() {
        return committer.head().catalog();
    }

    /**
     * Begins a transaction that writes one derived table as it is now, and reads all else from an earlier catalog, whose
     * snapshot the caller keeps open.
     */
    public Transaction beginAt(Catalog earlier, int derivedTableId) {
        Versions.Pinned now = pin();
        Catalog read = now.snapshot().table(derivedTableId) instanceof Table table
                ? earlier.withLaterRows(table)
                : now.snapshot().catalog();
        return new Transaction(this, new Versions.Pinned(new Snapshot(read, now.snapshot()::close), now.version()));
    }

    /**
     * The mark that a durable commit last set for a key, if it is among the newest {@link Marks#KEPT_PER_SERIES} of its
     * series. No snapshot from before this call has a commit that sets a later one.
     */
    public @Nullable Mark findMark(String series, String key) {
        return committer.findMark(series, key);
    }

    /** Starts the log in the background, which the first commit of a process would otherwise wait most of a second for. */
    public void expectWrites() {
        if (options.background() && logStarted.compareAndSet(false, true)) {
            encoders.execute(log::start);
        }
    }

    /** Calls a listener after each new snapshot becomes visible, on the thread that made it. It must be quick. */
    public void onPublish(Runnable listener) {
        versions.onPublish(listener);
    }

    /** Calls a listener when a commit is in the {@link #head} and about to be synced, on its thread. It must be quick. */
    public void onLogged(Runnable listener) {
        committer.onLogged(listener);
    }

    /** Calls a listener before each commit, on the thread that makes it. It must be quick. */
    public void onWrite(WriteListener listener) {
        writeListeners.add(listener);
    }

    /** Why writes are refused, if a full or failing disk keeps them out. Reads go on, and writes resume by themselves. */
    public @Nullable StoreException outage() {
        return committer.isBroken() || !outage.isOn() ? committer.breakdown() : outage.cause();
    }

    /** A clock that does not jump. It dates the changes, and is the one to measure an age or a pause by. */
    public InstantSource clock() {
        return options.clock();
    }

    public Path directory() {
        return directory;
    }

    public TableLimits tableLimits() {
        return options.tableLimits();
    }

    /** Of each commit that wrote rows of an ordinary table, until it was durable and visible. */
    public Latencies commitTimes() {
        return commitTimes;
    }

    /** Leaves word of where this process serves the directory, for another that finds it in use. */
    public void announce(String url) {
        lock.announce(url);
    }

    /** Starts to keep what each commit does to a table, or returns null if it is gone. The watch must be read, and closed. */
    public @Nullable Watch watch(int tableId) {
        return committer.watch(tableId);
    }

    /** Writes everything committed so far to segments and the manifest, and trims the log. */
    public void checkpoint() {
        admission.write(upkeep::checkpoint);
    }

    /** Does one step of sealing, compaction, checkpointing or file removal, and returns 0 if none was due. */
    public int doWork() {
        trust.lapseIfDue();
        return admission.doWork();
    }

    /** Rewrites each partition into as few segments as memory allows, without deleted rows, and checkpoints. */
    public void compact() {
        admission.write(upkeep::compact);
    }

    /** Checkpoints if anything changed. Open snapshots and transactions fail from here on. */
    @Override
    public void close() {
        if (!closed.compareAndSet(false, true)) {
            return;
        }
        committer.refuse(closedError());
        // A pending interrupt would close the checkpoint's files under it.
        boolean interrupted = Thread.interrupted();
        try (lock;
                files;
                log) {
            if (agent != null) {
                agent.close();
            }
            encoders.close();
            admission.close();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    StoreOptions options() {
        return options;
    }

    int newTableId() {
        return nextTableId.getAndIncrement();
    }

    RowStage newStage(RowLayout layout) {
        return new RowStage(layout, files, options.background() ? encoders : Runnable::run, options.commitBytes());
    }

    /** Ends an outage if a commit has made the room for that. */
    void useRoom() {
        admission.useRoom();
    }

    /** The error for a transaction that could not write its own segments. */
    StoreException refusalFor(StoreException failure) {
        admission.note(failure);
        return outage.refusal();
    }

    long commit(List<Operation> operations, Premises premises, long rowBytes) {
        long startNanos = System.nanoTime();
        boolean writesRows = false;
        for (Operation operation : operations) {
            if (operation instanceof Operation.Write write && !write.table().isDerived()) {
                writesRows = true;
                long rows = Math.max(write.appended().size(), write.deleted().size());
                writeListeners.forEach(
                        listener -> listener.writing(write.table().id(), rows));
            }
        }
        long commit = admission.commit(operations, () -> committer.commit(operations, premises));
        if (agent != null && rowBytes > WAKING_BYTES) {
            agent.wake();
        }
        if (writesRows) {
            commitTimes.recordSince(startNanos);
        }
        return commit;
    }

    private Versions.Pinned pin() {
        requireOpen();
        return versions.pin();
    }

    private void requireOpen() {
        if (closed.get()) {
            throw closedError();
        }
    }

    private StoreException closedError() {
        return new StoreException(StoreException.Kind.CLOSED, "the database in " + directory + " is closed");
    }
}
