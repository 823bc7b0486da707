package io.kdb.store.commit;

import io.kdb.store.column.Batch;
import io.kdb.store.table.RowLayout;
import io.kdb.store.table.SegmentPart;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Rows of a commit, each batch and each segment within one partition. The log holds the batches and names the segments. */
public record RowSet(List<Batch> batches, List<SegmentPart> staged) {
    public static final RowSet EMPTY = new RowSet(List.of(), List.of());

    public boolean isEmpty() {
        return batches.isEmpty() && staged.isEmpty();
    }

    public long size() {
        return batches.stream().mapToLong(Batch::size).sum()
                + staged.stream()
                        .mapToLong(part -> part.segment().info().rows())
                        .sum();
    }

    /** These rows as batches alone, or this set if its staged rows would take more than so many bytes of the heap. */
    RowSet unstaged(RowLayout layout, long maxBytes) {
        if (staged.isEmpty() || size() * Long.BYTES * layout.types().size() > maxBytes) {
            return this;
        }
        List<Batch> all = new ArrayList<>(batches);
        AtomicLong bytes = new AtomicLong();
        for (SegmentPart part : staged) {
            layout.read(part, rows -> {
                if (bytes.addAndGet(RowLayout.heapBytes(rows)) <= maxBytes) {
                    all.add(rows.copy());
                }
            });
            if (bytes.get() > maxBytes) {
                return this;
            }
        }
        return new RowSet(all, List.of());
    }

    /** Hands over all the rows, a batch at a time. */
    void forEach(RowLayout layout, Consumer<Batch> consumer) {
        batches.forEach(consumer);
        staged.forEach(part -> layout.read(part, consumer));
    }
}
