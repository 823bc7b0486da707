package io.kdb.sql.line;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.view.ViewDatabase;
import io.kdb.store.StoreOptions;
import io.kdb.store.table.Snapshot;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How lines meet tables. */
class LineWriteTest {
    private static final String ORDERS = """
            CREATE TABLE orders (at TIMESTAMP, id INT, venue STRING DEFAULT 'XNAS', qty LONG NOT NULL, px DECIMAL(20, 2),
                fee DOUBLE, twice LONG GENERATED ALWAYS AS (qty * 2) STORED, PRIMARY KEY (at, id)) TIMESERIES(at)
            """;

    @TempDir
    Path directory;

    private LineDatabase database;

    @BeforeEach
    void open() {
        database = new LineDatabase(directory);
    }

    @AfterEach
    void close() {
        database.close();
    }

    @Test
    void tagsThatAreKnownFromEarlierWritesFollowTheirTableThroughADrop() {
        String matching = "SELECT count(*), count(*) FILTER (WHERE s = 'k' || n) FROM t";
        writeNumberedTags(0, 200);
        writeNumberedTags(100, 900);
        assertThat(database.rows(matching)).isEqualTo(database.rows("SELECT 1000, 1000"));

        database.run("DROP TABLE t");
        writeNumberedTags(700, 1000);
        assertThat(database.rows(matching)).isEqualTo(database.rows("SELECT 300, 300"));
    }

    private void writeNumberedTags(int from, int to) {
        database.write(IntStream.range(from, to)
                .mapToObj(n -> "t,s=k" + n + " n=" + n + "i 1")
                .toArray(String[]::new));
    }

    @Test
    void oneCommitCreatesWidensAndFillsSeveralTables() {
        database.write("trades,symbol=A price=1 1");
        database.run("CREATE MATERIALIZED VIEW v AS SELECT timestamp, count(*) AS n FROM trades SAMPLE BY 1d");
        long before = database.commit();
        database.write("TRADES,symbol=A,side=buy Price=2,size=1i 1", "quotes bid=3", "trades,symbol=A size=2.5 1");
        assertThat(database.commit()).isEqualTo(before + 1);
        assertThat(database.rows("SELECT symbol, price, side, size FROM trades"))
                .containsExactly("A|1.0|null|null", "A|2.0|buy|1.0", "A|null|null|2.5");
        assertThat(database.rows("SELECT * FROM quotes")).containsExactly(LineDatabase.NOW + "|3.0");
        assertThat(database.rows("SELECT n FROM v")).containsExactly("3");
        assertThatThrownBy(() -> database.write("trades price=1", "v n=1i"))
                .hasMessageStartingWith("line 2: 'v' is a materialized view");
    }

