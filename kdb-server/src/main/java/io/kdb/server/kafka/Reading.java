package io.kdb.server.kafka;

import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.stream.RecordWriter;
import io.kdb.sql.stream.Reject;
import io.kdb.sql.stream.StreamRecord;
import io.kdb.sql.time.Nanos;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;

/** Reads one layout over one connection, from the stored offsets on. After any failure it is of no more use. */
final class Reading {
    private static final Duration POLL = Duration.ofMillis(500);
    private static final byte[] EMPTY = {};

    private final Cluster cluster;
    private final FeedSettings settings;
    private final StoredOffsets stored;
    private final Function<RecordWriter.Request, RecordWriter.Outcome> database;
    private final Progress progress;
    private final Layout layout;
    private long endsSeenAtNanos = System.nanoTime();

    /** {@code database} makes a commit. */
    Reading(
            Cluster cluster,
            FeedSettings settings,
            StoredOffsets stored,
            Function<RecordWriter.Request, RecordWriter.Outcome> database,
            Progress progress) {
        this.cluster = cluster;
        this.settings = settings;
        this.stored = stored;
        this.database = database;
        this.progress = progress;
        layout = Layout.of(cluster, settings);
    }

    /** Stores where it starts, so that whatever the broker deletes from then on is missed. */
    void begin() {
        StartingPoint start = survey();
        if (!start.gaps().isEmpty() && !start.code().equals(settings.acceptedGap())) {
            throw stopAt(start);
        }
        List<Reject> losses = start.gaps().stream().map(Reading::asLoss).toList();
        StoredOffsets.Change change = stored.change();
        layout.topics().forEach((name, topic) -> change.setTopicId(name, topic.id()));
        layout.partitions().forEach(partition -> change.clearCut(layout.idOf(partition), partition.partition()));
        commit(List.of(), losses, change, _ -> start.positions());
        cluster.consumer().assign(layout.partitions());
        start.positions().forEach(cluster.consumer()::seek);
    }

    /** Stores what one poll brings. Returns false instead if the topics have changed, and must be read anew. */
    boolean advance() {
        ConsumerRecords<byte[], byte[]> polled;
        try {
            polled = cluster.consumer().poll(POLL);
        } catch (OffsetOutOfRangeException e) {
            noteCuts(e instanceof LogTruncationException truncation ? cutsOf(truncation) : Map.of());
            if (isUnchanged() && survey().gaps().isEmpty()) {
                throw e;
            }
            return false;
        }
        // After the poll, so that the records cannot be those of a topic that has taken the name since.
        if (!isUnchanged()) {
            return false;
        }
        if (polled.isEmpty() || System.nanoTime() - endsSeenAtNanos > POLL.toNanos()) {
            progress.sawEnds(cluster.consumer().endOffsets(layout.partitions(), cluster.timeout()));
            endsSeenAtNanos = System.nanoTime();
        }
        store(polled);
        // An empty poll shows nothing of a failure that the next records would meet again.
        if (!polled.isEmpty() || progress.isCaughtUp()) {
            progress.running();
        }
        return true;
    }

    private boolean isUnchanged() {
        return cluster.describe(settings.topics()).equals(layout.topics());
    }

    private StartingPoint survey() {
        StartingPoint start = new StartingPoint(cluster, layout, stored);
        progress.began(layout.partitions(), start);
        return start;
    }

    private GapException stopAt(StartingPoint start) {
        Map<TopicPartition, Long> cuts = new HashMap<>();
        start.gaps().stream()
                .filter(gap -> gap.kind() == Gap.Kind.CUT)
                .forEach(gap -> cuts.put(gap.partition(), gap.resumeAt()));
        noteCuts(cuts);
        return new GapException(start.gaps(), start.code());
    }

