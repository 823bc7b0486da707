package io.kdb.server.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.kdb.api.Database;
import io.kdb.api.Result;
import io.kdb.api.Session;
import io.kdb.sql.session.Engine;
import io.kdb.sql.session.SqlSession;
import io.kdb.sql.stream.LineFormat;
import io.kdb.sql.stream.RecordWriter;
import io.kdb.sql.time.Nanos;
import io.kdb.store.Store;
import io.kdb.store.io.StoreException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The feed's steps, without its thread. */
class ReadingTest {
    private final MockKafka kafka = new MockKafka();
    private final Progress progress = new Progress();
    private IntPredicate partitions = _ -> true;
    private String acceptedGap;
    private Runnable beforeCommit = () -> {};
    private Runnable afterCommit = () -> {};

    @TempDir
    private Path folder;

    private Database database;

    @BeforeEach
    void open() {
        database = Database.open(folder);
    }

    @AfterEach
    void close() {
        database.close();
    }

    @Test
    void goesOnFromTheStoredOffsetsAfterAReopening() {
        kafka.send(0, "t v=0i", "bad", null, "t v=3i");
        begin().advance();
        reopen();
        kafka.send(0, "t v=4i");
        begin().advance();

        assertThat(values()).containsExactly("0", "3", "4");
        assertThat(column("SELECT second(timestamp) FROM t")).containsExactly("0", "3", "4");
        assertThat(column("SELECT kafka_offset FROM kafka_rejects")).containsExactly("1");
        assertThat(progress.status().partitions()).containsExactly(new FeedStatus.Partition("ticks", 0, 5, 0));
    }

    /** Later releases must find these. */
    @Test
    void storesTheMarksThatTheFormatDescribes() {
        kafka.send(0, "t v=0i", "t v=1i");
        begin().advance();
        kafka.cutBackTo(0, 1);
        assertThatThrownBy(this::begin).isInstanceOf(GapException.class);

        Store store = database.unwrap(Engine.class).store();
        Uuid id = new Uuid(
                store.findMark("kafka-topic/ticks", "high").value(),
                store.findMark("kafka-topic/ticks", "low").value());
        assertThat(List.of("kafka-offset/", "kafka-epoch/", "kafka-cut/"))
                .extracting(series -> store.findMark(series + id, "0").value())
                .containsExactly(2L, 0L, 1L);
    }

