package io.kdb.store.compact;

import io.kdb.store.column.DataType;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Part;
import io.kdb.store.table.Partition;
import io.kdb.store.table.SegmentPart;
import io.kdb.store.table.TableDefinition;
import io.kdb.store.table.Tail;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;

/**
 * Chooses what to {@link Rewrite}. Parts merge only with others of about their size, so a partition has a logarithmic
 * number of segments short of the largest size, and a row is written a logarithmic number of times.
 *
 * @param tailRows the size at which a partition's tail is sealed
 * @param maxBytes the most memory that the rows of one rewrite may take
 */
public record CompactionPolicy(int tailRows, long maxBytes) {
    private static final int SEGMENTS_WORTH_MERGING = 4;
    private static final int SIZE_RATIO = 2;
    private static final int OBJECT_BYTES = 48;

    /** Below this share of a full tail, a segment costs less to merge than to keep apart. */
    private static final int TINY_SHARE = 128;

    /** A scan steps over a tail's deleted rows one by one, and a view's open candle leaves one for each tick. */
    private static final int TAIL_DELETED_SHARE = 64;

    private static final int SEGMENT_DELETED_SHARE = 4;
    /**
     * Above this share of the largest size, a segment waits for its partition to settle. Merging it holds so much memory
     * for so long that the collector's pauses would stall a running feed.
     */
    private static final int LARGE_SHARE = 6;

    /** A settled segment is written again only for rows that are at least this share of it. */
    private static final int SETTLING_SHARE = 8;

    /** The parts of a partition that are due, if any. */
    public List<Part> due(TableDefinition table, Partition partition) {
        TableSchema schema = table.schema();
        Tail tail = partition.tail();
        if (tail != null && (tail.size() >= tailRows || tail.deleted().count() > tailRows / TAIL_DELETED_SHARE)) {
            return seal(table, partition);
        }
        for (SegmentPart segment : partition.segments()) {
            if (segment.deleted().count() > segment.size() / SEGMENT_DELETED_SHARE || !table.isClustered(segment)) {
                return List.of(segment);
            }
        }
        List<SegmentPart> bySize = bySize(partition);
        for (int first = 0; first + SEGMENTS_WORTH_MERGING <= bySize.size(); first++) {
            List<Part> peers = grow(schema, bySize.get(first), bySize.subList(first + 1, bySize.size()), true);
            if (peers.size() >= SEGMENTS_WORTH_MERGING) {
                return peers;
            }
        }
        return List.of();
    }

    /** The tail, if there is one, with the segments that are not much larger. */
    public List<Part> seal(TableDefinition table, Partition partition) {
        Tail tail = partition.tail();
        return tail == null ? List.of() : grow(table.schema(), tail, bySize(partition), true);
    }

    /**
     * The parts to merge in a partition that time has moved past, and that will be read far more often than written. Each
     * segment costs a query a block of every key.
     */
    public List<Part> settle(TableDefinition table, Partition partition) {
        List<Part> parts = thorough(table, partition);
        IntSummaryStatistics rows = parts.stream().mapToInt(Part::liveRows).summaryStatistics();
        return parts.size() > 1 && rows.getSum() - rows.getMax() >= rows.getMax() / SETTLING_SHARE ? parts : List.of();
    }

    /** The next step toward no tail, no deleted row, one key and as few segments as memory allows, if any. */
    public List<Part> thorough(TableDefinition table, Partition partition) {
        TableSchema schema = table.schema();
        List<SegmentPart> bySize = bySize(partition);
        Tail tail = partition.tail();
        if (tail != null) {
            return grow(schema, tail, bySize, false);
        }
        if (bySize.size() > 1) {
            List<Part> smallest = grow(schema, bySize.getFirst(), bySize.subList(1, bySize.size()), false);
            if (smallest.size() > 1) {
                return smallest;
            }
        }
        return bySize.stream()
                .filter(segment -> segment.deleted().count() > 0 || !table.isClustered(segment))
                .limit(1)
                .map(Part.class::cast)
                .toList();
    }

    private List<Part> grow(TableSchema schema, Part first, List<SegmentPart> candidates, boolean peersOnly) {
        List<Part> chosen = new ArrayList<>(List.of(first));
        long rows = first.liveRows();
        long bytes = heapBytes(schema, first);
        for (SegmentPart candidate : candidates) {
            long more = heapBytes(schema, candidate);
            bytes += more;
            boolean isPeer =
                    more <= maxBytes / LARGE_SHARE && candidate.liveRows() <= SIZE_RATIO * rows + tailRows / TINY_SHARE;
            if (bytes > maxBytes || (peersOnly && !isPeer)) {
                break;
            }
            chosen.add(candidate);
            rows += candidate.liveRows();
        }
        return chosen;
    }

    private static List<SegmentPart> bySize(Partition partition) {
        return partition.segments().stream()
                .sorted(Comparator.comparingInt(Part::liveRows))
                .toList();
    }

    private static long heapBytes(TableSchema schema, Part part) {
        return switch (part) {
            case Tail tail -> tail.heapBytes();
            case SegmentPart file -> {
                long objects = schema.types().stream()
                        .filter(type -> type.equals(DataType.STRING) || type.form() == DataType.Form.OBJECT)
                        .count();
                long rowBytes = Long.BYTES * (schema.columns().size() + 1L) + OBJECT_BYTES * objects;
                yield rowBytes * file.liveRows()
                        + (objects == 0 ? 0 : file.segment().info().bytes());
            }
        };
    }
}
