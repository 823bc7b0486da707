package io.kdb.store.segment;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * An immutable set of a segment's row numbers. It is a bitmap in pages that its versions share, so that deleting one
 * more row copies one page.
 *
 * <pre>
 * int   pages that have rows
 * for each:  int page number, then 64 longs with a bit for each of its 4096 rows, from the lowest bit
 * </pre>
 */
@SuppressWarnings("ReferenceEquality") // Whether a page is shared is a question of identity.
public final class DeletedRows {
    public static final DeletedRows NONE = new DeletedRows(new long[0][], 0);

    private static final int PAGE_SHIFT = 12;
    private static final int WORD_SHIFT = 6;
    private static final int PAGE_WORDS = 1 << (PAGE_SHIFT - WORD_SHIFT);
    /** Stands for every page without rows, and is never written to. */
    private static final long[] EMPTY_PAGE = new long[PAGE_WORDS];

    private final long[][] pages;
    private final int count;

    private DeletedRows(long[][] pages, int count) {
        this.pages = pages;
        this.count = count;
    }

    /** These rows and some more, which may repeat and be in any order. */
    public DeletedRows with(int... rows) {
        int lastPage = Arrays.stream(rows).max().orElse(-1) >> PAGE_SHIFT;
        long[][] next = new long[Math.max(pages.length, lastPage + 1)][];
        Arrays.setAll(next, this::page);
        int total = count;
        for (int row : rows) {
            int page = row >>> PAGE_SHIFT;
            if (next[page] == page(page)) {
                next[page] = next[page].clone();
            }
            int word = (row >>> WORD_SHIFT) % PAGE_WORDS;
            total += (int) (~next[page][word] >>> row) & 1;
            next[page][word] |= 1L << row;
        }
        return total == count ? this : new DeletedRows(next, total);
    }

    public boolean contains(int row) {
        return (word(row >>> WORD_SHIFT) & (1L << row)) != 0;
    }

    public int count() {
        return count;
    }

    /** The rows, in ascending order. */
    public int[] toArray() {
        int[] rows = new int[count];
        int size = 0;
        for (int word = 0; size < count; word++) {
            for (long bits = word(word); bits != 0; bits &= bits - 1) {
                rows[size++] = (word << WORD_SHIFT) + Long.numberOfTrailingZeros(bits);
            }
        }
        return rows;
    }

    /** How many bytes {@link #write} takes. */
    public int encodedBytes() {
        return Integer.BYTES + usedPages().length * (Integer.BYTES + PAGE_WORDS * Long.BYTES);
    }

    /** Writes the set in the buffer's byte order. The file that holds it supplies the checksum. */
    public void write(ByteBuffer out) {
        int[] used = usedPages();
        out.putInt(used.length);
        for (int page : used) {
            out.putInt(page);
            Arrays.stream(pages[page]).forEach(out::putLong);
        }
    }

    public static DeletedRows read(ByteBuffer in, int segmentRows) {
        List<long[]> pages = new ArrayList<>();
        int count = 0;
        for (int left = in.getInt(); left > 0; left--) {
            int number = Objects.checkIndex(in.getInt(), Math.ceilDiv(segmentRows, 1 << PAGE_SHIFT));
            pages.addAll(Collections.nCopies(number - pages.size(), EMPTY_PAGE));
            long[] page = new long[PAGE_WORDS];
            for (int word = 0; word < PAGE_WORDS; word++) {
                page[word] = in.getLong();
                count += Long.bitCount(page[word]);
            }
            pages.add(page);
        }
        DeletedRows read = count == 0 ? NONE : new DeletedRows(pages.toArray(long[][]::new), count);
        if (segmentRows < pages.size() << PAGE_SHIFT && read.containsAny(segmentRows, pages.size() << PAGE_SHIFT)) {
            throw new IllegalArgumentException("rows are deleted that the segment does not have");
        }
        return read;
    }

    /** Whether any of the rows {@code [from, to)}, which are at least one, is in the set. */
    boolean containsAny(int from, int to) {
        return firstFrom(from, to) < to;
    }

    /**
     * Adds the rows of {@code [from, to)} that are not in the set to a list, each less {@code origin}.
     *
     * @return the list's new length
     */
    int listLive(int from, int to, int origin, int[] list, int length) {
        int next = length;
        for (int row = from; row < to; row++) {
            for (int end = firstFrom(row, to); row < end; row++) {
                list[next++] = row - origin;
            }
        }
        return next;
    }

    /** The first of the rows {@code [from, to)} that is in the set, or else {@code to}. */
    private int firstFrom(int from, int to) {
        long mask = -1L << from;
        for (int word = from >>> WORD_SHIFT; count > 0 && word << WORD_SHIFT < to; word++, mask = -1) {
            long bits = word(word) & mask;
            if (bits != 0) {
                return Math.min(to, (word << WORD_SHIFT) + Long.numberOfTrailingZeros(bits));
            }
        }
        return to;
    }

    private int[] usedPages() {
        return IntStream.range(0, pages.length)
                .filter(page -> pages[page] != EMPTY_PAGE)
                .toArray();
    }

    private long[] page(int page) {
        return page < pages.length ? pages[page] : EMPTY_PAGE;
    }

    private long word(int word) {
        return page(word / PAGE_WORDS)[word % PAGE_WORDS];
    }
}
