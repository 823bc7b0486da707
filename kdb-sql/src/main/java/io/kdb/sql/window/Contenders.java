package io.kdb.sql.window;

import io.kdb.sql.aggregate.Grouping;
import io.kdb.sql.group.Grouper;
import io.kdb.sql.sort.RowOrder;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * Tells which rows may still be among the first n of their partition. For each partition it keeps the keys of the best
 * n rows so far in a heap with the worst on top. A row that comes after that one is out, and so is a whole stored block
 * if its minimum and maximum say that all its rows do. Rows that tie stay in.
 */
public final class Contenders {
    private static final int HEAP_BYTES = 32;

    private final int[] partitionColumns;
    private final RowOrder.Key[] keys;
    private final boolean[] holdsDoubles;
    private final int limit;
    private final Grouper grouper;
    private final VectorBuffer ordered = new VectorBuffer();
    private final VectorBuffer ranks = new VectorBuffer();
    private final VectorBuffer chosen = new VectorBuffer();

    /** For each partition, one rank for each key of each of its best rows. A lower rank comes first. */
    private long[][] heaps = {};

    private int[] sizes = {};

    /** For each partition, the first rank of the top of its heap once that is full. */
    private long[] bars = {};

    private final long[] candidate;
    private long heapBytes;

    /** Takes keys that are all held as longs or doubles. */
    public Contenders(List<DataType> types, int[] partitionColumns, List<RowOrder.Key> keys, int limit) {
        this.partitionColumns = partitionColumns;
        this.keys = keys.toArray(RowOrder.Key[]::new);
        this.limit = limit;
        grouper =
                new Grouper(Arrays.stream(partitionColumns).mapToObj(types::get).toList(), 0);
        holdsDoubles = new boolean[keys.size()];
        for (int i = 0; i < holdsDoubles.length; i++) {
            holdsDoubles[i] = types.get(keys.get(i).column()).form() == DataType.Form.DOUBLE;
        }
        candidate = new long[keys.size()];
    }

    /** Enters new rows, and returns how many of them are in the running. */
    public int enter(Batch batch) {
        Grouping grouping = group(batch);
        if (grouping.runCount() == 1 && isBeaten(batch, grouping.runGroup(0))) {
            return 0;
        }
        int count = screen(batch, grouping);
        int[] rows = rows();
        long[] firstRanks = ranks.longs(0);
        // Stored rows often rise or fall, and starting from the better end changes the heaps least.
        boolean backwards = count > 0 && firstRanks[count - 1] < firstRanks[0];
        for (int i = 0; i < count; i++) {
            int at = backwards ? count - 1 - i : i;
            int group = groupOf(grouping, rows[at]);
            if (firstRanks[at] <= bars[group]) {
                load(batch, rows[at]);
                offer(group);
            }
        }
        return choose(batch, grouping, count);
    }

    /** How many of some rows that were entered earlier are still in the running. */
    public int review(Batch batch) {
        Grouping grouping = group(batch);
        return choose(batch, grouping, screen(batch, grouping));
    }

    /** The rows that the last call counted, in order. */
    public int[] rows() {
        return chosen.codes(0);
    }

    public long bytes() {
        return grouper.bytes() + heapBytes + (long) HEAP_BYTES * heaps.length;
    }

    private Grouping group(Batch batch) {
        Grouping grouping = grouper.group(batch.project(partitionColumns).columns(), batch.size());
        int known = heaps.length;
        if (grouper.size() > known) {
            heaps = Arrays.copyOf(heaps, Math.max(grouper.size(), 2 * known));
            sizes = Arrays.copyOf(sizes, heaps.length);
            bars = Arrays.copyOf(bars, heaps.length);
            Arrays.fill(heaps, known, heaps.length, new long[0]);
            Arrays.fill(bars, known, heaps.length, Long.MAX_VALUE);
        }
        return grouping;
    }

    /** Lists the rows that their first key does not rule out, each with its rank in that key, and counts them. */
    private int screen(Batch batch, Grouping grouping) {
        RowOrder.Key key = keys[0];
        int size = batch.size();
        LongVector values = Values.ordered(batch.column(key.column()).flat(size), size, ordered);
        long inversion = key.descending() ? -1 : 0;
        int[] groups = grouping.runCount() == 1 ? null : grouping.groups();
        long onlyBar = groups == null ? bars[grouping.runGroup(0)] : 0;
        long[] firstRanks = ranks.longs(size);
        int[] rows = chosen.codes(size);
        int count = 0;
        for (int row = 0; row < size; row++) {
            long rank = values.isNull(row) ? rankOfNull(key) : values.values()[row] ^ inversion;
            if (rank <= (groups == null ? onlyBar : bars[groups[row]])) {
                firstRanks[count] = rank;
                rows[count++] = row;
            }
        }
        return count;
    }

