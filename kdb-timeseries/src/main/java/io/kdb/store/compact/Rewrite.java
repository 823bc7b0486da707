package io.kdb.store.compact;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.format.SegmentFiles;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Part;
import io.kdb.store.table.Partition;
import io.kdb.store.table.RowLayout;
import io.kdb.store.table.SegmentPart;
import io.kdb.store.table.Table;
import io.kdb.store.table.TableDefinition;
import io.kdb.store.table.Tail;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Some segments of a partition, and perhaps its tail, written again as one segment without their deleted rows. The
 * writing holds no lock, so commits go on meanwhile; {@link #applyTo} carries over what they did.
 */
public final class Rewrite {
    private final TableDefinition table;
    private final long start;
    private final List<Part> inputs;

    /** The live rows of the inputs, one after another. */
    private final Batch rows;

    private final @Nullable SegmentPart output;

    /** Writes the new segment, and syncs its bytes but not its name. */
    public Rewrite(TableDefinition table, long start, List<Part> inputs, SegmentFiles files) {
        this.table = table;
        this.start = start;
        // Parts that do not overlap then leave each key's rows in order, and need no sort by time.
        this.inputs =
                inputs.stream().sorted(Comparator.comparingLong(Part::minTime)).toList();
        rows = liveRows(table.layout(), this.inputs);
        output = rows.size() == 0 ? null : files.write(table.layout(), rows);
    }

    /** The new segment, unless no row was left. */
    public @Nullable SegmentPart output() {
        return output;
    }

    /** How many rows it keeps in memory. */
    public int size() {
        return rows.size();
    }

    /** Puts the new segment in place of the inputs, in a catalog that only commits have changed since they were read. */
    public Catalog applyTo(Catalog catalog) {
        Table current = catalog.table(table.id());
        if (current == null) {
            return catalog;
        }
        Partition now = current.contents().at(start);
        List<SegmentPart> segments = new ArrayList<>(now.segments());
        Tail tail = now.tail();
        IntArrayList deletedMeanwhile = new IntArrayList();
        int offset = 0;
        for (Part input : inputs) {
            switch (input) {
                case SegmentPart segment ->
                    findDeleted(input, remove(segments, segment.id()), offset, deletedMeanwhile);
                case Tail _ -> {
                    findDeleted(input, Objects.requireNonNull(tail), offset, deletedMeanwhile);
                    Batch later = tail.liveRowsFrom(input.size());
                    tail = later.size() == 0 ? null : Tail.of(table.layout(), later);
                }
            }
            offset += input.liveRows();
        }
        if (output != null) {
            segments.add(output.without(deletedMeanwhile.toIntArray()));
        }
        return catalog.with(current.withContents(current.contents().with(new Partition(start, segments, tail))));
    }

    private static Batch liveRows(RowLayout layout, List<Part> inputs) {
        if (inputs.size() == 1 && inputs.getFirst() instanceof Tail tail) {
            return tail.liveRowsFrom(0);
        }
        BatchBuilder all = new BatchBuilder(
                layout.types(), inputs.stream().mapToInt(Part::liveRows).sum());
        for (Part input : inputs) {
            switch (input) {
                case SegmentPart segment -> {
                    // Damage that is copied would get a new checksum, and never show again.
                    segment.segment().distrust();
                    layout.read(segment, all::append);
                }
                case Tail tail -> all.append(tail.liveRowsFrom(0));
            }
        }
        return all.build();
    }

    private static SegmentPart remove(List<SegmentPart> segments, long id) {
        int index = 0;
        while (segments.get(index).id() != id) {
            index++;
        }
        return segments.remove(index);
    }

    /** Collects the output's rows that came from an input, at an offset in {@link #rows}, and are deleted in it now. */
    private void findDeleted(Part then, Part now, int offset, IntArrayList outputRows) {
        if (output == null || now.deleted().count() == then.deleted().count()) {
            return;
        }
        RowLayout layout = table.layout();
        int skipped = 0;
        for (int row : now.deleted().toArray()) {
            if (then.deleted().contains(row)) {
                skipped++;
            } else if (row < then.size()) {
                int copy = offset + row - skipped;
                outputRows.addInt(
                        output.find(layout.key(rows, copy), layout.clocks(rows)[copy], layout.arrivals(rows)[copy]));
            }
        }
    }
}
