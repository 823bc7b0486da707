package io.kdb.sql.view.refresh;

import io.kdb.store.column.Batch;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.agrona.BitUtil;
import org.agrona.collections.Hashing;
import org.agrona.collections.IntArrayList;

/** Finds rows of a flat batch by some of their columns, each row at most once. */
final class RowIndex {
    static final int NONE = -1;

    private final Batch rows;
    private final int[] identity;
    private final int[] heads;
    private final int[] next;

    RowIndex(Batch rows, List<Integer> identity) {
        this.rows = rows;
        this.identity = identity.stream().mapToInt(Integer::intValue).toArray();
        heads = new int[BitUtil.findNextPositivePowerOfTwo(2 * rows.size())];
        next = new int[rows.size()];
        Arrays.fill(heads, NONE);
        for (int row = 0; row < rows.size(); row++) {
            int slot = slot(rows, row);
            next[row] = heads[slot];
            heads[slot] = row;
        }
    }

    /** Takes out a row with the identity of a row of another flat batch, and returns it, or {@link #NONE}. */
    int claim(Batch other, int otherRow) {
        return claim(other, otherRow, _ -> true);
    }

    /** Does the same among the rows that pass a test. */
    int claim(Batch other, int otherRow, IntPredicate suits) {
        int slot = slot(other, otherRow);
        int previous = NONE;
        for (int row = heads[slot]; row != NONE; row = next[row]) {
            if (sameIdentity(row, other, otherRow) && suits.test(row)) {
                if (previous == NONE) {
                    heads[slot] = next[row];
                } else {
                    next[previous] = next[row];
                }
                return row;
            }
            previous = row;
        }
        return NONE;
    }

    /** The rows that nobody has claimed. */
    IntArrayList unclaimed() {
        IntArrayList left = new IntArrayList();
        for (int head : heads) {
            for (int row = head; row != NONE; row = next[row]) {
                left.addInt(row);
            }
        }
        return left;
    }

    /** Whether a row has the values of a row of another flat batch, in all the columns of that one. */
    boolean sameValues(int row, Batch other, int otherRow) {
        for (int column = 0; column < other.columns().length; column++) {
            if (!same(rows.column(column), row, other.column(column), otherRow)) {
                return false;
            }
        }
        return true;
    }

    private boolean sameIdentity(int row, Batch other, int otherRow) {
        for (int column : identity) {
            if (!same(rows.column(column), row, other.column(column), otherRow)) {
                return false;
            }
        }
        return true;
    }

    private int slot(Batch batch, int row) {
        return Hashing.hash(hash(batch, row, identity), heads.length - 1);
    }

    /** A hash of some columns of a row of a flat batch. */
    static long hash(Batch batch, int row, int[] columns) {
        long hash = 0;
        for (int column : columns) {
            hash = 31 * hash + Hashing.hash(hashOf(batch.column(column), row));
        }
        return hash;
    }

    private static long hashOf(Vector column, int row) {
        if (column instanceof LongVector longs) {
            return longs.isNull(row) ? 0 : longs.getLong(row);
        }
        if (column instanceof DoubleVector doubles) {
            return doubles.isNull(row) ? 0 : Double.doubleToLongBits(doubles.getDouble(row));
        }
        return Objects.hashCode(column.get(row));
    }

    private static boolean same(Vector left, int leftRow, Vector right, int rightRow) {
        if (left instanceof LongVector || left instanceof DoubleVector) {
            return left.isNull(leftRow) == right.isNull(rightRow) && hashOf(left, leftRow) == hashOf(right, rightRow);
        }
        return Objects.equals(left.get(leftRow), right.get(rightRow));
    }
}
