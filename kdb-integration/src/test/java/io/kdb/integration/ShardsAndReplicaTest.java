package io.kdb.integration;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.cli.Run;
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

/** Two shards that fill one lake and a replica of the whole topic, with a kill in mid-stream, and then Spark. */
@ExtendWith(SharedBroker.class)
class ShardsAndReplicaTest {
    private static final int BAD_EVERY = 500;
    private static final int TRADES_AFTER_RESTART = 5_000;
    private static final String VIEW = "CREATE MATERIALIZED VIEW candles AS " + SparkExample.CANDLES;
    private static final String TRADES_FROM = "SELECT symbol, sequence, epoch_ms(ts) FROM ";
    private static final String CANDLES_FROM = "SELECT ts, symbol, open, high, low, close, volume FROM ";

    @TempDir
    private Path folder;

    @Test
    void eachRecordLandsOnceAndInOrderAndSparkFindsTheSameCandles(Broker broker) throws Exception {
        Topic topic = broker.createTopic("trades", 4);
        try (Node left = shard(topic, "left", "0-1");
                Node right = shard(topic, "right", "2,3");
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
            String query = TRADES_FROM + "trades";
            assertThat(bySymbol(replica.rows(query))).isEqualTo(sent);
            assertThat(bySymbol(rowsOf(query, left, right))).isEqualTo(sent);
            assertThat(bySymbol(left.rows(query)).keySet())
                    .isNotEmpty()
                    .doesNotContainAnyElementsOf(bySymbol(right.rows(query)).keySet());

            String rejects = "SELECT * FROM kafka_rejects";
            assertThat(rowsOf(rejects, left, right))
                    .hasSize(bad)
                    .containsExactlyInAnyOrderElementsOf(replica.rows(rejects));
            List<String> candles = rowsOf(CANDLES_FROM + "candles", left, right);
            assertThat(candles)
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(replica.rows(CANDLES_FROM + "candles"));

            for (Node shard : List.of(left, right)) {
                shard.awaitLake();
                shard.close();
            }
            Path lake = folder.resolve("lake/trades");
            load(lake, replica, "from_lake");
            assertThat(bySymbol(replica.rows(TRADES_FROM + "from_lake"))).isEqualTo(sent);
            load(SparkExample.run(lake, folder), replica, "from_spark");
            assertThat(replica.rows(CANDLES_FROM + "from_spark")).containsExactlyInAnyOrderElementsOf(candles);
        }
    }

    private Node shard(Topic topic, String name, String partitions) throws Exception {
        return start(
                topic,
                name,
                "--kafka-partitions=" + partitions,
                "--lake=" + folder.resolve("lake"),
                "--lake-name=" + name,
                "--lake-interval=200ms");
    }

    private static void load(Path parquet, Node into, String table) {
        Run run = Run.of(
                "import",
                parquet.toString(),
                "--table=" + table,
                "--url=" + into.process().url());
        assertThat(run.status()).as(run.err()).isZero();
    }

    private Node start(Topic topic, String name, String... flags) throws Exception {
        return Node.reading(topic, Node.prepare(folder.resolve(name), Trade.TABLE, VIEW), flags);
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
