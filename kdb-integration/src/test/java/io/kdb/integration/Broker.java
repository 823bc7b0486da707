package io.kdb.integration;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * A single Kafka node in a JVM of its own, on free loopback ports. It runs from the tests' class path, or from the one in
 * {@code -Dkdb.brokerClassPath}.
 */
final class Broker implements AutoCloseable {
    static final String USER = "feed";
    static final String PASSWORD = "open-sesame";

    private final Path settings;
    private final Path log;
    private final int port;
    private final int saslPort;
    private final Admin admin;
    private Process process;

    /** Returns at once. The clients wait for it. */
    Broker(Path folder) throws IOException, InterruptedException {
        int controllerPort;
        try (ServerSocket plain = freePort();
                ServerSocket sasl = freePort();
                ServerSocket controller = freePort()) {
            port = plain.getLocalPort();
            saslPort = sasl.getLocalPort();
            controllerPort = controller.getLocalPort();
        }
        log = folder.resolve("broker.log");
        settings = Files.writeString(
                folder.resolve("broker.properties"), serverSettings(folder.resolve("data"), controllerPort));
        Process format =
                java("kafka.tools.StorageTool", "format", "--cluster-id=" + Uuid.randomUuid(), "--config=" + settings);
        if (format.waitFor() != 0) {
            throw new AssertionError("the broker's storage was not formatted: " + Files.readString(log));
        }
        start();
        admin = Admin.create(clientSettings(Map.of("default.api.timeout.ms", (int) Await.HANG_GUARD.toMillis())));
    }

    String address() {
        return "127.0.0.1:" + port;
    }

    /** Where {@link #USER} logs in with SASL/PLAIN. */
    String saslAddress() {
        return "127.0.0.1:" + saslPort;
    }

    Admin admin() {
        return admin;
    }

    /** Returns once every partition has its leader. */
    Topic createTopic(String name, int partitions) throws Exception {
        admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1)))
                .all()
                .get();
        Topic topic = new Topic(this, name);
        topic.awaitPartitions(partitions);
        return topic;
    }

    Producer<String, String> producer(Map<String, Object> more) {
        Map<String, Object> all = clientSettings(more);
        all.put("max.block.ms", Await.HANG_GUARD.toMillis());
        all.put("delivery.timeout.ms", (int) Await.HANG_GUARD.toMillis());
        return new KafkaProducer<>(all, new StringSerializer(), new StringSerializer());
    }

    void start() throws IOException {
        process = java("kafka.Kafka", settings.toString());
    }

    void stop() {
        process.destroy();
        process.onExit().join();
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
        process.destroyForcibly().onExit().join();
    }

    private String serverSettings(Path data, int controllerPort) {
        return """
                process.roles=broker,controller
                node.id=1
                log.dirs=%1$s
                listeners=PLAINTEXT://127.0.0.1:%2$d,SASL_PLAINTEXT://127.0.0.1:%3$d,CONTROLLER://127.0.0.1:%4$d
                controller.listener.names=CONTROLLER
                listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
                controller.quorum.voters=1@127.0.0.1:%4$d
                sasl.enabled.mechanisms=PLAIN
                listener.name.sasl_plaintext.plain.sasl.jaas.config=\
                org.apache.kafka.common.security.plain.PlainLoginModule required user_%5$s="%6$s";
                transaction.state.log.num.partitions=1
                transaction.state.log.replication.factor=1
                transaction.state.log.min.isr=1
                offsets.topic.replication.factor=1
                log.retention.ms=-1
                log.cleaner.dedupe.buffer.size=2097152
                """.formatted(data, port, saslPort, controllerPort, USER, PASSWORD);
    }

    private Map<String, Object> clientSettings(Map<String, Object> more) {
        Map<String, Object> all = new HashMap<>(more);
        all.put("bootstrap.servers", address());
        all.put("enable.metrics.push", false);
        return all;
    }

    private Process java(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx1g",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "--class-path=" + System.getProperty("kdb.brokerClassPath", System.getProperty("java.class.path"))));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
    }

    private static ServerSocket freePort() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }
}
