package io.kdb.sql.lake;

import io.kdb.sql.constraint.Generations;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.store.io.StoreException;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Queue;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one table in the lake, in rounds with a pause between them. A round finds the partitions that may differ, and then
 * takes one in each step, from a snapshot of its own. One thread steps it, and any may ask how far it is.
 */
final class TableExport {
    private static final Logger LOG = LoggerFactory.getLogger(TableExport.class);
    private static final Duration LONGEST_BACK_OFF = Duration.ofMinutes(5);

    private final ExportContext context;
    private final int tableId;
    private final Layout layout;
    private final Queue<Long> due = new ArrayDeque<>();
    private final AtomicLong filesWritten = new AtomicLong();

    /** What each file that follows the table is known to agree with. Null until the folder has been read. */
    private volatile @Nullable Map<FileId, Stamp> exported;

    /** The lake has every change from before this. */
    private volatile Instant completeAt;

    private volatile NotedHorizon noted = NotedHorizon.NONE;
    private volatile @Nullable String lastError;
    private volatile boolean holdsTtl;
    private @Nullable TableFolder folder;
    private Instant roundStart;
    private Instant nextRound;
    private Duration pause;
    private boolean isRoundComplete;
    private @Nullable String obstacle;

    TableExport(ExportContext context, Table table) {
        this.context = context;
        tableId = table.id();
        layout = Layout.of(table, context.options());
        pause = context.options().interval();
        roundStart = context.now();
        nextRound = roundStart;
        completeAt = roundStart;
    }

    /** A renamed table has another folder. */
    boolean isOf(Table table) {
        return table.id() == tableId && table.schema().name().equals(layout.table());
    }

    /** Starts a round or takes one partition, and returns false if it is not the time for either. It throws nothing. */
    boolean step() {
        boolean isInRound = !due.isEmpty();
        try {
            if (!isInRound && context.now().isBefore(nextRound)) {
                return false;
            }
            if (isInRound) {
                export(due.remove());
            } else {
                startRound();
            }
            if (due.isEmpty()) {
                endRound();
            }
        } catch (RuntimeException | Error e) {
            // No file can be published while the database takes no commit, and a TTL may be what ends that.
            holdsTtl = !isInRound || context.store().outage() == null;
            fail(e);
        }
        return true;
    }

    /** The starts up to a time at which the lake may differ from a version of the table. */
    NavigableSet<Long> differences(Table table, long last) {
        Map<FileId, Stamp> stamps = Objects.requireNonNullElse(exported, Map.of());
        Generations generations = Generations.of(table.schema());
        NavigableSet<Long> starts = new TreeSet<>();
        stamps.keySet().stream()
                .filter(file -> file.start() <= last && file.isCurrent(generations))
                .forEach(file -> starts.add(file.start()));
        for (long start : layout.starts(table, last)) {
            Stamp known = stamps.getOrDefault(FileId.current(start, generations), Stamp.UNKNOWN);
            if (known.matches(Stamp.of(layout.only(table, start)))) {
                starts.remove(start);
            } else {
                starts.add(start);
            }
        }
        return starts;
    }

    /**
     * The time from which even exported partitions must stay, since their notes do not say yet that they expire. All must
     * if the last round broke off, since the lake may be gone.
     */
    long heldFrom(Table table) {
        return holdsTtl ? Long.MIN_VALUE : noted.timeFor(table);
    }

    LakeStatus status(Table table) {
        int pending = differences(table, Long.MAX_VALUE).size();
        Duration lag = pending == 0 ? Duration.ZERO : Duration.between(completeAt, context.now());
        return new LakeStatus(layout.table(), pending, lag, filesWritten.get(), lastError);
    }

    private void startRound() {
        roundStart = context.now();
        isRoundComplete = true;
        obstacle = null;
        try (Snapshot snapshot = context.views().atOneCommit(List.of(tableId))) {
            if (!(snapshot.table(tableId) instanceof Table table) || !isOf(table)) {
                return;
            }
            layout.requireNoClash(table.schema());
            TableFolder files = folder != null && folder.isStillOpen() ? folder : open(table);
            Generations generations = Generations.of(table.schema());
            Map<FileId, Stamp> stamps = Objects.requireNonNull(exported);
            stamps.keySet().removeIf(file -> !file.isCurrent(generations));
            noteExpiries(table, files);
            stamps.replaceAll((file, stamp) -> files.filesOf(file.start()).isEmpty() ? Stamp.UNKNOWN : stamp);
            Columns columns = columnsOf(table, files);
            files.mirrors(generations).stream()
                    .filter(file -> !file.columns().equals(columns) || !files.isIntact(file))
                    .forEach(file -> stamps.put(file.id(), Stamp.UNKNOWN));
            due.addAll(differences(table, Long.MAX_VALUE));
        }
    }

