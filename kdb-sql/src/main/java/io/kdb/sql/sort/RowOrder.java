package io.kdb.sql.sort;

import io.kdb.store.column.Batch;
import io.kdb.store.column.LongVector;
import io.kdb.store.sort.RadixSort;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The stable order of a flat batch by some of its columns. It sorts by the first, and then each range of ties by the
 * next, so a later column costs nothing where the earlier ones already decide.
 */
public final class RowOrder {
    private final Batch rows;
    private final List<Key> keys;
    private final @Nullable LongVector[] ranks;
    private final int[] order;

    /** One column of an order. */
    public record Key(int column, boolean descending, boolean nullsFirst) {}

    private RowOrder(Batch rows, List<Key> keys) {
        this.rows = rows;
        this.keys = keys;
        this.ranks = new LongVector[keys.size()];
        this.order = RadixSort.identity(rows.size());
    }

    /** The numbers of the rows, in order. */
    public static int[] of(Batch rows, List<Key> keys) {
        RowOrder sorter = new RowOrder(rows, keys);
        sorter.sort(0, 0, rows.size());
        return sorter.order;
    }

    private void sort(int level, int from, int to) {
        if (to - from < 2 || level == keys.size()) {
            return;
        }
        LongVector rank = ranksAt(level);
        int start = from;
        int end = to;
        if (rank.nulls() != null) {
            boolean nullsFirst = keys.get(level).nullsFirst();
            int split = partition(rank, nullsFirst, from, to);
            sort(level + 1, nullsFirst ? from : split, nullsFirst ? split : to);
            start = nullsFirst ? split : from;
            end = nullsFirst ? to : split;
        }
        long[] values = rank.values();
        RadixSort.sort(values, order, start, end);
        if (level + 1 < keys.size()) {
            sortTies(level + 1, values, start, end);
        }
    }

    private void sortTies(int nextLevel, long[] values, int from, int to) {
        int tieStart = from;
        for (int i = from + 1; i <= to; i++) {
            if (i == to || values[order[i]] != values[order[tieStart]]) {
                if (i - tieStart > 1) {
                    sort(nextLevel, tieStart, i);
                }
                tieStart = i;
            }
        }
    }

    /** Moves the NULLs to one end, keeping the order on both sides, and returns where the second side starts. */
    private int partition(LongVector rank, boolean nullsFirst, int from, int to) {
        int[] second = new int[to - from];
        int secondCount = 0;
        int split = from;
        for (int i = from; i < to; i++) {
            if (rank.isNull(order[i]) == nullsFirst) {
                order[split++] = order[i];
            } else {
                second[secondCount++] = order[i];
            }
        }
        System.arraycopy(second, 0, order, split, secondCount);
        return split;
    }

    private LongVector ranksAt(int level) {
        LongVector known = ranks[level];
        if (known == null) {
            Key key = keys.get(level);
            known = Ranks.of(rows.column(key.column()).flat(rows.size()), rows.size(), key.descending());
            ranks[level] = known;
        }
        return known;
    }
}
