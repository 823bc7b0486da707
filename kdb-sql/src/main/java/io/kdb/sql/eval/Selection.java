package io.kdb.sql.eval;

import io.kdb.store.column.ArrayKernels;
import io.kdb.store.column.Batch;
import io.kdb.store.column.Kernels;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.RunVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;

/** Some rows of a batch, as one bit for each. */
public final class Selection {
    private final VectorBuffer buffer = new VectorBuffer();
    private long[] mask = {};
    private int words;
    private int size;
    private int count;

    /** Whether the buffer holds the numbers of just these rows. */
    private boolean listed;

    public void selectAll(int rows) {
        resize(rows);
        Arrays.fill(mask, 0, words, -1);
        mask[words - 1] = -1L >>> -rows;
        count = rows;
    }

    void selectAs(Selection other) {
        resize(other.size);
        System.arraycopy(other.mask, 0, mask, 0, words);
        count = other.count;
    }

    public void clear() {
        Arrays.fill(mask, 0, words, 0);
        count = 0;
    }

    public int count() {
        return count;
    }

    boolean isAll() {
        return count == size;
    }

    boolean isMost() {
        return count > size / 2;
    }

    /** The bits, from the lowest of the first word on. Whoever clears some calls {@link #recount}. */
    public long[] mask() {
        return mask;
    }

    public void recount() {
        int bits = 0;
        for (int word = 0; word < words; word++) {
            bits += Long.bitCount(mask[word]);
        }
        listed &= bits == count;
        count = bits;
    }

    /** The numbers of the rows, in rising order. */
    public int[] rows() {
        int[] rows = buffer.codes(count);
        for (int word = 0, next = 0; !listed && word < words; word++) {
            for (long bits = mask[word]; bits != 0; bits &= bits - 1) {
                rows[next++] = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
            }
        }
        listed = true;
        return rows;
    }

    /** These rows of a batch, of which there is at least one, held in one buffer for each column. */
    public Batch of(Batch batch, VectorBuffer[] into) {
        return isAll() || into.length == 0 ? new Batch(count, batch.columns()) : batch.select(rows(), count, into);
    }

    void remove(Selection other) {
        for (int word = 0; word < words; word++) {
            mask[word] &= ~other.mask[word];
        }
        recount();
    }

    /** Keeps the rows for which a condition is true, given its value for each row of the batch. */
    void keepTrueOfAll(Vector condition) {
        if (condition.isConstant()) {
            keepIf(condition);
            return;
        }
        if (condition instanceof RunVector runs) {
            for (int run = 0, from = 0; run < runs.runs(); from = runs.ends()[run++]) {
                if (runs.values()[run] == 0) {
                    remove(from, runs.ends()[run]);
                }
            }
        } else {
            LongVector flat = condition.longs(size);
            ArrayKernels kernels = Kernels.best().arrays();
            kernels.keepBetween(flat.values(), 0, size, 1, 1, mask);
            if (flat.nulls() instanceof boolean[] nulls) {
                kernels.keepMarked(nulls, 0, size, false, mask);
            }
        }
        recount();
    }

    /** The same, given its value for each selected row. */
    void keepTrueOfSelected(Vector condition) {
        if (condition.isConstant()) {
            keepIf(condition);
            return;
        }
        LongVector flat = condition.longs(count);
        long[] values = flat.values();
        boolean[] nulls = flat.nulls();
        int[] rows = rows();
        for (int i = 0; i < count; i++) {
            long fails = (~values[i] & 1) | (nulls != null && nulls[i] ? 1 : 0);
            mask[rows[i] >>> 6] &= ~(fails << rows[i]);
        }
        recount();
    }

    /** Keeps the rows whose mark is as wanted. */
    public void keepMarked(boolean[] marks, boolean wanted) {
        Kernels.best().arrays().keepMarked(marks, 0, size, wanted, mask);
        recount();
    }

    private void keepIf(Vector constant) {
        if (constant.isNull(0) || constant.getLong(0) == 0) {
            clear();
        }
    }

    private void remove(int from, int to) {
        int last = (to - 1) >>> 6;
        long bits = -1L << from;
        for (int word = from >>> 6; word < last; word++, bits = -1) {
            mask[word] &= ~bits;
        }
        mask[last] &= ~(bits & -1L >>> -to);
    }

    private void resize(int rows) {
        size = rows;
        words = Math.ceilDiv(rows, Long.SIZE);
        mask = buffer.longs(words);
        listed = false;
    }
}
