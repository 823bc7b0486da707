package io.kdb.sql.lake;

import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.segment.SegmentInfo;
import io.kdb.store.table.Partition;
import io.kdb.store.table.SegmentPart;
import io.kdb.store.table.Table;
import io.kdb.store.table.Tail;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How some rows are stored, taken without reading them. If two stamps match, the rows are the same. If not, they may be
 * the same after a seal or a compaction, which only their {@link Fingerprint} tells.
 */
final class Stamp {
    /** The lasting form of a stamp that has none. */
    static final long NOT_LASTING = 0;

    /** It matches no partition. */
    static final Stamp UNKNOWN = stored(NOT_LASTING);

    /** Of the key, the columns and the segments. */
    private final long hash;

    /** Each version of a tail is another object. */
    private final List<WeakReference<Tail>> tails;

    private Stamp(long hash, List<WeakReference<Tail>> tails) {
        this.hash = hash;
        this.tails = tails;
    }

    /** Of all the rows that a version of a table has. */
    static Stamp of(Table rows) {
        long hash = Fingerprint.plus(0, rows.schema().keyColumn());
        for (ColumnSchema column : rows.schema().columns()) {
            hash = Fingerprint.plus(Fingerprint.plus(hash, column.id()), Fingerprint.hash(column.name()));
        }
        List<WeakReference<Tail>> tails = new ArrayList<>();
        for (Partition partition : rows.contents().all()) {
            for (SegmentPart segment : partition.segments()) {
                hash = plus(hash, segment);
            }
            if (partition.tail() instanceof Tail tail) {
                tails.add(new WeakReference<>(tail));
            }
        }
        return new Stamp(hash, tails);
    }

    static Stamp stored(long lasting) {
        return new Stamp(lasting, List.of());
    }

    /**
     * The form that spares a later process the reading. A view has none: after a crash it may write the same segment with
     * other texts for the codes.
     */
    long lasting(Table table) {
        return tails.isEmpty() && !table.definition().isDerived() ? hash : NOT_LASTING;
    }

    /** @param now of a version that the caller still holds */
    boolean matches(Stamp now) {
        return hash == now.hash
                && tails.size() == now.tails.size()
                && IntStream.range(0, tails.size())
                        .allMatch(i -> now.tails.get(i).get() instanceof Tail tail
                                && tails.get(i).refersTo(tail));
    }

    /** A segment's deleted rows only grow, and a {@link Claim} keeps out an earlier state, so their count tells them. */
    private static long plus(long before, SegmentPart segment) {
        SegmentInfo info = segment.segment().info();
        long hash = before;
        for (long value : new long[] {segment.id(), info.checksum(), info.bytes(), segment.liveRows()}) {
            hash = Fingerprint.plus(hash, value);
        }
        return hash;
    }
}
