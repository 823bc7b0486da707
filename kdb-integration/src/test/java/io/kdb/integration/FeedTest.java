package io.kdb.integration;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.kdb.api.Database;
import io.kdb.cli.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** What one server does when its broker, its topic or its records go wrong. */
@ExtendWith(SharedBroker.class)
class FeedTest {
    private static final String VALUES = "SELECT v FROM t ORDER BY v";

    @TempDir
    private Path folder;

    @Test
    void aBrokerThatIsDownIsShownAndRetried(Broker broker) throws Exception {
        Topic topic = broker.createTopic("outage", 1);
        topic.send(0, "t v=0i");
        String impatient = config("request.timeout.ms=3000");
        try (Node early = Node.reading(topic, folder.resolve("early"), impatient)) {
            early.awaitOffsets(1);
            broker.stop();
            try (Node late = Node.reading(topic, folder.resolve("late"), impatient)) {
                try {
                    for (Node node : List.of(early, late)) {
                        assertThat(node.awaitState("retrying").get("error").asText())
                                .contains(broker.address() + " do not answer");
                        assertThat(node.get("/metrics")).contains("kdb_kafka_up 0\n", "kdb_kafka_stopped 0\n");
                    }
                    assertThat(early.rows(VALUES)).containsExactly("0");
                } finally {
                    broker.start();
                }
                topic.send(0, "t v=1i");
                for (Node node : List.of(early, late)) {
                    node.awaitOffsets(2);
                    assertThat(node.awaitState("running").get("error").isNull()).isTrue();
                    assertThat(node.rows(VALUES)).containsExactly("0", "1");
                }
            }
        }
    }

    @Test
    void aGapStopsTheFeedUntilItIsAccepted(Broker broker) throws Exception {
        Topic topic = broker.createTopic("gaps", 1);
        topic.send(0, "t v=0i");
        try (Node node = Node.reading(topic, folder)) {
            node.awaitOffsets(1);
            node.process().askToStop();
            assertThat(node.process().awaitExit()).isZero();
            topic.send(0, "t v=1i", "t v=2i", "t v=3i");
            topic.deleteBefore(3);

            node.restart();
            String error = node.awaitState("stopped").get("error").asText();
            assertThat(error).contains("topic 'gaps', partition 0: the broker deleted offsets 1 to 2");
            assertThat(node.get("/metrics"))
                    .contains("kdb_kafka_stopped 1\n", "kdb_kafka_lag{topic=\"gaps\",partition=\"0\"} 3\n");
            assertThat(node.rows(VALUES)).containsExactly("0");

            node.restart(error.substring(error.indexOf("--kafka-accept-gap")).split(" "));
            node.awaitOffsets(4);
            assertThat(node.rows(VALUES)).containsExactly("0", "3");

            topic.delete();
            broker.createTopic("gaps", 1).send(0, "t v=4i", "t v=5i", "t v=6i", "t v=7i", "t v=8i");
            assertThat(node.awaitState("stopped").get("error").asText()).contains("deleted and made again");
            assertThat(node.rows(VALUES)).containsExactly("0", "3");
        }
    }

    @Test
    void aNewServerCatchesUpFromABackupAndWhatTheTopicStillHas(Broker broker) throws Exception {
        Topic topic = broker.createTopic("history", 1);
        try (Node old = Node.reading(topic, folder.resolve("old"));
                Producer<String, String> producer = broker.producer(Map.of("transactional.id", "history"))) {
            producer.initTransactions();
            for (String value : List.of("t v=-1i", "t v=0i")) {
                producer.beginTransaction();
                producer.send(new ProducerRecord<>(topic.name(), value)).get();
                if (value.contains("-")) {
                    producer.abortTransaction();
                } else {
                    producer.commitTransaction();
                }
            }
            // Each transaction ends in a marker, which has an offset of its own.
            old.awaitOffsets(4);
            Database.backup(folder.resolve("old"), folder.resolve("backup"));
            topic.deleteBefore(4);
            topic.growTo(2);
            topic.send(0, "t v=1i");
            topic.send(1, "t v=2i");

            Database.restore(folder.resolve("backup"), folder.resolve("new"));
            try (Node fresh = Node.reading(topic, folder.resolve("new"))) {
                for (Node node : List.of(old, fresh)) {
                    node.awaitOffsets(6);
                    assertThat(node.rows(VALUES)).containsExactly("0", "1", "2");
                }
                String all = "SELECT * FROM t ORDER BY v";
                assertThat(fresh.rows(all)).isEqualTo(old.rows(all));
            }
        }
    }

    @Test
    void jsonOverSaslWaitsForItsTableAndLeavesBadRecordsAside(Broker broker) throws Exception {
        Topic topic = broker.createTopic("objects", 1);
        topic.send(0, "{\"v\":1}", "{\"v\":", "{\"v\":1}", "{\"v\":2}");
        try (Node node = new Node(ServerProcess.on(folder.resolve("db"))
                .flags("--kafka=" + broker.saslAddress(), "--kafka-json=objects=t", login("wrong-secret")))) {
            node.await(feed -> feed.get("error").asText().contains("Authentication failed"));
            assertThat(node.process().log() + node.get("/api/stats")).doesNotContain("wrong-secret");

            login(Broker.PASSWORD);
            node.restart();
            JsonNode waiting = node.await(feed -> feed.get("error").asText().contains("there is no table 't'"));
            assertThat(waiting.get("lag").asInt()).isEqualTo(4);
            node.process().post("/exec", "CREATE TABLE t (v LONG PRIMARY KEY)");

            node.awaitOffsets(4);
            assertThat(node.rows(VALUES)).containsExactly("1", "2");
            assertThat(node.rows("SELECT topic, kafka_offset, content FROM kafka_rejects"))
                    .containsExactly("objects|1|{\"v\":", "objects|2|{\"v\":1}");
            assertThat(node.get("/metrics"))
                    .contains(
                            "kdb_kafka_records_total 4\n", "kdb_kafka_rows_total 2\n", "kdb_kafka_rejected_total 2\n");
        }
    }

    private String login(String password) throws IOException {
        return config(
                "security.protocol=SASL_PLAINTEXT",
                "sasl.mechanism=PLAIN",
                "sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required username=\"%s\" password=\"%s\";"
                        .formatted(Broker.USER, password));
    }

    /** Writes the client's settings, and returns the flag that names them. */
    private String config(String... lines) throws IOException {
        return "--kafka-config=" + Files.write(folder.resolve("client.properties"), List.of(lines));
    }
}
