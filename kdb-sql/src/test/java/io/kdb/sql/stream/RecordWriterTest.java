package io.kdb.sql.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.function.FunctionContext;
import io.kdb.store.io.StoreException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordWriterTest {
    private static final String REJECTS = "SELECT kafka_offset, cause FROM kafka_rejects";

    @TempDir
    private Path folder;

    private StreamDatabase db;

    @BeforeEach
    void open() {
        db = new StreamDatabase(folder.resolve("db"));
    }

    @AfterEach
    void close() {
        db.close();
    }

    @Test
    void aBadRecordIsRejectedWholeAndItsNeighboursStay() {
        db.run("CREATE TABLE t (id LONG PRIMARY KEY, v LONG NOT NULL)");
        db.write("lines", "t id=1i,v=1i", "t id=2i,v=2i\nt id=3i", "t id=1i,v=4i", "t id=4i,v=", "", "t id=2i,v=6i");

        assertThat(db.rows("SELECT * FROM t")).containsExactly("1|1", "2|6");
        assertThat(db.rows("SELECT topic, kafka_partition, kafka_offset, hour(ts), content FROM kafka_rejects"))
                .containsExactly(
                        "lines|0|1|1|t id=2i,v=2i\nt id=3i", "lines|0|2|2|t id=1i,v=4i", "lines|0|3|3|t id=4i,v=");
        assertThat(db.rows(REJECTS))
                .satisfiesExactly(
                        row -> assertThat(row).contains("column 'v' cannot be NULL"),
                        row -> assertThat(row).contains("duplicate key"),
                        row -> assertThat(row).startsWith("3|line 1: "));
        assertThat(db.commits).isEqualTo(1);
    }

    @Test
    void anOpenQuoteDoesNotSwallowTheNextRecord() {
        db.run("CREATE TABLE t (s STRING)");
        db.write("lines", "t s=\"a", "b\"", "t s=\"c\"");
        assertThat(db.rows("SELECT s FROM t")).containsExactly("c");
        assertThat(db.rows(REJECTS)).hasSize(2);
    }

    @Test
    void theFirstSoundRecordAloneDecidesOnANewColumn() {
        db.write("lines", "t v=\"x\" 1\nt v=1i 1", "t v=1i 1", "t v=2.5 2", "t,symbol=A v=3 3");
        assertThat(db.rows("SELECT v, symbol FROM t")).containsExactly("1|null", "3|A");
        assertThat(db.rows(REJECTS).getLast())
                .isEqualTo("2|column 'v' of table 't' is LONG and cannot take the float 2.5");
    }

    @Test
    void thePresentIsTheTimeOfTheRecord() {
        db.run(
                "CREATE TABLE t (ts TIMESTAMP, v LONG, due TIMESTAMP DEFAULT now() + INTERVAL '2 hours') TIMESERIES(ts)");
        db.write("lines", "t v=0i", "t v=1i\n\nt v=2i 36000", "t v=3i,ts=39600000m");
        db.write(List.of(new StreamRecord("lines", 0, 9, FunctionContext.NO_CLOCK, "t v=4i".getBytes(UTF_8))), () -> 1);

        assertThat(db.rows("SELECT v, year(ts), hour(ts), hour(due) FROM t"))
                .containsExactly("0|1970|0|2", "1|1970|1|3", "2|1970|10|3", "3|1970|11|4");
        assertThat(db.rows("SELECT kafka_offset, ts FROM kafka_rejects")).containsExactly("9|null");
    }

    @Test
    void aRowThatALaterOneReplacesIsStillChecked() {
        db.run("CREATE TABLE t (ts TIMESTAMP, s STRING) TIMESERIES(ts) DEDUP UPSERT KEYS (ts)");
        String tooLong = "t s=\"" + "é".repeat(600_000) + "\" 1";
        db.write("lines", tooLong, "t s=\"short\" 1");

        assertThat(db.rows("SELECT s FROM t")).containsExactly("short");
        assertThat(db.rows("SELECT part, base64 FROM kafka_rejects")).containsExactly("0|1", "1|1");
        String joined = String.join("", db.rows("SELECT content FROM kafka_rejects"));
        assertThat(Base64.getDecoder().decode(joined)).isEqualTo(tooLong.getBytes(UTF_8));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "parents id=2i;children parent=1i;parents id=1i",
                "tree id=5i;tree id=2i,up=1i;tree id=1i",
                "owned v=0i 2;owned parent=1i 1;owned v=1i 1"
            })
    void aLaterRecordDoesNotMakeUpForAMissingParent(String records) {
        db.run(
                "CREATE TABLE parents (id LONG PRIMARY KEY)",
                "CREATE TABLE children (parent LONG REFERENCES parents)",
                "CREATE TABLE tree (id LONG PRIMARY KEY, up LONG REFERENCES tree)",
                "CREATE TABLE owned (ts TIMESTAMP, parent LONG REFERENCES parents, v LONG) TIMESERIES(ts) DEDUP UPSERT KEYS (ts)");
        db.write("lines", records.split(";"));
        assertThat(db.rows(REJECTS)).singleElement().asString().startsWith("1|foreign key violation");
    }

    @Test
    void bytesThatAreNoTextAreKeptInBase64() {
        db.write(List.of(new StreamRecord("lines", 0, 0, 0, new byte[] {0, -1, 2})), () -> 1);
        assertThat(db.rows("SELECT content, base64 FROM kafka_rejects")).containsExactly("AP8C|1");
    }

    @Test
    void noRecordCanShapeTheRejectsTable() {
        db.write("lines", "kafka_rejects v=1");
        assertThat(db.rows(REJECTS)).containsExactly("0|table 'kafka_rejects' takes only rejected records");
    }

    @Test
    void aRejectThatCannotBeKeptHoldsItsNeighboursBack() {
        db.run("CREATE TABLE kafka_rejects (v LONG)", "CREATE TABLE t (v LONG)");
        assertThatThrownBy(() -> db.write("lines", "t v=1i", "bad")).hasMessageContaining("rename or drop it");
        assertThat(db.rows("SELECT v FROM t")).isEmpty();
    }

    @Test
    void aFaultOfTheServerRejectsNothing() {
        for (RuntimeException fault : List.of(
                new StoreException(StoreException.Kind.DISK_FULL, "disk"),
                new StoreException(StoreException.Kind.OUT_OF_MEMORY, "dictionary"),
                new StoreException(StoreException.Kind.DAMAGED, "segment"),
                new SqlException(SqlState.QUERY_CANCELED, "operator"),
                new IllegalStateException("bug"))) {
            db.beforeParsing = () -> {
                throw fault;
            };
            assertThatThrownBy(() -> db.write("lines", "t v=1i", "t v=2i")).isSameAs(fault);
        }
        assertThat(db.contents()).isEmpty();
    }

    @Test
    void aLackOfMemoryNamesTheRecordThatWaits() {
        db.beforeParsing = () -> {
            throw new SqlException(SqlState.OUT_OF_MEMORY, "rows");
        };
        assertThatThrownBy(() -> db.write("lines", "t v=1i", "t v=2i"))
                .hasMessage("topic 'lines', partition 0, offset 0: rows");
        assertThat(db.contents()).isEmpty();
    }

    @Test
    void aRecordWithTooManyColumnsIsRejectedBeforeTheyFillTheMemory() {
        db.write("lines", "t v=1i", numberedLines(20_000, "t f%d=1"), "t v=2i");
        assertThat(db.rows("SELECT v FROM t")).containsExactly("1", "2");
        assertThat(db.rows(REJECTS))
                .singleElement()
                .asString()
                .startsWith("1|line 2049: ")
                .contains("--max-columns");
    }

    @Test
    void aRecordThatAloneIsOverTheBoundOfMemoryIsRejected() {
        String manyTables = numberedLines(9000, "t%d a=1,b=1,c=1,d=1,e=1,f=1,g=1,h=1");
        db.write("lines", "t v=1i", manyTables, "t v=2i");
        assertThat(db.rows("SELECT v FROM t")).containsExactly("1", "2");
        assertThat(db.rows(REJECTS)).singleElement().asString().startsWith("1|").contains("more than 64 MiB");
    }

    private static String numberedLines(int count, String format) {
        return IntStream.range(0, count).mapToObj(format::formatted).collect(Collectors.joining("\n"));
    }

    @Test
    void theTimeoutOfQueriesDoesNotApply() {
        Path directory = folder.resolve("hurried");
        try (StreamDatabase hurried =
                new StreamDatabase(directory, QueryLimits.defaults().within(1))) {
            hurried.write("lines", "t v=1i", "t v=2i");
        }
        try (StreamDatabase reopened = new StreamDatabase(directory)) {
            assertThat(reopened.rows("SELECT v FROM t")).containsExactly("1", "2");
        }
    }

    @Test
    void eachRecordMayStartWithAByteOrderMark() {
        db.write("lines", "\uFEFFt v=1i", "\uFEFF", "\uFEFFt v=2i");
        assertThat(db.rows(REJECTS)).isEmpty();
        assertThat(db.rows("SELECT v FROM t")).containsExactly("1", "2");
    }

    @Test
    void aNullInPlaceOfAnInnerObjectIsNoTypo() {
        db.run("CREATE TABLE ticks (symbol SYMBOL, bid_px DOUBLE)");
        db.write(
                "json",
                "{\"symbol\":\"A\",\"bid\":null}",
                "{\"symbol\":\"B\",\"bid\":1}",
                "{\"symbol\":\"C\",\"bi\":null}");
        assertThat(db.rows("SELECT * FROM ticks")).containsExactly("A|null");
        assertThat(db.rows("SELECT kafka_offset FROM kafka_rejects")).containsExactly("1", "2");
    }

    @Test
    void jsonIsReadAsAnImportReadsIt() {
        db.run(
                "CREATE TABLE ticks (ts TIMESTAMP, symbol SYMBOL, bid_px DECIMAL(20,2), size INT DEFAULT 7) TIMESERIES(ts)");
        db.write(
                "json",
                "{\"ts\":\"2026-09-10T15:45:00+05:45\",\"Symbol\":\"A\",\"bid\":{\"px\":123456789012345678.25}}",
                "{\"ts\":1789034401000,\"symbol\":\"B\",\"bid_px\":\"1.5\",\"size\":null,\"extra\":1}",
                "{\n  \"ts\": 1789034402.5\n}",
                "{\"symbol\":\"C\",\"size\":2}",
                "",
                "{\"time\":1789034401000,\"symbol\":\"D\"}",
                "{\"ts\":5}",
                "{\"size\":1.5}",
                "{\"size\":1,\"SIZE\":2}",
                "[1]",
                "{}");

        assertThat(db.rows("SELECT * FROM ticks"))
                .containsExactly(
                        "1970-01-01T03:00:00.000Z|C|null|2",
                        "2026-09-10T10:00:00.000Z|A|123456789012345678.25|7",
                        "2026-09-10T10:00:01.000Z|B|1.50|null",
                        "2026-09-10T10:00:02.500Z|null|null|7");
        assertThat(db.rows(REJECTS))
                .containsExactly(
                        "5|unknown column 'time' (table 'ticks' has: ts symbol bid_px size)",
                        "6|column 'ts': '5' is no time between 1973 and 2103 in any unit; --kafka-precision names the unit",
                        "7|column 'size': '1.5' has a fraction, which INT cannot hold",
                        "8|the record gives column 'size' twice",
                        "9|the record is not one JSON object (it does not start with {)",
                        "10|the record is not a JSON object with keys");
    }

    @Test
    void jsonWaitsForItsTable() {
        assertThatThrownBy(() -> db.write("json", "{\"v\":1}")).hasMessageContaining("there is no table 'ticks'");
        assertThat(db.contents()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 50})
    void theWorkIsLinearHoweverManyAreBad(int oneIn) {
        int count = 2000;
        db.run("CREATE TABLE t (v LONG)");
        List<String> values = IntStream.range(0, count)
                .mapToObj(i -> i % oneIn == 0 ? "t v=0.5" : "t v=1i")
                .toList();
        db.write(StreamDatabase.records("lines", values), () -> count);

        assertThat(db.rows(REJECTS)).hasSize(count / oneIn);
        assertThat(db.rows("SELECT v FROM t")).hasSize(count - count / oneIn);
        assertThat(db.parsed).isLessThan(6L * count);
        assertThat(db.commits).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void batchesEndAsSingleRecordsDo(int seed) {
        Random random = new Random(seed);
        List<StreamRecord> records = StreamDatabase.records(
                "lines", Stream.generate(() -> anyRecord(random)).limit(150).toList());

        Map<String, List<Object>> oneByOne = replica("single", records, () -> 1);
        assertThat(replica("whole", records, records::size)).isEqualTo(oneByOne);
        assertThat(replica("mixed", records, () -> 1 + random.nextInt(20))).isEqualTo(oneByOne);
    }

    private Map<String, List<Object>> replica(String name, List<StreamRecord> records, IntSupplier batchSizes) {
        try (StreamDatabase replica = new StreamDatabase(folder.resolve(name))) {
            replica.run(
                    "CREATE TABLE parents (id LONG PRIMARY KEY)",
                    "CREATE TABLE children (parent LONG REFERENCES parents)",
                    "CREATE TABLE tree (id LONG PRIMARY KEY, up LONG REFERENCES tree)",
                    "CREATE TABLE bars (ts TIMESTAMP, symbol SYMBOL, v LONG) TIMESERIES(ts) DEDUP UPSERT KEYS (ts, symbol)",
                    "CREATE TABLE owned (ts TIMESTAMP, parent LONG REFERENCES parents) TIMESERIES(ts) DEDUP UPSERT KEYS (ts)");
            replica.write(records, batchSizes);
            assertThat(replica.rows(REJECTS).size()).isBetween(1, records.size() / 2);
            return replica.contents();
        }
    }

    /** Many are sound only by the grace of their neighbours. */
    private static String anyRecord(Random random) {
        int id = random.nextInt(400);
        return switch (random.nextInt(12)) {
            case 0 -> "children parent=%di".formatted(random.nextInt(8));
            case 1, 2 -> "parents id=%di".formatted(random.nextBoolean() ? random.nextInt(8) : id);
            case 3 -> "tree id=%di,up=%di".formatted(random.nextBoolean() ? random.nextInt(4) : id, random.nextInt(4));
            case 4 -> "owned parent=%di 1".formatted(random.nextInt(8));
            case 5 -> "fresh%d v=%s".formatted(id % 2, random.nextBoolean() ? "1i" : "1.5");
            case 6 -> "fresh%d,t%d=x v=2i\nbars,symbol=A v=%di 1".formatted(id % 2, id % 3, id);
            default -> "bars,symbol=S%d v=%di %d".formatted(random.nextInt(3), id, random.nextInt(3));
        };
    }
}