    /** If the lake and the database are both full they may share a disk, and only a drop can make room for the notes. */
    private void noteExpiries(Table table, TableFolder files) {
        NotedHorizon next = noted.advanced(table, context.gate().due(table));
        try {
            files.noteExpiries(Generations.of(table.schema()), next.time());
        } catch (StoreException e) {
            if (e.kind() != StoreException.Kind.DISK_FULL || context.store().outage() == null) {
                throw e;
            }
        }
        noted = next;
    }

    private TableFolder open(Table table) {
        exported = null;
        TableFolder opened = new TableFolder(context.disk(), context.claim(), layout, table);
        Map<FileId, Stamp> stamps = new ConcurrentHashMap<>();
        opened.mirrors(Generations.of(table.schema()))
                .forEach(file ->
                        stamps.put(file.id(), opened.isIntact(file) ? Stamp.stored(file.stamp()) : Stamp.UNKNOWN));
        exported = stamps;
        folder = opened;
        return opened;
    }

    private void export(long start) {
        Map<FileId, Stamp> stamps = Objects.requireNonNull(exported);
        TableFolder files = Objects.requireNonNull(folder);
        if (!(context.store().head().table(tableId) instanceof Table head)) {
            return;
        }
        // Before the snapshot, or a TTL might drop a later state that looks like the file, and leave this one in the
        // lake.
        FileId id = FileId.current(start, Generations.of(head.schema()));
        stamps.put(id, Stamp.UNKNOWN);
        try (Snapshot snapshot = context.views().atOneCommit(List.of(tableId));
                QueryContext query = context.newQuery()) {
            if (!(snapshot.table(tableId) instanceof Table table)
                    || !isOf(table)
                    || !id.isCurrent(Generations.of(table.schema()))
                    || !MaterializedViews.isExact(snapshot, table, start, plan -> context.run(plan, query))) {
                isRoundComplete = false;
                return;
            }
            layout.requireNoClash(table.schema());
            Table only = layout.only(table, start);
            Stamp stamp = Stamp.of(only);
            PartitionRows rows = new PartitionRows(only, columnsOf(table, files), context, query);
            switch (new PartitionExport(files, layout, id, rows).run(stamp, start < noted.time())) {
                case PartitionExport.Settled(boolean wroteFile) -> {
                    stamps.compute(id, (_, _) -> only.rowCount() == 0 ? null : stamp);
                    filesWritten.addAndGet(wroteFile ? 1 : 0);
                }
                case PartitionExport.Obstructed(String reason) -> {
                    isRoundComplete = false;
                    obstacle = Objects.requireNonNullElse(obstacle, reason);
                }
            }
        }
    }

    private Columns columnsOf(Table table, TableFolder files) {
        return Columns.of(
                table.schema(), context.options().times(), files.stayingColumns(Generations.of(table.schema())));
    }

    private void endRound() {
        completeAt = isRoundComplete ? roundStart : completeAt;
        pause = context.options().interval();
        nextRound = context.now().plus(pause);
        holdsTtl = false;
        report(obstacle);
    }

    private void fail(Throwable failure) {
        due.clear();
        folder = null;
        nextRound = context.now().plus(pause);
        pause = pause.compareTo(LONGEST_BACK_OFF) < 0 ? pause.multipliedBy(2) : pause;
        if (!context.isCancelled()) {
            boolean isExpected = failure instanceof SqlException || failure instanceof StoreException;
            report(isExpected ? failure.getMessage() : failure.toString());
        }
    }

    private void report(@Nullable String error) {
        if (error != null && !error.equals(lastError)) {
            LOG.warn("Cannot export '{}' to the lake, and will try again: {}", layout.table(), error);
        } else if (error == null && lastError != null) {
            LOG.info("The export of '{}' to the lake has resumed", layout.table());
        }
        lastError = error;
    }
}
