package io.kdb.store.table;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** A table's partitions in time order, with their totals. Immutable; a change copies only the array of references. */
public final class Partitions {
    public static final Partitions NONE = new Partitions(new Partition[0], 0, 0, 0, new QuietKeys());

    private final Partition[] sorted;
    private final long rows;
    private final long diskBytes;
    private final long tailBytes;
    private final QuietKeys quietKeys;

    private Partitions(Partition[] sorted, long rows, long diskBytes, long tailBytes, QuietKeys quietKeys) {
        this.sorted = sorted;
        this.rows = rows;
        this.diskBytes = diskBytes;
        this.tailBytes = tailBytes;
        this.quietKeys = quietKeys;
    }

    /** Takes partitions that are in order and not empty. */
    public static Partitions of(List<Partition> partitions) {
        long rows = 0;
        long diskBytes = 0;
        long tailBytes = 0;
        for (Partition partition : partitions) {
            PartitionInfo info = partition.info();
            rows += info.rows();
            diskBytes += info.diskBytes();
            tailBytes += partition.tailBytes();
        }
        return new Partitions(partitions.toArray(new Partition[0]), rows, diskBytes, tailBytes, new QuietKeys());
    }

    public List<Partition> all() {
        return Collections.unmodifiableList(Arrays.asList(sorted));
    }

    /** The partitions that start in {@code [firstStart, lastStart]}. */
    List<Partition> between(long firstStart, long lastStart) {
        int from = countBefore(firstStart);
        int to = lastStart == Long.MAX_VALUE ? sorted.length : countBefore(lastStart + 1);
        return all().subList(from, Math.max(from, to));
    }

    /** The partition with a start, which is empty if the table has none there. */
    public Partition at(long start) {
        int index = countBefore(start);
        boolean exists = index < sorted.length && sorted[index].start() == start;
        return exists ? sorted[index] : new Partition(start, List.of(), null);
    }

    /** Adds or replaces a partition, or removes it if it is empty. */
    public Partitions with(Partition partition) {
        Partition old = at(partition.start());
        int index = countBefore(partition.start());
        int removed = old.isEmpty() ? 0 : 1;
        int added = partition.isEmpty() ? 0 : 1;
        Partition[] changed = Arrays.copyOf(sorted, sorted.length - removed + added);
        if (added != removed) {
            System.arraycopy(sorted, index + removed, changed, index + added, sorted.length - index - removed);
        }
        if (added == 1) {
            changed[index] = partition;
        }
        boolean onlyNewestChanged = added == removed && index == sorted.length - 1;
        PartitionInfo before = old.info();
        PartitionInfo after = partition.info();
        return new Partitions(
                changed,
                rows - before.rows() + after.rows(),
                diskBytes - before.diskBytes() + after.diskBytes(),
                tailBytes - old.tailBytes() + partition.tailBytes(),
                onlyNewestChanged ? quietKeys : new QuietKeys());
    }

    /** These partitions but for those that start in {@code [firstStart, lastStart]}. */
    public Partitions without(long firstStart, long lastStart) {
        return of(all().stream()
                .filter(partition -> partition.start() < firstStart || partition.start() > lastStart)
                .toList());
    }

    QuietKeys quietKeys() {
        return quietKeys;
    }

    long rows() {
        return rows;
    }

    long diskBytes() {
        return diskBytes;
    }

    public long tailBytes() {
        return tailBytes;
    }

    private int countBefore(long start) {
        int low = 0;
        int high = sorted.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (sorted[middle].start() < start) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
