package io.kdb.server.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.sql.file.cell.TimeForm;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntPredicate;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;

/** The topic {@code ticks} in memory, which each connection reads through a {@link MockConsumer}. */
final class MockKafka {
    static final String TOPIC = "ticks";

    final AtomicInteger connections = new AtomicInteger();
    volatile boolean isDown;
    volatile KafkaException nextPollFailure;

    private final List<Log> logs = new ArrayList<>(List.of(new Log()));
    private Uuid id = Uuid.randomUuid();

    private static final class Log {
        final TreeMap<Long, String> values = new TreeMap<>();
        long beginning;
        long end;
    }

    static FeedSettings settings(IntPredicate partitions, String acceptedGap) {
        return new FeedSettings("mock:1", Set.of(TOPIC), Map.of(), partitions, TimeForm.Unit.S, null, acceptedGap);
    }

    /** Adds the partition if it is new. A record's time is as many seconds as its offset. */
    synchronized void send(int partition, String... values) {
        while (logs.size() <= partition) {
            logs.add(new Log());
        }
        Log log = logs.get(partition);
        for (String value : values) {
            log.values.put(log.end++, value);
        }
    }

    synchronized void deleteBefore(int partition, long offset) {
        logs.get(partition).beginning = offset;
    }

    synchronized void compactAway(int partition, long offset) {
        logs.get(partition).values.remove(offset);
    }

    synchronized void cutBackTo(int partition, long offset) {
        logs.get(partition).values.tailMap(offset).clear();
        logs.get(partition).end = offset;
    }

    synchronized void recreate() {
        id = Uuid.randomUuid();
        logs.replaceAll(_ -> new Log());
    }

    Cluster connect() {
        connections.incrementAndGet();
        return new Connection();
    }

    private final class Connection extends MockConsumer<byte[], byte[]> implements Cluster {
        Connection() {
            super("none");
        }

        @Override
        public Consumer<byte[], byte[]> consumer() {
            return this;
        }

        @Override
        public Map<String, Topic> describe(Set<String> topics) {
            if (isDown) {
                throw new TimeoutException();
            }
            synchronized (MockKafka.this) {
                return Map.of(TOPIC, new Topic(id, logs.size()));
            }
        }

        @Override
        public Map<TopicPartition, Long> beginningOffsets(Collection<TopicPartition> partitions, Duration timeout) {
            synchronized (MockKafka.this) {
                partitions.forEach(each -> updateBeginningOffsets(Map.of(each, logs.get(each.partition()).beginning)));
            }
            return beginningOffsets(partitions);
        }

        @Override
        public Map<TopicPartition, Long> endOffsets(Collection<TopicPartition> partitions, Duration timeout) {
            synchronized (MockKafka.this) {
                partitions.forEach(each -> updateEndOffsets(Map.of(each, logs.get(each.partition()).end)));
            }
            return endOffsets(partitions);
        }

        @Override
        public synchronized ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
            if (nextPollFailure != null) {
                setPollException(nextPollFailure);
                nextPollFailure = null;
            } else {
                synchronized (MockKafka.this) {
                    assignment().forEach(this::fetch);
                }
            }
            ConsumerRecords<byte[], byte[]> records = super.poll(timeout);
            if (records.isEmpty()) {
                LockSupport.parkNanos(Duration.ofMillis(2).toNanos());
            }
            return records;
        }

        private void fetch(TopicPartition partition) {
            Log log = logs.get(partition.partition());
            long position = position(partition);
            if (position < log.beginning || position > log.end) {
                throw new OffsetOutOfRangeException(Map.of(partition, position));
            }
            log.values
                    .tailMap(position)
                    .forEach((offset, value) -> addRecord(new ConsumerRecord<>(
                            TOPIC,
                            partition.partition(),
                            offset,
                            1000 * offset,
                            TimestampType.CREATE_TIME,
                            0,
                            0,
                            null,
                            value == null ? null : value.getBytes(UTF_8),
                            new RecordHeaders(),
                            Optional.of(0))));
        }

        @Override
        public Duration timeout() {
            return Duration.ZERO;
        }

        @Override
        public void abort() {
            wakeup();
        }

        @Override
        public void close() {
            connections.decrementAndGet();
        }
    }
}