    @Test
    void aDeclaredTableKeepsItsTypesAndRules() {
        database.run(ORDERS);
        database.write(
                "orders,id=1 qty=5,px=10.25,fee=1i 60",
                "orders,venue=ARCX id=2i,qty=6i,px=\"123456789012345678.99\",note=\"new\" 60",
                "orders id=3,qty=7,at=120000000t");
        assertThat(database.rows("SELECT * FROM orders"))
                .containsExactly(
                        "1970-01-01T00:01:00.000Z|1|XNAS|5|10.25|1.0|10|null",
                        "1970-01-01T00:01:00.000Z|2|ARCX|6|123456789012345678.99|null|12|new",
                        "1970-01-01T00:02:00.000Z|3|XNAS|7|null|null|14|null");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            orders id=1i,qty=1.5 -1              | column 'qty' of table 'orders' is LONG and cannot take the float 1.5
            orders id=1i,qty=9007199254740993 -1 | cannot take the float
            orders id=3000000000i,qty=1i -1      | column 'id'
            orders id=1i,qty=1i,venue=5 -1       | is STRING and cannot take a float
            orders id=1i,qty=1i,at=5i            | is TIMESTAMP and cannot take an integer
            orders id=1i,qty=1i,twice=2i -1      | column 'twice' is generated
            orders id=1i -1                      | column 'qty' cannot be NULL
            orders id=1i,qty=1i 17               | (at, id) = (1970-01-01T00:00:17.000Z, 1)
            """)
    void aRowThatTheTableRefusesIsNamedAndLeavesNoColumn(String line, String cause) {
        database.run(ORDERS);
        long before = database.commit();
        String good = IntStream.range(0, 5000)
                .mapToObj(time -> "orders id=1i,qty=1i,added=1 " + time)
                .collect(Collectors.joining("\n"));
        assertThatThrownBy(() -> database.write("other v=1", good, line, "orders id=2i,qty=1i 0"))
                .hasMessageStartingWith("line 5002: ")
                .hasMessageContaining(cause);
        assertThat(database.commit()).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource({"0, true", "100, false"})
    void aLoadSkipsTheLogUnlessItIsSpreadOverPartitions(int secondsApart, boolean inSegments) {
        database.close();
        ViewDatabase small = new ViewDatabase(
                directory,
                StoreOptions.defaults().withBackground(false).withCommitBytes(1 << 20),
                false,
                InstantSource.system());
        database = new LineDatabase(small);
        database.write("t n=1i 0");
        database.run("CREATE MATERIALIZED VIEW v AS SELECT timestamp, sum(n) AS n FROM t SAMPLE BY 1d");
        database.write(IntStream.range(0, 10_000)
                .mapToObj(row -> "t n=1i " + row * secondsApart)
                .toArray(String[]::new));
        try (Snapshot snapshot = small.engine().store().snapshot()) {
            assertThat(snapshot.table("t").contents().at(0).segments()).hasSize(inSegments ? 1 : 0);
        }
        assertThat(database.rows("SELECT sum(n) FROM v")).containsExactly("10001");
    }

    @Test
    void withDedupKeysTheLastLineWins() {
        database.run("CREATE TABLE bars (ts TIMESTAMP, s SYMBOL, c DOUBLE) TIMESERIES(ts) DEDUP UPSERT KEYS (ts, s)");
        database.write("bars,s=A c=1 0", "bars,s=B c=2 0");
        database.write("bars,s=A c=3 0", "bars,s=A,src=x c=4 0");
        assertThat(database.rows("SELECT s, c, src FROM bars ORDER BY s")).containsExactly("A|4.0|x", "B|2.0|null");
    }

    @Test
    void aPlainTableKeepsALinesTimeInAColumn() {
        database.run("CREATE TABLE sectors (symbol SYMBOL, sector STRING)");
        database.write("sectors,symbol=A sector=\"x\"");
        assertThat(database.columns("sectors")).hasSize(2);
        database.write("sectors,symbol=B sector=\"y\" 0");
        assertThat(database.rows("SELECT * FROM sectors")).containsExactly("A|x|null", "B|y|1970-01-01T00:00:00.000Z");
    }

    @Test
    void tooManyColumnsAreRefused() {
        String fields = IntStream.range(0, 2047).mapToObj(i -> "f" + i + "=1").collect(Collectors.joining(","));
        assertThatThrownBy(() -> database.write("t " + fields, "t more=1"))
                .hasMessageStartingWith("line 2: ")
                .hasMessageContaining("--max-columns");
    }

    @Test
    void sendersThatRaceToAddTablesAndColumnsAllSucceed() {
        database.close();
        database = new LineDatabase(ViewDatabase.tiny(directory, true));
        race(sender -> {
            for (int i = 0; i < 10; i++) {
                String line = "shared,t%d=s%d n=1i,c%d_%d=1 %d\n".formatted(i, sender, sender, i, i);
                database.write(line.repeat(1 + i % 2 * 19), "own" + sender + "_" + i / 3 + " n=1i");
            }
        });
        database.close();
        database = new LineDatabase(directory);
        assertThat(database.rows("SELECT sum(n), count(c7_9), count(DISTINCT t3) FROM shared"))
                .containsExactly("840|20|8");
        assertThat(database.columns("shared")).hasSize(2 + 10 + 80);
    }

    @Test
    void aKeyCountsOnceAmongRacingRepeatsAndAfterARestart() {
        database.run(ORDERS);
        IntConsumer sendAll = _ -> IntStream.range(0, 20).forEach(key -> {
            database.write("t n=1i".getBytes(UTF_8), "t" + key);
            database.write(("orders id=1i,qty=1i " + key).getBytes(UTF_8), "o" + key);
        });
        race(sendAll);
        database.close();
        database = new LineDatabase(directory);
        sendAll.accept(0);
        assertThat(database.rows("SELECT (SELECT sum(n) FROM t), sum(qty) FROM orders"))
                .containsExactly("20|20");
    }

    @Test
    void aRefusedWriteDoesNotUseUpItsKey() {
        database.write("t n=1i");
        assertThatThrownBy(() -> database.write("t n=true".getBytes(UTF_8), "k"))
                .hasMessageContaining("a boolean");
        database.write("t n=2i".getBytes(UTF_8), "k");
        assertThat(database.rows("SELECT sum(n) FROM t")).containsExactly("3");
    }

    private static void race(IntConsumer sender) {
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            IntStream.range(0, 8)
                    .mapToObj(i -> CompletableFuture.runAsync(() -> sender.accept(i), threads))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
    }
}