    /** New columns cut the poll into three commits, each of which fails in turn. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCommitWhoseOutcomeIsUnknownLandsOnce(boolean wasStored) {
        for (int failing = 1; failing <= 3; failing++) {
            kafka.send(0, "t v=1i,a%d=1".formatted(failing), "t v=2i", "bad", "t v=3i,b%d=1".formatted(failing));
            Reading reading = begin();
            int[] left = {failing};
            Runnable fault = () -> {
                if (--left[0] == 0) {
                    throw new StoreException(StoreException.Kind.OUTCOME_UNKNOWN, "unknown");
                }
            };
            beforeCommit = wasStored ? beforeCommit : fault;
            afterCommit = wasStored ? fault : afterCommit;
            assertThatThrownBy(reading::advance).hasMessage("unknown");
            begin().advance();
        }
        assertThat(String.join("", values())).isEqualTo("123123123");
        assertThat(column("SELECT kafka_offset FROM kafka_rejects")).containsExactly("2", "6", "10");
    }

    @Test
    void ofTwoReadersOnlyOneStoresARecord() {
        Reading first = begin();
        Reading second = begin();
        kafka.send(0, "t v=0i");
        first.advance();
        assertThatThrownBy(second::advance).hasMessageContaining("set the mark");
        assertThat(values()).containsExactly("0");
    }

    @Test
    void aShardPicksUpItsNewPartitions() {
        partitions = number -> number != 1;
        kafka.send(0, "t v=0i");
        Reading reading = begin();
        assertThat(reading.advance()).isTrue();
        kafka.send(1, "t v=1i");
        kafka.send(2, "t v=2i");
        assertThat(reading.advance()).isFalse();
        begin().advance();
        assertThat(values()).containsExactly("0", "2");
    }

    @Test
    void aShardWithoutPartitionsSaysSo() {
        partitions = number -> number == 5;
        assertThatThrownBy(this::begin).hasMessageContaining("--kafka-partitions names none");
    }

    @Test
    void neitherCompactionNorAFirstStartIsAGap() {
        kafka.send(0, "t v=0i", "t v=1i");
        kafka.deleteBefore(0, 1);
        begin().advance();
        kafka.send(0, "t v=2i", "t v=3i");
        kafka.compactAway(0, 2);
        kafka.deleteBefore(0, 2);
        begin().advance();
        assertThat(values()).containsExactly("1", "3");
    }

    @Test
    void deletedRecordsStopItUntilThatVeryGapIsAccepted() {
        Reading reading = begin();
        kafka.send(0, "t v=0i", "t v=1i", "t v=2i");
        kafka.deleteBefore(0, 2);
        assertThat(reading.advance()).isFalse();
        acceptedGap = "00000000";
        acceptGap("topic 'ticks', partition 0: the broker deleted offsets 0 to 1 before they were read");
        assertThat(values()).containsExactly("2");
        assertThat(column("SELECT cause FROM kafka_rejects"))
                .singleElement()
                .asString()
                .startsWith("accepted gap: ");

        kafka.send(0, "t v=3i");
        kafka.deleteBefore(0, 4);
        assertThatThrownBy(this::begin).hasMessageContaining("offsets 3 to 3");
    }

    @Test
    void aNewPartitionMustBeWhole() {
        begin();
        kafka.send(1, "t v=0i", "t v=1i");
        kafka.deleteBefore(1, 1);
        assertThatThrownBy(this::begin).hasMessageContaining("partition 1: the broker deleted offsets 0 to 0");
    }

    @Test
    void aTopicThatWasMadeAgainIsNoticedThoughItIsLonger() {
        kafka.send(0, "t v=0i 0");
        Reading reading = begin();
        reading.advance();
        kafka.recreate();
        kafka.send(0, "t v=1i 1", "t v=2i 2");
        assertThat(reading.advance()).isFalse();
        assertThat(values()).containsExactly("0");
        acceptGap("deleted and made again");
        assertThat(values()).containsExactly("0", "1", "2");
    }

    @Test
    void aLogThatWasCutStaysAGapThoughItGrowsAgain() {
        kafka.send(0, "t v=0i 0", "t v=1i 1");
        begin().advance();
        kafka.cutBackTo(0, 1);
        assertThatThrownBy(this::begin).isInstanceOf(GapException.class);
        kafka.send(0, "t v=2i 2", "t v=3i 3");
        reopen();
        acceptGap("cut back to offset 1, before the stored offset 2");
        begin().advance();
        assertThat(values()).containsExactly("0", "1", "2", "3");
    }

    @Test
    void aCutThatOnlyTheLeadersEpochShowsIsAGap() {
        kafka.send(0, "t v=0i", "t v=1i");
        Reading reading = begin();
        reading.advance();
        TopicPartition partition = new TopicPartition(MockKafka.TOPIC, 0);
        kafka.nextPollFailure =
                new LogTruncationException(Map.of(partition, 2L), Map.of(partition, new OffsetAndMetadata(1)));
        assertThat(reading.advance()).isFalse();
        assertThatThrownBy(this::begin).hasMessageContaining("cut back to offset 1");
    }

    @Test
    void aCutThatTheBrokerCannotPlaceIsAGap() {
        kafka.send(0, "t v=0i", "t v=1i");
        Reading reading = begin();
        reading.advance();
        kafka.nextPollFailure =
                new LogTruncationException(Map.of(new TopicPartition(MockKafka.TOPIC, 0), 2L), Map.of());
        assertThat(reading.advance()).isFalse();
        kafka.send(0, "t v=2i");
        reopen();
        acceptGap("cut back somewhere before the stored offset 2");
        begin().advance();
        assertThat(values()).containsExactly("0", "1", "2");
        assertThat(column("SELECT kafka_offset FROM kafka_rejects")).containsExactly("2");
    }

    private void acceptGap(String expected) {
        String message = catchThrowableOfType(GapException.class, this::begin).getMessage();
        assertThat(message).contains(expected, "--kafka-accept-gap ");
        acceptedGap = message.substring(message.lastIndexOf(' ') + 1);
        begin().advance();
    }

    private Reading begin() {
        Engine engine = database.unwrap(Engine.class);
        LineFormat format = new LineFormat(Nanos.SECOND, 1000, engine.store().tableLimits());
        RecordWriter writer = new RecordWriter(engine.store(), Map.of(MockKafka.TOPIC, format));
        Reading reading = new Reading(
                kafka.connect(),
                MockKafka.settings(partitions, acceptedGap),
                new StoredOffsets(engine.store()),
                request -> {
                    try (SqlSession session = engine.newSession()) {
                        beforeCommit.run();
                        RecordWriter.Outcome outcome = session.writeRecords(writer, request);
                        afterCommit.run();
                        return outcome;
                    }
                },
                progress);
        reading.begin();
        return reading;
    }

    private void reopen() {
        close();
        open();
    }

    private List<String> values() {
        return column("SELECT v FROM t");
    }

    private List<String> column(String query) {
        try (Session session = database.session();
                Result result = session.execute(query)) {
            List<String> values = new ArrayList<>();
            while (result.next()) {
                values.add(result.getString(0));
            }
            return values;
        }
    }
}
