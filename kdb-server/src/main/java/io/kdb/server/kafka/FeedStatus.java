package io.kdb.server.kafka;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a feed is doing. The counts are since the server started, and the records include the rejected ones.
 *
 * @param error why it is retrying or has stopped
 * @param partitions as they were last seen, and none until a broker has answered
 */
public record FeedStatus(
        State state, @Nullable String error, long records, long rows, long rejected, List<Partition> partitions) {
    public enum State {
        STARTING,
        RUNNING,
        RETRYING,
        STOPPED
    }

    /**
     * One partition of a topic.
     *
     * @param offset the next to be stored
     * @param lag how many offsets the broker has from that one on
     */
    public record Partition(String topic, int number, long offset, long lag) {}

    /** That of all partitions together, if they are known. */
    public @Nullable Long lag() {
        return partitions.isEmpty()
                ? null
                : partitions.stream().mapToLong(Partition::lag).sum();
    }
}
