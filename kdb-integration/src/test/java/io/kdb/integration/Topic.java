package io.kdb.integration;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;

/** A topic of the broker. */
record Topic(Broker broker, String name) {
    /** Returns once the broker has the records. */
    void send(int partition, String... values) throws Exception {
        try (Producer<String, String> producer = broker.producer(Map.of())) {
            List<Future<?>> receipts = new ArrayList<>();
            for (String value : values) {
                receipts.add(producer.send(new ProducerRecord<>(name, partition, null, value)));
            }
            for (Future<?> receipt : receipts) {
                receipt.get();
            }
        }
    }

    /** Does to partition 0 what retention would. */
    void deleteBefore(long offset) throws Exception {
        broker.admin()
                .deleteRecords(Map.of(new TopicPartition(name, 0), RecordsToDelete.beforeOffset(offset)))
                .all()
                .get();
    }

    void growTo(int partitions) throws Exception {
        broker.admin()
                .createPartitions(Map.of(name, NewPartitions.increaseTo(partitions)))
                .all()
                .get();
        awaitPartitions(partitions);
    }

    void delete() throws Exception {
        broker.admin().deleteTopics(List.of(name)).all().get();
        Await.until(() -> broker.admin().listTopics().names().get(), names -> !names.contains(name));
    }

    void awaitPartitions(int count) throws Exception {
        Await.until(() -> areServed(count), served -> served);
    }

    private boolean areServed(int partitions) throws ExecutionException, InterruptedException {
        Map<TopicPartition, OffsetSpec> ends = IntStream.range(0, partitions)
                .mapToObj(number -> new TopicPartition(name, number))
                .collect(Collectors.toMap(Function.identity(), _ -> OffsetSpec.latest()));
        try {
            broker.admin().listOffsets(ends).all().get();
            return true;
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RetriableException) {
                return false;
            }
            throw e;
        }
    }
}
