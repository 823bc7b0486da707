package io.kdb.store.commit;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.format.SegmentFiles;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.table.RowLayout;
import io.kdb.store.table.SegmentPart;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Rows on their way into a commit. They collect in memory by partition, and when told to spill are written as segments
 * that nobody sees yet, while the caller goes on. One spill is in flight at a time, which bounds the memory.
 *
 * <p>A large input in time order does not wait to be told. Each partition is written as soon as the rows have moved past
 * it, and a later one fills the same arrays, so the load leaves the collector nothing to copy.
 */
public final class RowStage {
    private final RowLayout layout;
    private final SegmentFiles files;
    private final Executor encoders;
    private final long bulkBytes;
    private final Map<Long, BatchBuilder> partitions = new TreeMap<>();
    private final List<CompletableFuture<SegmentPart>> spilled = new ArrayList<>();
    private final AtomicReference<@Nullable BatchBuilder> spare = new AtomicReference<>();
    private int awaited;
    private long currentStart = Long.MIN_VALUE;
    private boolean inTimeOrder = true;
    private long heapBytes;

    /**
     * Starts with no rows.
     *
     * @param bulkBytes the memory above which rows are sure to go to segments
     */
    public RowStage(RowLayout layout, SegmentFiles files, Executor encoders, long bulkBytes) {
        this.layout = layout;
        this.files = files;
        this.encoders = encoders;
        this.bulkBytes = bulkBytes;
    }

    /** Copies rows of the stage's layout. */
    public void add(Batch rows) {
        Partitioning partitioning = layout.schema().partitioning();
        long[] clocks = layout.clocks(rows);
        int from = 0;
        while (from < rows.size()) {
            BatchBuilder partition = moveTo(partitioning.floor(clocks[from]));
            long end = partitioning.next(clocks[from]);
            int to = from + 1;
            while (to < rows.size() && clocks[to] >= currentStart && clocks[to] < end) {
                to++;
            }
            partition.append(rows, from, to);
            from = to;
        }
        heapBytes += RowLayout.heapBytes(rows);
    }

    private BatchBuilder moveTo(long start) {
        inTimeOrder &= start >= currentStart;
        BatchBuilder partition = partitions.get(start);
        if (partition == null) {
            int lastRows = inTimeOrder && partitions.get(currentStart) instanceof BatchBuilder last ? last.size() : 0;
            if (inTimeOrder && heapBytes > bulkBytes) {
                spill(0);
            }
            BatchBuilder used = spare.getAndSet(null);
            partition = used == null ? new BatchBuilder(layout.types(), lastRows + lastRows / 8) : used;
            partitions.put(start, partition);
        }
        currentStart = start;
        return partition;
    }

    /** About how much memory the rows take that have not been spilled. */
    public long heapBytes() {
        return heapBytes;
    }

    /** The mean of that over the partitions that have such rows. */
    public long heapBytesPerPartition() {
        return heapBytes / Math.max(1, partitions.size());
    }

    /**
     * Spills all but the partition that rows last went to, which input in time order has yet to finish. That goes too if
     * it is larger than the given size.
     */
    public void spill(long keepBytes) {
        awaitSpills();
        BatchBuilder current = partitions.get(currentStart);
        long currentBytes = current == null ? 0 : RowLayout.heapBytes(current.build());
        boolean keep = current != null && currentBytes <= keepBytes;
        partitions.forEach((start, builder) -> {
            if (!keep || start != currentStart) {
                spilled.add(CompletableFuture.supplyAsync(() -> write(builder), encoders));
            }
        });
        partitions.keySet().removeIf(start -> !keep || start != currentStart);
        heapBytes = keep ? currentBytes : 0;
    }

    /** All the rows: in memory if they are few enough for the log, and otherwise all in segments. */
    public RowSet finish(boolean fitInLog) {
        if (fitInLog && spilled.isEmpty()) {
            List<Batch> batches = new ArrayList<>();
            partitions.values().forEach(builder -> batches.add(builder.build()));
            return new RowSet(batches, List.of());
        }
        spill(0);
        awaitSpills();
        spare.set(null);
        if (!spilled.isEmpty()) {
            files.syncNames();
        }
        return new RowSet(
                List.of(), spilled.stream().map(CompletableFuture::join).toList());
    }

    public boolean hasSpilled() {
        return !spilled.isEmpty();
    }

    /** Forgets the rows in memory. */
    public void clear() {
        partitions.clear();
    }

    /** Forgets the rows, and deletes the segments that no commit has adopted. */
    public void discard() {
        partitions.clear();
        for (CompletableFuture<SegmentPart> spill : spilled) {
            if (spill.handle((_, failure) -> failure == null).join()) {
                files.discard(spill.join().id());
            }
        }
        spilled.clear();
    }

    private SegmentPart write(BatchBuilder rows) {
        SegmentPart part = files.write(layout, rows.build());
        rows.discardFirst(rows.size());
        spare.set(rows);
        LoggerFactory.getLogger(RowStage.class).debug("Wrote {} rows straight to a segment", part.size());
        return part;
    }

    /** A failed spill fails every later call too, so that a commit never goes on without its rows. */
    private void awaitSpills() {
        try {
            for (; awaited < spilled.size(); awaited++) {
                spilled.get(awaited).join();
            }
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
