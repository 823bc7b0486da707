package io.kdb.server.kafka;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.Uuid;

/** One connection to the brokers. */
interface Cluster extends AutoCloseable {
    /** A topic that is deleted and made again has a new id. */
    record Topic(Uuid id, int partitions) {}

    Consumer<byte[], byte[]> consumer();

    /** Asks a broker for each of the topics, and fails if one is missing. */
    Map<String, Topic> describe(Set<String> topics);

    /** How long to wait for an answer. */
    Duration timeout();

    /** Makes a call that is waiting fail. Any thread may call it. */
    void abort();

    @Override
    void close();
}
