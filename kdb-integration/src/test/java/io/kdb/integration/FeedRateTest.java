package io.kdb.integration;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.kdb.cli.ServerProcess;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Prints how fast a new server catches up with a full topic, from its first commit of offsets to its last. */
@ExtendWith(SharedBroker.class)
class FeedRateTest {
    private static final int ROWS = Integer.getInteger("kdb.kafkaRows", 20_000);

    @ParameterizedTest
    @CsvSource({"lines, 1", "lines, 100", "json, 1"})
    void catchesUpWithAFullTopic(String format, int rowsPerRecord, Broker broker, @TempDir Path folder)
            throws Exception {
        Topic topic = broker.createTopic(format + rowsPerRecord, 4);
        boolean isJson = format.equals("json");
        fill(topic, isJson, rowsPerRecord);
        try (Node node = new Node(ServerProcess.on(Node.prepare(folder, Trade.TABLE))
                .jvmFlags("-Xmx2g", "-XX:TieredStopAtLevel=4")
                .flags(
                        "--kafka=" + broker.address(),
                        isJson ? "--kafka-json=" + topic.name() + "=trades" : "--kafka-lines=" + topic.name()))) {
            JsonNode first = node.await(feed -> feed.get("lag").isNumber());
            long start = System.nanoTime();
            node.await(feed -> feed.get("rows").asLong() >= ROWS);
            double seconds = (System.nanoTime() - start) / 1e9;

            assertThat(node.rows("SELECT count(*), sum(sequence) FROM trades"))
                    .containsExactly(ROWS + "|" + (ROWS - 1L) * ROWS / 2);
            long timed = ROWS - first.get("rows").asLong();
            System.out.printf(
                    "%s, %d to a record: %,d rows in %.1f s, %,.0f rows/s%n",
                    format, rowsPerRecord, timed, seconds, timed / seconds);
        }
        topic.delete();
    }

    private static void fill(Topic topic, boolean isJson, int rowsPerRecord) {
        try (Producer<String, String> producer =
                topic.broker().producer(Map.of("batch.size", 256 << 10, "linger.ms", 50, "compression.type", "lz4"))) {
            for (int from = 0; from < ROWS; from += rowsPerRecord) {
                String value = IntStream.range(from, Math.min(ROWS, from + rowsPerRecord))
                        .mapToObj(Trade::new)
                        .map(isJson ? Trade::json : Trade::timedLine)
                        .collect(Collectors.joining("\n"));
                var _ = producer.send(new ProducerRecord<>(topic.name(), new Trade(from).symbol(), value));
            }
        }
    }
}
