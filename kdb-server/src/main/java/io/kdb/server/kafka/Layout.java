package io.kdb.server.kafka;

import io.kdb.store.table.Marks;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/** The topics as the brokers have them now, and those of their partitions that the feed reads, in order. */
record Layout(Map<String, Cluster.Topic> topics, List<TopicPartition> partitions) {
    static Layout of(Cluster cluster, FeedSettings settings) {
        Map<String, Cluster.Topic> topics = cluster.describe(settings.topics());
        List<TopicPartition> partitions = new ArrayList<>();
        for (String name : settings.topics()) {
            int count = Objects.requireNonNull(topics.get(name)).partitions();
            if (count > Marks.KEPT_PER_SERIES) {
                throw new KafkaException("topic '%s' has %d partitions, and offsets can be kept for %d"
                        .formatted(name, count, Marks.KEPT_PER_SERIES));
            }
            List<TopicPartition> chosen = IntStream.range(0, count)
                    .filter(settings.partitions())
                    .mapToObj(number -> new TopicPartition(name, number))
                    .toList();
            if (chosen.isEmpty()) {
                throw new KafkaException("topic '%s' has partitions 0 to %d, and --kafka-partitions names none of them"
                        .formatted(name, count - 1));
            }
            partitions.addAll(chosen);
        }
        return new Layout(topics, partitions);
    }

    Uuid idOf(TopicPartition partition) {
        return Objects.requireNonNull(topics.get(partition.topic())).id();
    }
}
