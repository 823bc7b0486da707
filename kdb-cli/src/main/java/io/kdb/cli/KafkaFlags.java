package io.kdb.cli;

import io.kdb.server.KafkaOptions;
import io.kdb.server.ServerOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The flags that feed a server from Kafka. Each has a form in the environment. */
final class KafkaFlags {
    @Option(
            names = "--kafka",
            paramLabel = "BROKERS",
            defaultValue = "${env:KDB_KAFKA}",
            description = "Read topics from these Kafka brokers: HOST:PORT,... (KDB_KAFKA).")
    @Nullable
    String brokers;

    @Option(
            names = "--kafka-lines",
            paramLabel = "TOPIC",
            split = ",",
            defaultValue = "${env:KDB_KAFKA_LINES}",
            description = "Topics whose records are line protocol (KDB_KAFKA_LINES).")
    @Nullable
    List<String> lineTopics;

    @Option(
            names = "--kafka-json",
            paramLabel = "TOPIC[=TABLE]",
            split = ",",
            defaultValue = "${env:KDB_KAFKA_JSON}",
            description = "Topics whose records are JSON objects, for the table of that name (KDB_KAFKA_JSON).")
    @Nullable
    List<String> jsonTopics;

    @Option(
            names = "--kafka-partitions",
            paramLabel = "LIST",
            defaultValue = "${env:KDB_KAFKA_PARTITIONS}",
            description = "Read only these of each topic, such as 0-3,8 (KDB_KAFKA_PARTITIONS).")
    @Nullable
    String partitions;

    @Option(
            names = "--kafka-precision",
            paramLabel = "UNIT",
            defaultValue = "${env:KDB_KAFKA_PRECISION}",
            description = "The unit of times: ns, us, ms or s. By default lines have ns, and a number in JSON"
                    + " the unit that its size suggests (KDB_KAFKA_PRECISION).")
    @Nullable
    String precision;

    @Option(
            names = "--kafka-config",
            paramLabel = "FILE",
            defaultValue = "${env:KDB_KAFKA_CONFIG}",
            description = "Properties of Kafka's client, such as those of SASL and TLS (KDB_KAFKA_CONFIG).")
    @Nullable
    Path config;

    @Option(
            names = "--kafka-accept-gap",
            paramLabel = "CODE",
            defaultValue = "${env:KDB_KAFKA_ACCEPT_GAP}",
            description = "Go on after the gap whose error gave this code (KDB_KAFKA_ACCEPT_GAP).")
    @Nullable
    String acceptedGap;

    void applyTo(ServerOptions server, CommandLine command) {
        if (brokers == null) {
            if (Stream.<@Nullable Object>of(lineTopics, jsonTopics, partitions, precision, config, acceptedGap)
                    .anyMatch(Objects::nonNull)) {
                throw new ParameterException(command, "the --kafka-... flags need --kafka BROKERS");
            }
            return;
        }
        List<String> lines = Objects.requireNonNullElse(lineTopics, List.of());
        List<String> json = Objects.requireNonNullElse(jsonTopics, List.of());
        if (lines.isEmpty() && json.isEmpty()) {
            throw new ParameterException(command, "--kafka needs a topic: give --kafka-lines or --kafka-json");
        }
        try {
            KafkaOptions kafka = new KafkaOptions(brokers);
            lines.forEach(kafka::lines);
            json.stream().map(each -> each.split("=", 2)).forEach(pair -> kafka.json(pair[0], pair[pair.length - 1]));
            Optional.ofNullable(partitions).ifPresent(kafka::partitions);
            Optional.ofNullable(precision).ifPresent(kafka::precision);
            Optional.ofNullable(config).ifPresent(kafka::clientSettings);
            Optional.ofNullable(acceptedGap).ifPresent(kafka::acceptGap);
            server.kafka(kafka);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command, e.getMessage(), e);
        }
    }
}
