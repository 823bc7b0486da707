package io.kdb.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Two shards and a replica of the whole topic, with a kill in mid-stream. */
@ExtendWith(SharedBroker.class)
class ShardsAndReplicaTest {
    private static final int BAD_EVERY = 500;
    private static final int TRADES_AFTER_RESTART = 5_000;
    private static final String CANDLES = """
            CREATE MATERIALIZED VIEW candles AS
            SELECT ts, symbol, first(price) AS open, max(price) AS high, min(price) AS low, last(price) AS close,
                   sum(size) AS volume
            FROM trades SAMPLE BY 1m""";

    @TempDir
    private Path folder;

    @Test
    void eachRecordLandsOnceAndInOrder(Broker broker) throws Exception {
        Topic topic = broker.createTopic("trades", 4);
        try (Node left = start(topic, "left", "--kafka-partitions=0-1");
                Node right = start(topic, "right", "--kafka-partitions=2,3");
                Node replica = start(topic, "replica")) {
            for (Node node : List.of(left, right, replica)) {
                node.awaitState("running");
            }
            int trades = feedThroughAKill(topic, left);
            int bad = Math.ceilDiv(trades, BAD_EVERY);
            Await.until(
                    () -> Node.offsetsOf(left.feed()) + Node.offsetsOf(right.feed()), total -> total >= trades + bad);
            replica.awaitOffsets(trades + bad);

            Map<String, List<String>> sent = bySymbol(IntStream.range(0, trades)
                    .mapToObj(Trade::new)
                    .map(trade -> trade.symbol() + "|" + trade.sequence() + "|" + trade.millis())
                    .toList());
            String query = "SELECT symbol, sequence, epoch_ms(ts) FROM trades";
            assertThat(bySymbol(replica.rows(query))).isEqualTo(sent);
            assertThat(bySymbol(rowsOf(query, left, right))).isEqualTo(sent);
            assertThat(bySymbol(left.rows(query)).keySet())
                    .isNotEmpty()
                    .doesNotContainAnyElementsOf(bySymbol(right.rows(query)).keySet());

            String rejects = "SELECT * FROM kafka_rejects";
            assertThat(rowsOf(rejects, left, right))
                    .hasSize(bad)
                    .containsExactlyInAnyOrderElementsOf(replica.rows(rejects));
            String candles = "SELECT * FROM candles";
            assertThat(rowsOf(candles, left, right))
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(replica.rows(candles));
        }
    }

    private Node start(Topic topic, String name, String... flags) throws Exception {
        return Node.reading(topic, Node.prepare(folder.resolve(name), Trade.TABLE, CANDLES), flags);
    }

    /** Trades flow before the kill, while the server is dead, and after it is back. Returns how many there were. */
    private static int feedThroughAKill(Topic topic, Node victim) throws Exception {
        AtomicBoolean isBack = new AtomicBoolean();
        CompletableFuture<Integer> sent = CompletableFuture.supplyAsync(
                () -> produce(topic, isBack), Thread.ofPlatform().name("producer")::start);
        try {
            victim.await(
                    feed -> feed.get("rejected").asInt() > 0 && feed.get("rows").asInt() > 1000);
            victim.restart();
            victim.await(feed -> feed.get("rows").asInt() > 0);
        } finally {
            isBack.set(true);
        }
        return sent.get();
    }

    private static int produce(Topic topic, AtomicBoolean isBack) {
        int count = 0;
        try (Producer<String, String> producer = topic.broker().producer(Map.of("compression.type", "zstd"))) {
            for (int left = TRADES_AFTER_RESTART; left > 0; left -= isBack.get() ? 1 : 0) {
                Trade trade = new Trade(count);
                var _ = producer.send(trade.toRecord(topic));
                if (count++ % BAD_EVERY == 0) {
                    String halfSound = trade.line() + "\ntrades size=0.5";
                    var _ = producer.send(new ProducerRecord<>(topic.name(), "bad" + count, halfSound));
                }
                if (count % 50 == 0) {
                    producer.flush();
                    LockSupport.parkNanos(10_000_000);
                }
            }
        }
        return count;
    }

    private static List<String> rowsOf(String query, Node... nodes) throws SQLException {
        List<String> rows = new ArrayList<>();
        for (Node node : nodes) {
            rows.addAll(node.rows(query));
        }
        return rows;
    }

    private static Map<String, List<String>> bySymbol(List<String> rows) {
        return rows.stream()
                .collect(Collectors.groupingBy(
                        row -> row.substring(0, row.indexOf('|')), TreeMap::new, Collectors.toList()));
    }
}
