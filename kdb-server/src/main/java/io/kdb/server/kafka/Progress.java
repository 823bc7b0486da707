package io.kdb.server.kafka;

import io.kdb.sql.stream.RecordWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the feed's thread tells of itself, for any thread to read. It logs each trouble once. */
final class Progress {
    private static final Logger LOG = LoggerFactory.getLogger(KafkaFeed.class);

    private final Map<TopicPartition, Long> offsets = new HashMap<>();
    private final Map<TopicPartition, Long> ends = new HashMap<>();
    private List<TopicPartition> partitions = List.of();
    private FeedStatus.State state = FeedStatus.State.STARTING;
    private @Nullable String error;
    private long records;
    private long rows;
    private long rejected;

    synchronized FeedStatus status() {
        return new FeedStatus(
                state,
                error,
                records,
                rows,
                rejected,
                partitions.stream().map(this::statusOf).toList());
    }

    synchronized boolean isRunning() {
        return state == FeedStatus.State.RUNNING;
    }

    synchronized boolean isCaughtUp() {
        return partitions.stream().allMatch(partition -> statusOf(partition).lag() == 0);
    }

    synchronized void began(List<TopicPartition> read, StartingPoint start) {
        partitions = read;
        start.positions().forEach((partition, next) -> offsets.put(partition, next.offset()));
        start.gaps().forEach(gap -> offsets.put(gap.partition(), gap.offset()));
        sawEnds(start.ends());
    }

    synchronized void sawEnds(Map<TopicPartition, Long> seen) {
        ends.putAll(seen);
    }

    synchronized void stored(RecordWriter.Outcome outcome, Map<TopicPartition, OffsetAndMetadata> positions) {
        records += outcome.records();
        rows += outcome.rows();
        rejected += outcome.rejected();
        positions.forEach((partition, next) -> offsets.put(partition, next.offset()));
    }

    synchronized void running() {
        if (error != null) {
            LOG.warn("the Kafka feed is running again");
        }
        state = FeedStatus.State.RUNNING;
        error = null;
    }

    synchronized void retrying(String reason, Throwable failure) {
        if (!reason.equals(error)) {
            LOG.warn("the Kafka feed is retrying: {}", reason);
            LOG.debug("its failure", failure);
        }
        state = FeedStatus.State.RETRYING;
        error = reason;
    }

    synchronized void stopped(String reason) {
        LOG.error("the Kafka feed has stopped: {}", reason);
        state = FeedStatus.State.STOPPED;
        error = reason;
    }

    private FeedStatus.Partition statusOf(TopicPartition partition) {
        long offset = Objects.requireNonNull(offsets.get(partition));
        long lag = Math.max(0, Objects.requireNonNull(ends.get(partition)) - offset);
        return new FeedStatus.Partition(partition.topic(), partition.partition(), offset, lag);
    }
}
