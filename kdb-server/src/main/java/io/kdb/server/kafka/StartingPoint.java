package io.kdb.server.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.CRC32;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/** The stored offsets held against what the brokers have: where each partition is read from, and the gaps before that. */
final class StartingPoint {
    private final Layout layout;
    private final StoredOffsets stored;
    private final Map<TopicPartition, Long> ends;
    private final Map<TopicPartition, OffsetAndMetadata> positions = new HashMap<>();
    private final List<Gap> gaps = new ArrayList<>();
    private final CRC32 state = new CRC32();

    StartingPoint(Cluster cluster, Layout layout, StoredOffsets stored) {
        this.layout = layout;
        this.stored = stored;
        Map<TopicPartition, Long> beginnings =
                cluster.consumer().beginningOffsets(layout.partitions(), cluster.timeout());
        ends = cluster.consumer().endOffsets(layout.partitions(), cluster.timeout());
        for (TopicPartition partition : layout.partitions()) {
            long beginning = Objects.requireNonNull(beginnings.get(partition));
            positions.put(partition, find(partition, beginning, Objects.requireNonNull(ends.get(partition))));
        }
    }

    /** Where reading starts once the gaps are accepted. */
    Map<TopicPartition, OffsetAndMetadata> positions() {
        return positions;
    }

    Map<TopicPartition, Long> ends() {
        return ends;
    }

    List<Gap> gaps() {
        return gaps;
    }

    /**
     * A checksum of the stored offsets. It holds while the feed stands still and is spent once it goes on, so a flag that
     * is left in a script accepts no later gap.
     */
    String code() {
        return "%08x".formatted(state.getValue());
    }

    /** A topic that was never read starts with what the broker has, and a new partition of one that was starts at 0. */
    private OffsetAndMetadata find(TopicPartition partition, long beginning, long end) {
        Uuid read = stored.topicId(partition.topic());
        if (read == null) {
            return new OffsetAndMetadata(beginning);
        }
        OffsetAndMetadata position =
                Objects.requireNonNullElse(stored.position(read, partition.partition()), new OffsetAndMetadata(0));
        long offset = position.offset();
        state.update((read + " " + partition + " " + position + "\n").getBytes(UTF_8));
        Uuid present = layout.idOf(partition);
        if (!read.equals(present)) {
            // The database may have read this one too, before it was led to other brokers.
            long before =
                    stored.position(present, partition.partition()) instanceof OffsetAndMetadata at ? at.offset() : 0;
            return after(new Gap(partition, offset, Math.max(beginning, before), Gap.Kind.REPLACED));
        }
        long cut = Objects.requireNonNullElse(stored.cut(read, partition.partition()), end);
        long kept = cut == StoredOffsets.UNKNOWN_CUT ? end : Math.min(cut, end);
        if (kept < offset) {
            return after(new Gap(partition, offset, kept, Gap.Kind.CUT));
        }
        if (offset < beginning) {
            return after(new Gap(partition, offset, beginning, Gap.Kind.DELETED));
        }
        return cut == StoredOffsets.UNKNOWN_CUT
                ? after(new Gap(partition, offset, offset, Gap.Kind.DIVERGED))
                : position;
    }

    private OffsetAndMetadata after(Gap gap) {
        gaps.add(gap);
        return new OffsetAndMetadata(gap.resumeAt());
    }
}
