package io.kdb.server.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.api.Database;
import io.kdb.server.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class KafkaFeedTest {
    private final MockKafka kafka = new MockKafka();

    @TempDir
    private Path folder;

    private TestServer server;
    private KafkaFeed feed;

    @BeforeEach
    void start() {
        server = new TestServer(Database.open(folder), _ -> {});
        feed = new KafkaFeed(server.engine(), MockKafka.settings(_ -> true, null), 1000, kafka::connect);
    }

    @AfterEach
    void closingLeavesNoConnection() {
        feed.close();
        server.close();
        assertThat(kafka.connections).hasValue(0);
    }

    @Test
    void aBrokerThatIsDownIsRetriedAtTheStartAndLater() throws InterruptedException {
        kafka.isDown = true;
        feed.start();
        FeedStatus down = await(status -> status.state() == FeedStatus.State.RETRYING);
        assertThat(down.error()).startsWith("the brokers at mock:1 do not answer");
        assertThat(down.lag()).isNull();

        kafka.send(0, "t v=0i");
        kafka.isDown = false;
        await(status -> status.state() == FeedStatus.State.RUNNING);
        kafka.isDown = true;
        await(status -> status.state() == FeedStatus.State.RETRYING);
        kafka.send(0, "t v=1i", "bad");
        kafka.isDown = false;

        FeedStatus back = await(status -> status.state() == FeedStatus.State.RUNNING);
        assertThat(back).extracting("error", "records", "rows", "rejected").containsExactly(null, 3L, 2L, 1L);
        assertThat(server.rows("SELECT v FROM t")).containsExactly("0", "1");
    }

    @Test
    void aFailingDiskRejectsNothingAndShowsTheLag() throws IOException, InterruptedException {
        kafka.send(0, "t v=0i");
        feed.start();
        await(status -> status.records() == 1);
        Path away = Files.move(folder.resolve("segments"), folder.resolve("away"));
        assertThatThrownBy(() -> server.sql("CHECKPOINT")).hasMessageContaining(".seg");

        kafka.send(0, "t v=1i", "t v=2i");
        await(status -> status.state() == FeedStatus.State.RETRYING && status.lag() == 2);
        Files.move(away, folder.resolve("segments"));
        await(status -> status.lag() == 0);

        assertThat(server.rows("SELECT v FROM t")).containsExactly("0", "1", "2");
        assertThat(server.rows("SELECT cause FROM kafka_rejects")).isEmpty();
    }

    @Test
    void aGapStopsIt() throws InterruptedException {
        feed.start();
        await(status -> status.state() == FeedStatus.State.RUNNING);
        kafka.recreate();
        assertThat(await(status -> status.state() == FeedStatus.State.STOPPED).error())
                .contains("--kafka-accept-gap");
    }

    private FeedStatus await(Predicate<FeedStatus> condition) throws InterruptedException {
        FeedStatus status = feed.status();
        for (; !condition.test(status); status = feed.status()) {
            Thread.sleep(5);
        }
        return status;
    }
}
