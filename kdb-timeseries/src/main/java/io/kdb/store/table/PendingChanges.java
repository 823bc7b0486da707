package io.kdb.store.table;

import io.kdb.store.column.Batch;
import io.kdb.store.schema.Partitioning;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The changes that a derived table has yet to take in, in the order of their coming and bounded in memory. Immutable to its readers.
 * Successive versions share an array, so only the newest may be appended to.
 */
public final class PendingChanges {
    public static final PendingChanges NONE = new PendingChanges(new Entry[0], 0, 0, 0, null);

    private static final long MAX_BYTES = 32 << 20;

    /** A change, and its number among all that the table has been given; of the last, if several were joined. */
    private record Entry(Change change, long serial) {
        boolean isWithin(Position position) {
            return serial <= position.serial() && change.commit() <= position.commit();
        }
    }

    private record Day(int source, long start) {}

    private final Entry[] entries;
    private final int size;
    private final long bytes;
    private final long serial;
    private final @Nullable Change oldest;

    private PendingChanges(Entry[] entries, int size, long bytes, long serial, @Nullable Change oldest) {
        this.entries = entries;
        this.size = size;
        this.bytes = bytes;
        this.serial = serial;
        this.oldest = oldest;
    }

    public List<Change> list() {
        return new AbstractList<>() {
            @Override
            public Change get(int index) {
                return entries[Objects.checkIndex(index, size)].change;
            }

            @Override
            public int size() {
                return size;
            }
        };
    }

    /** The change with the lowest commit, if there is any. */
    public @Nullable Change oldest() {
        return oldest;
    }

    /** A number that grows whenever changes are taken off the list. */
    public long taken() {
        return serial - size;
    }

    /** How many changes the table has been given since the store was opened. */
    public long serial() {
        return serial;
    }

    /** The changes that came after the table had been given so many, perhaps joined with earlier ones. */
    public List<Change> since(long earlierSerial) {
        return entries().stream()
                .filter(entry -> entry.serial > earlierSerial)
                .map(Entry::change)
                .toList();
    }

    /** These changes and one more, widened to spans if they have grown too large. */
    public PendingChanges plus(Change change, Catalog catalog) {
        Entry[] grown = size < entries.length ? entries : Arrays.copyOf(entries, 2 * size + 1);
        grown[size] = new Entry(change, serial + 1);
        PendingChanges all =
                new PendingChanges(grown, size + 1, bytes + change.heapBytes(), serial + 1, older(oldest, change));
        return all.bytes > MAX_BYTES ? all.widened(catalog) : all;
    }

    /** These changes and some spans, in an array of their own, so that any version may be given them. */
    public PendingChanges plusSpans(List<Change.Span> spans) {
        List<Entry> all = new ArrayList<>(entries());
        spans.forEach(span -> all.add(new Entry(span, serial + spans.size())));
        return of(all, serial + spans.size());
    }

    public PendingChanges cleared() {
        return of(List.of(), serial);
    }

    /** The changes that there were at a position, and that stem from its commit or an earlier one. */
    PendingChanges upTo(Position position) {
        return of(entries().stream().filter(entry -> entry.isWithin(position)).toList(), position.serial());
    }

    /** What is left once the changes up to a position have been taken in. */
    public PendingChanges after(Position position) {
        List<Entry> left = new ArrayList<>();
        for (Entry entry : entries()) {
            if (entry.change instanceof Change.Span span
                    && (entry.serial > position.serial() || span.lastCommit() > position.commit())) {
                left.add(new Entry(span.after(position.held()), entry.serial));
            } else if (!entry.isWithin(position)) {
                left.add(entry);
            }
        }
        return of(left, serial);
    }

    /** Spans that cover all these changes, oldest first: at most one for each source and day. */
    public List<Change.Span> spans(Catalog catalog) {
        return widened(catalog).list().stream().map(Change.Span.class::cast).toList();
    }

    /** The same changes as their {@link #spans}. */
    public PendingChanges widened(Catalog catalog) {
        Map<Day, Entry> days = new LinkedHashMap<>();
        for (Entry entry : entries()) {
            cover(
                    entry.change,
                    catalog,
                    span -> days.merge(
                            new Day(span.source(), Partitioning.DAY.floor(span.from())),
                            new Entry(span, entry.serial),
                            (first, second) -> new Entry(
                                    union((Change.Span) first.change, span), Math.max(first.serial, second.serial))));
        }
        return of(List.copyOf(days.values()), serial);
    }

    private List<Entry> entries() {
        return Arrays.asList(entries).subList(0, size);
    }

    /** Spans do not count toward the bound here, since widening could not get rid of them. */
    private static PendingChanges of(List<Entry> entries, long serial) {
        long bytes = 0;
        Change oldest = null;
        for (Entry entry : entries) {
            bytes += entry.change instanceof Change.Rows rows ? rows.heapBytes() : 0;
            oldest = older(oldest, entry.change);
        }
        return new PendingChanges(entries.toArray(new Entry[0]), entries.size(), bytes, serial, oldest);
    }

    private static Change older(@Nullable Change first, Change second) {
        return first == null || second.commit() < first.commit() ? second : first;
    }

    private static void cover(Change change, Catalog catalog, Consumer<Change.Span> spans) {
        switch (change) {
            case Change.Span span -> spans.accept(span);
            case Change.Rows rows -> {
                RowLayout layout = catalog.require(rows.source()).definition().layout();
                Batch removed = rows.removed();
                cover(rows, rows.appended(), layout.clocks(rows.appended()), spans);
                cover(rows, removed, removed.column(0).longs(removed.size()).values(), spans);
            }
        }
    }

    /** Makes a span of each stretch of rows that lie in one day. */
    private static void cover(Change change, Batch rows, long[] clocks, Consumer<Change.Span> spans) {
        int row = 0;
        while (row < rows.size()) {
            long start = Partitioning.DAY.floor(clocks[row]);
            long end = Partitioning.DAY.next(clocks[row]);
            long from = clocks[row];
            long to = clocks[row];
            for (row++; row < rows.size() && clocks[row] >= start && clocks[row] < end; row++) {
                from = Math.min(from, clocks[row]);
                to = Math.max(to, clocks[row]);
            }
            spans.accept(new Change.Span(
                    change.commit(), change.source(), change.createdNanos(), from, to, change.commit()));
        }
    }

    private static Change.Span union(Change.Span older, Change.Span newer) {
        return new Change.Span(
                Math.min(older.commit(), newer.commit()),
                older.source(),
                Math.min(older.createdNanos(), newer.createdNanos()),
                Math.min(older.from(), newer.from()),
                Math.max(older.to(), newer.to()),
                Math.max(older.lastCommit(), newer.lastCommit()));
    }
}