    /** Shortens the list to the rows that are not out by now. */
    private int choose(Batch batch, Grouping grouping, int listed) {
        int[] rows = rows();
        long[] firstRanks = ranks.longs(0);
        int count = 0;
        for (int i = 0; i < listed; i++) {
            int group = groupOf(grouping, rows[i]);
            if (firstRanks[i] <= bars[group]) {
                load(batch, rows[i]);
                rows[count] = rows[i];
                count += isOut(group) ? 0 : 1;
            }
        }
        return count;
    }

    private static int groupOf(Grouping grouping, int row) {
        return grouping.runCount() == 1 ? grouping.runGroup(0) : grouping.groups()[row];
    }

    /** Whether even a row with the best value that each column of the block has would be out. */
    private boolean isBeaten(Batch batch, int group) {
        for (int i = 0; i < keys.length; i++) {
            candidate[i] = Long.MIN_VALUE;
            if (batch.column(keys[i].column()) instanceof PackedVector packed) {
                long best = keys[i].descending()
                        ? packed.packing().max()
                        : packed.packing().min();
                long value = holdsDoubles[i] ? Values.orderedBits((double) best / packed.divisor()) : best;
                candidate[i] = keys[i].descending() ? ~value : value;
            }
        }
        return isOut(group);
    }

    private boolean isOut(int group) {
        return sizes[group] == limit && compare(candidate, 0, heaps[group], 0) > 0;
    }

    private void load(Batch batch, int row) {
        for (int i = 0; i < keys.length; i++) {
            Vector column = batch.column(keys[i].column());
            if (column.isNull(row)) {
                candidate[i] = rankOfNull(keys[i]);
            } else {
                long value = holdsDoubles[i] ? Values.orderedBits(column.getDouble(row)) : column.getLong(row);
                candidate[i] = keys[i].descending() ? ~value : value;
            }
        }
    }

    private static long rankOfNull(RowOrder.Key key) {
        return key.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    /** NULL shares its rank with an extreme value, so where two rows both have that rank, nothing is known. */
    private int compare(long[] left, int leftEntry, long[] right, int rightEntry) {
        for (int i = 0; i < keys.length; i++) {
            long rank = left[leftEntry * keys.length + i];
            long other = right[rightEntry * keys.length + i];
            if (rank != other || rank == Long.MIN_VALUE || rank == Long.MAX_VALUE) {
                return Long.compare(rank, other);
            }
        }
        return 0;
    }

    private void offer(int group) {
        int width = keys.length;
        long[] heap = heaps[group];
        int at = 0;
        if (sizes[group] < limit) {
            at = sizes[group]++;
            if (at * width == heap.length) {
                heap = Arrays.copyOf(heap, Math.min(limit, 2 * at + 1) * width);
                heapBytes += (long) Long.BYTES * (heap.length - at * width);
                heaps[group] = heap;
            }
            for (; at > 0 && compare(candidate, 0, heap, (at - 1) / 2) > 0; at = (at - 1) / 2) {
                System.arraycopy(heap, (at - 1) / 2 * width, heap, at * width, width);
            }
        } else if (compare(candidate, 0, heap, 0) < 0) {
            at = sink(heap);
        } else {
            return;
        }
        System.arraycopy(candidate, 0, heap, at * width, width);
        bars[group] = sizes[group] == limit ? heap[0] : Long.MAX_VALUE;
    }

    /** Drops the top of a full heap, and returns the place that is left for the candidate. */
    private int sink(long[] heap) {
        int at = 0;
        for (int child = 1; child < limit; child = 2 * at + 1) {
            int worse = child + 1 < limit && compare(heap, child + 1, heap, child) > 0 ? child + 1 : child;
            if (compare(heap, worse, candidate, 0) <= 0) {
                break;
            }
            System.arraycopy(heap, worse * keys.length, heap, at * keys.length, keys.length);
            at = worse;
        }
        return at;
    }
}
