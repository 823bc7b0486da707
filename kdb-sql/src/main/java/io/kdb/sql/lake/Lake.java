package io.kdb.sql.lake;

import io.kdb.sql.constraint.Ttl;
import io.kdb.sql.constraint.TtlGate;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.exec.Executor;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.store.Store;
import io.kdb.store.io.Disk;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A database's side of a lake: the export, if one is running, and the TTLs that wait for it. Any thread may use it. */
public final class Lake implements AutoCloseable {
    private final Store store;
    private final Disk disk;
    private final Executor executor;
    private final MaterializedViews views;
    private final TtlGate gate;
    private final boolean background;
    private volatile @Nullable Exporter exporter;

    /** @param background whether a thread of its own exports; if not, {@link #doWork} does */
    public Lake(Store store, Disk disk, Executor executor, MaterializedViews views, TtlGate gate, boolean background) {
        this.store = store;
        this.disk = disk;
        this.executor = executor;
        this.views = views;
        this.gate = gate;
        this.background = background;
    }

    /** Holds the TTLs of the chosen tables for good, and begins to export them. It does not touch the lake yet. */
    public synchronized void start(LakeOptions options) {
        if (absolute(options.directory()).equals(absolute(store.directory()))) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "--lake needs another directory than --db");
        }
        close();
        Exporter started = new Exporter(options, store, disk, executor, views, gate);
        gate.follow(started);
        exporter = started;
        if (background) {
            started.start();
        }
    }

    /** Lets the TTLs of all but some names go on without a lake. */
    public void releaseAllBut(List<String> names) {
        gate.hold().keepOnly(names);
    }

    /** Takes one step for each table that is due, on this thread, and returns how many there were. */
    public int doWork() {
        return exporter instanceof Exporter running ? running.doWork() : 0;
    }

    /** Of each table that is chosen, and of each whose TTL waits in vain because it is not. */
    public List<LakeStatus> status() {
        Exporter running = exporter;
        try (Snapshot snapshot = store.snapshot()) {
            List<LakeStatus> all = new ArrayList<>(running == null ? List.of() : running.status(snapshot));
            List<Table> chosen = running == null ? List.of() : running.options().chosen(snapshot);
            snapshot.tables().stream()
                    .filter(table -> Ttl.of(table.schema()) != null
                            && !chosen.contains(table)
                            && gate.hold().holds(table))
                    .map(Lake::waitingInVain)
                    .forEach(all::add);
            return all;
        }
    }

    /** Ends the export, and gives up the file in hand. The TTLs stay held. */
    @Override
    public synchronized void close() {
        gate.follow(null);
        try (Exporter _ = exporter) {
            exporter = null;
        }
    }

    private static Path absolute(Path directory) {
        return directory.toAbsolutePath().normalize();
    }

    private static LakeStatus waitingInVain(Table table) {
        return new LakeStatus(
                table.schema().name(),
                table.partitions(Long.MIN_VALUE, Long.MAX_VALUE).size(),
                Duration.ZERO,
                0,
                "its TTL waits for a lake, but this server does not export it; use --lake and --lake-tables, or"
                        + " --lake-release to let it expire");
    }
}
