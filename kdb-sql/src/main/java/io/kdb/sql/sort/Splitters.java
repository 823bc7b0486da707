package io.kdb.sql.sort;

import io.kdb.store.column.Batch;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts an order into piles at some rows. A row's pile is the number of splitters that come strictly before it, so rows that
 * tie share a pile. One thread uses it.
 */
public final class Splitters {
    private final List<RowOrder.Key> keys;
    private final Scale[] scales;

    /** For each key, the places of the splitters on its scale. */
    private final int[][] marks;

    /** For each place of the first key, how many splitters have a lower one. */
    private final int[] splittersBefore;

    // For each row, the splitters from its pile up to its end tie with it in the keys so far.
    private final int[] piles = new int[Batch.MAX_ROWS];
    private final int[] ends = new int[Batch.MAX_ROWS];
    private final int[] undecided = new int[Batch.MAX_ROWS];
    private final VectorBuffer buffer = new VectorBuffer();

    /** @param splitters in order, with one column for each key */
    public Splitters(Batch splitters, List<RowOrder.Key> keys) {
        this.keys = keys;
        int count = splitters.size();
        scales = new Scale[keys.size()];
        marks = new int[keys.size()][];
        for (int level = 0; level < scales.length; level++) {
            scales[level] = new Scale(keys.get(level), splitters.column(level), count);
            marks[level] = Arrays.copyOf(scales[level].placesOf(splitters.column(level), count), count);
        }
        splittersBefore = new int[scales[0].places() + 1];
        Arrays.setAll(splittersBefore, place -> firstAtLeast(marks[0], 0, count, place));
    }

    /** Whether a value of the first key alone puts a row after every splitter. */
    public boolean isPastAll(@Nullable Object value) {
        return splittersBefore[scales[0].placeOf(value)] == marks[0].length;
    }

    /** The pile of each row of a cursor's batch, valid until the next call. */
    public int[] pilesOf(Batch batch) {
        int[] places = scales[0].placesOf(batch.column(keys.getFirst().column()), batch.size());
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            piles[row] = splittersBefore[places[row]];
            ends[row] = splittersBefore[places[row] + 1];
            undecided[count] = row;
            count += (piles[row] - ends[row]) >>> (Integer.SIZE - 1);
        }
        for (int level = 1; level < scales.length && count > 0; level++) {
            count = decide(level, batch.column(keys.get(level).column()).gather(undecided, count, buffer), count);
        }
        return piles;
    }

    /** Takes one more key into account for the undecided rows, and returns how many remain so. */
    private int decide(int level, Vector values, int count) {
        int[] places = scales[level].placesOf(values, count);
        int left = 0;
        for (int i = 0; i < count; i++) {
            int row = undecided[i];
            int pile = firstAtLeast(marks[level], piles[row], ends[row], places[i]);
            piles[row] = pile;
            if (pile < ends[row] && marks[level][pile] == places[i]) {
                ends[row] = firstAtLeast(marks[level], pile, ends[row], places[i] + 1);
                undecided[left++] = row;
            }
        }
        return left;
    }

    private static int firstAtLeast(int[] sorted, int from, int to, int value) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            int isLess = (sorted[middle] - value) >> (Integer.SIZE - 1);
            low += (middle + 1 - low) & isLess;
            high += (middle - high) & ~isLess;
        }
        return low;
    }
}
