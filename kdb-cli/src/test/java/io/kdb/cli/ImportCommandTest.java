package io.kdb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportCommandTest {
    @TempDir
    Path folder;

    @Test
    void createsATableAndAddsToIt() throws IOException {
        String first = file("a.csv", "Time,Symbol,Qty\n2026-09-10 09:30,NA,\"3,300\"\n");
        String second = file("b.csv", "qty;time;symbol\r\n7;2026-09-09 09:30;005930\r\n");
        Run run = load(first, second, "--set", "venue=X", "--timezone", "+05:45");
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.out()).contains("imported 1 row from " + first + " into the new table 't'");
        assertThat(run.err()).contains("t (time TIMESTAMP, symbol SYMBOL, qty LONG, venue SYMBOL) TIMESERIES(time)");
        assertThat(sql("SELECT * FROM t").out().lines())
                .containsExactly(
                        "time,symbol,qty,venue",
                        "2026-09-09T03:45:00.000Z,005930,7,X",
                        "2026-09-10T03:45:00.000Z,NA,3300,X");
    }

    @Test
    void readsAPipeAsTheFlagsSay() {
        Run run = Run.piped(
                "a:1.005\nb:2\n".getBytes(UTF_8),
                arguments("-", "--delimiter", ":", "--no-header", "--columns", "k,v", "--type", "v=decimal(5,2)"));
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(sql("SELECT * FROM t").out().lines()).containsExactly("k,v", "a,1.01", "b,2.00");
    }

    @Test
    void aWidenedGuessLoadsEachRowOnce() throws IOException {
        assertThat(load(file("late.csv", "n\n" + "1000000\n".repeat(200_000) + "0.5\n"))
                        .status())
                .isZero();
        assertThat(sql("SELECT count(*), min(n) FROM t").out().lines()).last().isEqualTo("200001,0.5");
    }

    @Test
    void aFailedFileLeavesNothing() throws IOException {
        String bad = file("bad.csv", "n,price\n" + "1,100.25\n".repeat(100_000) + "2,halted\n");
        Run run = load(bad);
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).startsWith("Error: " + bad + ": line 100002, column 2 (price): 'halted' is not a number");
        assertThat(sql("SELECT * FROM t").err()).contains("does not exist");

        String good = file("good.csv", "n,price\n1,2.5\n");
        assertThat(load(good, bad, good).err()).contains("Loaded 1 of 3 files");
        assertThat(sql("SELECT count(*) FROM t").out().lines()).last().isEqualTo("1");
    }

    @Test
    void aDryRunChangesNothing() throws IOException {
        String file = file("a.csv", "n\n1\n");
        assertThat(load(file, "--dry-run").out()).startsWith("would import 1 row");
        assertThat(folder.resolve("db")).doesNotExist();
        load(file);
        assertThat(load(file, "--dry-run").status()).isZero();
        assertThat(sql("SELECT count(*) FROM t").out().lines()).last().isEqualTo("1");
    }

    @Test
    void feedsAViewButRefusesToWriteToOne() throws IOException {
        sql("""
                CREATE TABLE t (ts TIMESTAMP, n LONG) TIMESERIES(ts);
                CREATE MATERIALIZED VIEW v AS (SELECT ts, sum(n) AS n FROM t SAMPLE BY 1d)""");
        String file = file("a.csv", "ts,n\n2026-09-10 01:00,1\n2026-09-10 02:00,2\n");
        load(file);
        Run refused = Run.of(
                "import", file, "--table", "v", "--db", folder.resolve("db").toString());
        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.err()).contains("'v' is a materialized view");
        assertThat(sql("SELECT n FROM v").out().lines()).containsExactly("n", "3");
    }

    @Test
    void replacesTheFilesTimesAndSymbols() throws IOException {
        sql("""
                CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, n LONG, PRIMARY KEY (ts, sym)) TIMESERIES(ts);
                CREATE MATERIALIZED VIEW v AS (SELECT ts, sum(n) AS n FROM t SAMPLE BY 1y)""");
        load(file("a.csv", "ts,sym,n\n2026-09-09,A,1\n2026-09-10,A,2\n2026-09-11,A,4\n2026-09-11,B,8\n"));
        String corrected = "ts,sym,n\n2026-09-10,A,20\n2026-09-12,A,40\n";
        assertThat(load(file("b.csv", corrected), "--replace", "--dry-run").err())
                .contains("replaces 2 rows");
        assertThat(load(file("c.csv", corrected + "2026-09-12,A,1\n"), "--replace")
                        .err())
                .contains("duplicate");
        assertThat(sql("SELECT n FROM v").out().lines()).containsExactly("n", "15");
        assertThat(Run.piped(corrected.getBytes(UTF_8), arguments("-", "--replace"))
                        .status())
                .isZero();
        assertThat(sql("SELECT n FROM t").out().lines()).containsExactly("n", "1", "20", "8", "40");
        assertThat(sql("SELECT n FROM v").out().lines()).containsExactly("n", "69");
        assertThat(load(file("d.csv", "ts,n\n2026-09-10,1\n"), "--replace").err())
                .contains("needs the column 'sym'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ticker SYMBOL", "ticker STRING", "stock SYMBOL", "stock STRING", "instrument_id LONG"})
    void replacesNoOtherSymbolInATableClusteredByExchange(String column) throws IOException {
        sql("CREATE TABLE t (ts TIMESTAMP, exchange SYMBOL, " + column + ", n LONG) TIMESERIES(ts) KEY(exchange)");
        String header = "ts,exchange," + column.substring(0, column.indexOf(' ')) + ",n\n";
        load(file("a.csv", header + "2026-09-10,TSE,7203,1\n2026-09-10,TSE,6758,2\n2026-09-10,TSE,,3\n"));
        assertThat(load(file("b.csv", header + "2026-09-10,TSE,7203,10\n"), "--replace")
                        .err())
                .contains("replaces 1 row ");
        assertThat(sql("SELECT n FROM t ORDER BY n").out().lines()).containsExactly("n", "2", "3", "10");
        assertThat(load(file("c.csv", "ts,exchange,n\n2026-09-10,TSE,0\n"), "--replace")
                        .err())
                .contains("--replace needs the column");
    }

    @Test
    void replacesARowWhoseOtherTextIsCorrected() throws IOException {
        load(file("a.csv", "ts,side,ticker\n2026-09-10,buy,A\n2026-09-10,sell,B\n"));
        load(file("b.csv", "ts,side,ticker\n2026-09-10,sell,A\n"), "--replace");
        assertThat(sql("SELECT ticker, side FROM t ORDER BY 1").out().lines())
                .containsExactly("ticker,side", "A,sell", "B,sell");
    }

    @Test
    void aBrokenKeyNamesItsLine() throws IOException {
        sql("""
                CREATE TABLE listed (sym SYMBOL PRIMARY KEY);
                INSERT INTO listed VALUES ('A');
                CREATE TABLE t (id LONG PRIMARY KEY, sym SYMBOL REFERENCES listed);
                INSERT INTO t VALUES (0, 'A')""");
        assertThat(load(file("a.csv", "id,sym\n1,A\n\n0,A\n"), "--dry-run").err())
                .contains("a.csv: line 4: duplicate key", "(id) = (0)");
        assertThat(load(file("b.csv", "id,sym\n1,A\n2,Z\n3,Z\n")).err())
                .contains("b.csv: line 3: foreign key violation", "(sym) = (Z)");
        String rows =
                IntStream.rangeClosed(1, 50_000).mapToObj(id -> id + ",A\n").collect(Collectors.joining());
        assertThat(Run.piped(("id,sym\n" + rows + "7,A\n").getBytes(UTF_8), arguments("-"))
                        .err())
                .contains("lines 8 and 50002: duplicate key", "(id) = (7)");
        assertThat(sql("SELECT id FROM t").out().lines()).containsExactly("id", "0");
    }

    @Test
    void equalTimesOfANewestFirstFileKeepTheirMeaning() throws IOException {
        load(file("a.csv", "ts,p\n2026-09-10 09:31,4\n2026-09-10 09:31,3\n2026-09-10 09:30,2\n2026-09-10 09:30,1\n"));
        assertThat(sql("SELECT first(p), last(p) FROM t").out().lines()).last().isEqualTo("1,4");
    }

    @Test
    void explainsMistakes() throws IOException {
        String file = file("a.csv", "n\n1\n");
        assertThat(load(folder.resolve("gone.csv").toString()).err()).contains("gone.csv: no such file");
        assertThat(load(file, "--type", "n=number9").err()).contains("'number9' is no column type");
        assertThat(load(file, "--time-column", "ts").err()).contains("unknown column 'ts' (the file has: n)");
        assertThat(load(file, "--set", "N=2").err()).contains("column 'n' is given twice");
        assertThat(load(file, "--day-first", "--month-first").status()).isEqualTo(2);
        assertThat(load(file, "--encoding", "morse").status()).isEqualTo(2);
        assertThat(load(file, "--time-format", "DD.MM.YYYY").err()).contains("--time-format fits no column");
        assertThat(load(file, "--delimiter", "ab").status()).isEqualTo(2);
    }

    private String file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    private Run load(String... more) {
        return Run.of(arguments(more));
    }

    private String[] arguments(String... more) {
        List<String> all = new ArrayList<>(
                List.of("import", "--table", "t", "--db", folder.resolve("db").toString()));
        all.addAll(List.of(more));
        return all.toArray(String[]::new);
    }

    private Run sql(String text) {
        return Run.of("sql", "--db", folder.resolve("db").toString(), "--format", "csv", "-c", text);
    }
}
