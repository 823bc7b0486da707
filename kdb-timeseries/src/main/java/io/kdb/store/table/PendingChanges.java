package io.kdb.store.table;

import io.kdb.store.column.Batch;
import io.kdb.store.schema.Partitioning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The changes that a derived table has yet to take in, oldest first and bounded in memory. Immutable to its readers.
 * Successive versions share an array, so only the newest may be appended to.
 */
public final class PendingChanges {
    public static final PendingChanges NONE = new PendingChanges(new Change[0], 0, 0);

    private static final long MAX_BYTES = 32 << 20;

    private final Change[] changes;
    private final int size;
    private final long bytes;

    private PendingChanges(Change[] changes, int size, long bytes) {
        this.changes = changes;
        this.size = size;
        this.bytes = bytes;
    }

    public static PendingChanges of(List<Change.Span> spans) {
        return new PendingChanges(spans.toArray(new Change[0]), spans.size(), 0);
    }

    public List<Change> list() {
        return Collections.unmodifiableList(Arrays.asList(changes).subList(0, size));
    }

    /** These changes and one more, widened to spans if they have grown too large. */
    public PendingChanges plus(Change change, Catalog catalog) {
        Change[] grown = size < changes.length ? changes : Arrays.copyOf(changes, 2 * size + 1);
        grown[size] = change;
        PendingChanges all = new PendingChanges(grown, size + 1, bytes + change.heapBytes());
        return all.bytes > MAX_BYTES ? of(all.spans(catalog)) : all;
    }

    /** What is left once every commit up to the given one has been taken in. */
    public PendingChanges after(long commit) {
        List<Change> left = new ArrayList<>();
        long leftBytes = 0;
        for (Change change : list()) {
            if (change.commit() > commit) {
                left.add(change);
                leftBytes += change.heapBytes();
            } else if (change instanceof Change.Span span && span.lastCommit() > commit) {
                left.add(new Change.Span(
                        commit + 1, span.source(), span.createdNanos(), span.from(), span.to(), span.lastCommit()));
            }
        }
        return new PendingChanges(left.toArray(new Change[0]), left.size(), leftBytes);
    }

    /** Spans that cover all these changes, oldest first: at most one for each source and day. */
    public List<Change.Span> spans(Catalog catalog) {
        Map<Day, Change.Span> days = new LinkedHashMap<>();
        Consumer<Change.Span> add = span ->
                days.merge(new Day(span.source(), Partitioning.DAY.floor(span.from())), span, PendingChanges::union);
        for (Change change : list()) {
            switch (change) {
                case Change.Span span -> add.accept(span);
                case Change.Rows rows -> {
                    RowLayout layout =
                            catalog.require(rows.source()).definition().layout();
                    cover(rows, rows.appended(), layout.clocks(rows.appended()), add);
                    cover(
                            rows,
                            rows.removed(),
                            rows.removed()
                                    .column(0)
                                    .longs(rows.removed().size())
                                    .values(),
                            add);
                }
            }
        }
        return List.copyOf(days.values());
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
                older.commit(),
                older.source(),
                older.createdNanos(),
                Math.min(older.from(), newer.from()),
                Math.max(older.to(), newer.to()),
                Math.max(older.lastCommit(), newer.lastCommit()));
    }

    private record Day(int source, long start) {}
}
