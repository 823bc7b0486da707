package io.kdb.server.kafka;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Brokers through Apache's clients. Only the admin client tells a topic's id. */
final class RemoteCluster implements Cluster {
    private static final Duration FAREWELL = Duration.ofSeconds(1);

    private final Admin admin;
    private final Consumer<byte[], byte[]> consumer;
    private final Duration timeout;

    RemoteCluster(ClientSettings settings) {
        timeout = settings.timeout();
        admin = Admin.create(settings.values());
        try {
            consumer = new KafkaConsumer<>(settings.values());
        } catch (RuntimeException e) {
            admin.close(Duration.ZERO);
            throw e;
        }
    }

    @Override
    public Consumer<byte[], byte[]> consumer() {
        return consumer;
    }

    @Override
    public Map<String, Topic> describe(Set<String> topics) {
        DescribeTopicsOptions options = new DescribeTopicsOptions().timeoutMs((int) timeout.toMillis());
        Map<String, Topic> found = new HashMap<>();
        admin.describeTopics(topics, options)
                .topicNameValues()
                .forEach((name, answer) -> found.put(name, await(name, answer)));
        return found;
    }

    private static Topic await(String name, KafkaFuture<TopicDescription> answer) {
        try {
            TopicDescription topic =
                    answer.toCompletionStage().toCompletableFuture().join();
            return new Topic(topic.topicId(), topic.partitions().size());
        } catch (CompletionException e) {
            if (e.getCause() instanceof UnknownTopicOrPartitionException) {
                throw new KafkaException("topic '" + name + "' does not exist");
            }
            throw e.getCause() instanceof KafkaException known ? known : e;
        }
    }

    @Override
    public Duration timeout() {
        return timeout;
    }

    @Override
    public void abort() {
        consumer.wakeup();
        admin.close(Duration.ZERO);
    }

    @Override
    public void close() {
        try {
            consumer.close(CloseOptions.timeout(FAREWELL));
        } finally {
            admin.close(FAREWELL);
        }
    }
}
