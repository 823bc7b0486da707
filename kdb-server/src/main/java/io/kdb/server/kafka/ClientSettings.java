package io.kdb.server.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.security.JaasContext;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/** The settings of Kafka's clients: the user's, between defaults that suit a feed and what its guarantees rest on. */
final class ClientSettings {
    private static final Map<String, String> DEFAULTS = Map.of(
            "client.id", "kdb",
            "max.poll.records", "100000",
            "max.partition.fetch.bytes", String.valueOf(4 << 20),
            "fetch.max.bytes", String.valueOf(16 << 20),
            "receive.buffer.bytes", "-1",
            "request.timeout.ms", "10000");

    private static final Map<String, String> FIXED = Map.of(
            "enable.auto.commit", "false",
            "auto.offset.reset", "none",
            "isolation.level", "read_committed",
            "check.crcs", "true",
            "allow.auto.create.topics", "false",
            "enable.metrics.push", "false",
            "interceptor.classes", "",
            "key.deserializer", ByteArrayDeserializer.class.getName(),
            "value.deserializer", ByteArrayDeserializer.class.getName());

    private static final Set<String> OF_GROUPS = Set.of("group.id", "group.instance.id", "group.protocol");

    private final Map<String, Object> values = new HashMap<>(DEFAULTS);
    private final Duration timeout;

    /** Refuses bad settings with a {@link SqlException}, which never quotes a secret. */
    ClientSettings(String brokers, @Nullable Path file) {
        Properties given = file == null ? new Properties() : load(file);
        for (String name : given.stringPropertyNames()) {
            requireFree(name, given.getProperty(name).strip());
            values.put(name, given.getProperty(name));
        }
        values.putAll(FIXED);
        values.put("bootstrap.servers", brokers);
        ConsumerConfig parsed = parse(values);
        if (parsed.getString("security.protocol").regionMatches(true, 0, "SASL", 0, 4)) {
            checkLogin(parsed);
        }
        timeout = Duration.ofMillis(parsed.getInt("request.timeout.ms"));
    }

    Map<String, Object> values() {
        return values;
    }

    /** How long a broker may take to answer before it counts as down. */
    Duration timeout() {
        return timeout;
    }

    private static Properties load(Path file) {
        try (Reader text = Files.newBufferedReader(file, UTF_8)) {
            Properties properties = new Properties();
            properties.load(text);
            return properties;
        } catch (IOException | IllegalArgumentException e) {
            throw refusal(file + (Files.exists(file) ? " cannot be read as properties in UTF-8" : " does not exist"))
                    .causedBy(e);
        }
    }

    private static void requireFree(String name, String value) {
        if (FIXED.get(name) instanceof String fixed && !fixed.equalsIgnoreCase(value)) {
            throw refusal("remove " + name + ": the feed needs it to be " + (fixed.isEmpty() ? "empty" : fixed));
        }
        if (OF_GROUPS.contains(name)) {
            throw refusal("remove " + name + ": the feed joins no group, and keeps its offsets in the database");
        }
    }

    private static ConsumerConfig parse(Map<String, Object> values) {
        try {
            return new ConsumerConfig(values);
        } catch (KafkaException e) {
            throw refusal(String.valueOf(e.getMessage())).causedBy(e);
        }
    }

    /** The client's own complaint may quote a part of the password, so it is dropped. */
    private static void checkLogin(ConsumerConfig parsed) {
        try {
            JaasContext.loadClientContext(parsed.values());
        } catch (KafkaException | IllegalArgumentException | SecurityException _) {
            throw refusal("sasl.jaas.config is missing or malformed; its form is"
                    + " LOGIN_MODULE required username=\"...\" password=\"...\";");
        }
    }

    private static SqlException refusal(String reason) {
        return new SqlException(SqlState.INVALID_PARAMETER_VALUE, "--kafka-config: " + reason);
    }
}
