package io.kdb.sql.aggregate;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the word that sorting would put at an index, by counting the words into ever narrower buckets. */
final class NthWord {
    private static final int SHORT_RANGE = 32;
    private static final int MOST_BUCKET_BITS = 11;

    private NthWord() {}

    /**
     * It changes the order of the words, and of the counts with them.
     *
     * @param counts how often each word stands there, or {@code null} if once
     */
    static long select(long[] words, long @Nullable [] counts, int size, long index) {
        int left = size;
        long place = index;
        while (counts != null || left > SHORT_RANGE) {
            long least = Long.MAX_VALUE;
            long greatest = Long.MIN_VALUE;
            for (int i = 0; i < left; i++) {
                least = Math.min(least, words[i]);
                greatest = Math.max(greatest, words[i]);
            }
            if (least == greatest) {
                return least;
            }
            int bits = Math.min(MOST_BUCKET_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(left));
            int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(greatest - least) - bits);
            long[] totals = new long[1 << bits];
            for (int i = 0; i < left; i++) {
                totals[(int) ((words[i] - least) >>> shift)] += counts == null ? 1 : counts[i];
            }
            int bucket = 0;
            while (place >= totals[bucket]) {
                place -= totals[bucket++];
            }
            int kept = 0;
            for (int i = 0; i < left; i++) {
                if ((words[i] - least) >>> shift == bucket) {
                    if (counts != null) {
                        swap(counts, i, kept);
                    }
                    swap(words, i, kept++);
                }
            }
            left = kept;
        }
        Arrays.sort(words, 0, left);
        return words[(int) place];
    }

    private static void swap(long[] values, int first, int second) {
        long value = values[first];
        values[first] = values[second];
        values[second] = value;
    }
}