    private static Map<TopicPartition, Long> cutsOf(LogTruncationException truncation) {
        Map<TopicPartition, Long> cuts = new HashMap<>();
        truncation.offsetOutOfRangePartitions().keySet().forEach(each -> cuts.put(each, StoredOffsets.UNKNOWN_CUT));
        truncation.divergentOffsets().forEach((partition, end) -> cuts.put(partition, end.offset()));
        return cuts;
    }

    /** A log that was cut grows again, and would then pass for whole. */
    private void noteCuts(Map<TopicPartition, Long> cuts) {
        if (!cuts.isEmpty()) {
            StoredOffsets.Change change = stored.change();
            cuts.forEach((partition, end) -> change.setCut(layout.idOf(partition), partition.partition(), end));
            commit(List.of(), List.of(), change, _ -> Map.of());
        }
    }

    private void store(ConsumerRecords<byte[], byte[]> polled) {
        List<ConsumerRecord<byte[], byte[]>> all = new ArrayList<>(polled.count());
        layout.partitions().forEach(partition -> all.addAll(polled.records(partition)));
        List<StreamRecord> records = all.stream().map(Reading::convert).toList();
        if (all.isEmpty() && polled.nextOffsets().isEmpty()) {
            return;
        }
        int done = 0;
        do {
            List<ConsumerRecord<byte[], byte[]>> rest = all.subList(done, all.size());
            // The poll's own offsets also pass the markers of transactions, which a broker may then delete.
            IntFunction<Map<TopicPartition, OffsetAndMetadata>> positions =
                    count -> count == rest.size() ? polled.nextOffsets() : positionsAfter(rest.subList(0, count));
            done += commit(records.subList(done, all.size()), List.of(), stored.change(), positions);
        } while (done < all.size());
    }

    /** Commits the first records with the positions after them, and returns how many they were. */
    private int commit(
            List<StreamRecord> records,
            List<Reject> losses,
            StoredOffsets.Change others,
            IntFunction<Map<TopicPartition, OffsetAndMetadata>> positionsAfter) {
        RecordWriter.Outcome outcome = database.apply(new RecordWriter.Request(
                records,
                losses,
                (transaction, count) ->
                        with(others, positionsAfter.apply(count)).addTo(transaction)));
        Map<TopicPartition, OffsetAndMetadata> positions = positionsAfter.apply(outcome.records());
        with(others, positions).noteCommitted();
        progress.stored(outcome, positions);
        return outcome.records();
    }

    /** A copy, since an attempt that loses a conflict may have taken more records than the next. */
    private StoredOffsets.Change with(StoredOffsets.Change others, Map<TopicPartition, OffsetAndMetadata> positions) {
        StoredOffsets.Change change = others.copy();
        positions.forEach((partition, next) -> change.setPosition(layout.idOf(partition), partition.partition(), next));
        return change;
    }

    private static Map<TopicPartition, OffsetAndMetadata> positionsAfter(List<ConsumerRecord<byte[], byte[]>> records) {
        Map<TopicPartition, OffsetAndMetadata> positions = new HashMap<>();
        for (ConsumerRecord<byte[], byte[]> record : records) {
            positions.put(
                    new TopicPartition(record.topic(), record.partition()),
                    new OffsetAndMetadata(record.offset() + 1, record.leaderEpoch(), ""));
        }
        return positions;
    }

    private static StreamRecord convert(ConsumerRecord<byte[], byte[]> record) {
        long millis = record.timestamp();
        boolean hasTime = millis >= 0 && millis <= Long.MAX_VALUE / Nanos.MILLISECOND;
        return new StreamRecord(
                record.topic(),
                record.partition(),
                record.offset(),
                hasTime ? millis * Nanos.MILLISECOND : FunctionContext.NO_CLOCK,
                record.value() == null ? EMPTY : record.value());
    }

    private static Reject asLoss(Gap gap) {
        TopicPartition partition = gap.partition();
        return new Reject(
                new StreamRecord(
                        partition.topic(), partition.partition(), gap.offset(), FunctionContext.NO_CLOCK, EMPTY),
                "accepted gap: " + gap.describe());
    }
}
