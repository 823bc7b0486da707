package io.kdb.server;

import io.kdb.server.kafka.FeedSettings;
import io.kdb.sql.file.cell.TimeForm;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Kafka topics that a {@link Server} reads. A bad value is an {@link IllegalArgumentException} that names its flag. */
public final class KafkaOptions {
    private static final Pattern BROKER = Pattern.compile("\\s*[^\\s,@]+:(\\d{1,5})\\s*");
    private static final Pattern TOPIC = Pattern.compile("[A-Za-z0-9._-]{1,249}");
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");
    private static final int LAST_PORT = 65_535;

    private final String brokers;
    private final Set<String> lineTopics = new HashSet<>();
    private final Map<String, String> tablesOfJsonTopics = new HashMap<>();
    private IntPredicate partitions = _ -> true;
    private TimeForm.@Nullable Unit unit;
    private @Nullable Path clientFile;
    private @Nullable String acceptedGap;

    /** The brokers to ask first, as {@code host:port}, with commas between them. */
    public KafkaOptions(String brokers) {
        for (String broker : brokers.split(",", -1)) {
            Matcher address = BROKER.matcher(broker);
            if (!address.matches() || Integer.parseInt(address.group(1)) > LAST_PORT) {
                throw new IllegalArgumentException("--kafka takes HOST:PORT for each broker, with commas between them");
            }
        }
        this.brokers = brokers;
    }

    /** Adds a topic whose records are line protocol. */
    public KafkaOptions lines(String topic) {
        lineTopics.add(requireNew(topic));
        return this;
    }

    /** Adds a topic whose records are JSON objects, each a row of a table. */
    public KafkaOptions json(String topic, String table) {
        tablesOfJsonTopics.put(requireNew(topic), table);
        return this;
    }

    /** Reads only some partitions of each topic, such as {@code 0-3,8}. */
    public KafkaOptions partitions(String list) {
        IntPredicate chosen = _ -> false;
        for (String part : list.split(",", -1)) {
            chosen = chosen.or(range(part.strip()));
        }
        partitions = chosen;
        return this;
    }

    /** The unit of times that are numbers: {@code ns}, {@code us}, {@code ms} or {@code s}. */
    public KafkaOptions precision(String name) {
        for (TimeForm.Unit each : TimeForm.Unit.values()) {
            if (each.name().equalsIgnoreCase(name)) {
                unit = each;
                return this;
            }
        }
        throw new IllegalArgumentException("--kafka-precision is ns, us, ms or s, and not '" + name + "'");
    }

    /** A properties file with settings of Kafka's client, such as those of SASL and TLS. */
    public KafkaOptions clientSettings(Path file) {
        clientFile = file;
        return this;
    }

    /** Goes on after the gap whose error gave this code. */
    public KafkaOptions acceptGap(String code) {
        acceptedGap = code;
        return this;
    }

    FeedSettings toSettings() {
        return new FeedSettings(
                brokers,
                Set.copyOf(lineTopics),
                Map.copyOf(tablesOfJsonTopics),
                partitions,
                unit,
                clientFile,
                acceptedGap);
    }

    private String requireNew(String topic) {
        if (!TOPIC.matcher(topic).matches()) {
            throw new IllegalArgumentException(
                    "'" + topic + "' is no name of a Kafka topic, which has letters, digits, '.', '_' and '-'");
        }
        if (lineTopics.contains(topic) || tablesOfJsonTopics.containsKey(topic)) {
            throw new IllegalArgumentException("topic '" + topic + "' is named twice");
        }
        return topic;
    }

    private static IntPredicate range(String text) {
        Matcher range = RANGE.matcher(text);
        if (range.matches()) {
            int first = Integer.parseInt(range.group(1));
            int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
            if (first <= last) {
                return number -> first <= number && number <= last;
            }
        }
        throw new IllegalArgumentException(
                "--kafka-partitions takes numbers and ranges such as 0-3,8, and not '" + text + "'");
    }
}
