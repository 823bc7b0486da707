package io.kdb.sql.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.file.source.Source;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.schema.TableSchema;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileLoadTest extends Loader {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Day,Sym,Adj. Close,Qty\n2026-09-10,NA,1234.5,3300\n2026-09-11,005930,-0.25,\n",
                "\ufeffDay,Sym,Adj. Close,Qty\r\n2026-09-10,NA,\"1,234.5\",\"3,300\"\r\n2026-09-11,005930,-.25,null",
                "day;sym;adj_close;qty;\r2026-09-10;NA;1234.50;3300;\r\r2026-09-11;005930;-2.5e-1;N/A;\r;;;;\r",
                "\nDAY\tSYM\tADJ CLOSE\tQTY\n2026/09/10\tNA\t1234.5\t3,300\n  \n2026/09/11\t005930\t-0.25\tnan\n",
                """
                Day | Sym | Adj Close | Qty
                2026-09-10 00:00 | "NA" | 1234.5 | +3300
                2026-09-11T05:45+05:45|005930|" -0.25"|""
                """
            })
    void readsOneTableInManyForms(String text) {
        load(text);
        assertThat(target.columns()).isEqualTo("day TIMESTAMP, sym SYMBOL, adj_close DOUBLE, qty LONG");
        assertThat(target.rows)
                .hasToString("[[2026-09-10T00:00:00Z, NA, 1234.5, 3300], [2026-09-11T00:00:00Z, 005930, -0.25, null]]");
        assertThat(target.schema.timeColumn()).isZero();
        assertThat(target.schema.keyColumn()).isEqualTo(1);
        assertThat(target.schema.partitioning()).isEqualTo(Partitioning.YEAR);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true;FALSE;NA                     | BOOLEAN | [1, 0, null]
            T;F;T                             | SYMBOL  | [T, F, T]
            7;005930                          | SYMBOL  | [7, 005930]
            NA;NAN;NULL                       | SYMBOL  | [NA, NAN, null]
            9223372036854775807;-9223372036854775808 | LONG | [9223372036854775807, -9223372036854775808]
            1;9223372036854775808             | STRING  | [1, 9223372036854775808]
            12,34,567;1,000                   | LONG    | [1234567, 1000]
            1;2.5;-inf                        | DOUBLE  | [1.0, 2.5, -Infinity]
            20;a0;ff;1e00                     | SYMBOL  | [20, a0, ff, 1e00]
            """)
    void guessesTypes(String cells, String type, String values) {
        load("a\tb\n" + cells.replace(";", "\t0\n") + "\t0\n");
        assertThat(target.columns()).isEqualTo("a " + type + ", b LONG");
        assertThat(target.column(0)).hasToString(values);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a,b/1,2.5/2,oops/3,3.5      | line 3, column 2 (b): 'oops' is not a number
            a,b/1,1e999                 | line 2, column 2 (b): '1e999' is out of range
            a,b/2026-02-30,1            | line 2, column 1 (a): '2026-02-30' is not a valid time
            a,b/9999-12-31,1            | line 2, column 1 (a): '9999-12-31' is outside the range
            a,b/2026-01-01,1/,2         | line 3, column 1 (a): '' is no time
            a,b/"x/y",1/z               | line 4: expected 2 columns, but the row has 1
            a,b/1,2/1,2/3,4,5/1,2/1,2   | line 4: expected 2 columns, but the row has 3
            a,b/1,x/3,300,              | line 3: expected 2 columns, but the row has 3
            a,b/1,"x/2,y                | line 2, column 2: 'x\\n2,y' has no closing quote
            a,b/1,"x"y                  | line 2, column 2: 'x' goes on after its closing quote
            a,b/1,2,3/3,4,5             | line 1: the header names 2 of the 3 columns below it
            a,b                         | the file has no rows
            /                           | the file is empty
            [{"a": 1}]                  | the file is one JSON document
            """)
    void namesTheFault(String lines, String message) {
        assertThatThrownBy(() -> load(lines.replace('/', '\n'))).hasMessageStartingWith("f.csv: " + message);
    }

    @Test
    void refusesAStrayByteInUtf8() {
        byte[] bytes = "a,b\n1,caf\u00c3\u00a9\n2,caf\u00e9\n".getBytes(ISO_8859_1);
        assertThatThrownBy(() -> load(bytes)).hasMessageContainingAll("line 3, column 2 (b)", "is not valid UTF-8");
    }

    @Test
    void namesColumns() {
        load(",Transact. No.,Close,close,close_2\n0,1,2,3,4\n");
        assertThat(target.columns()).isEqualTo("c1 LONG, transact_no LONG, close LONG, close_3 LONG, close_2 LONG");
        target.startOver();
        load("P,1\nQ,2\n");
        assertThat(target.columns()).isEqualTo("c1 SYMBOL, c2 LONG");
        assertThat(target.rows).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"P,NA\nQ,2\n", "Exchange,Volume\nQ,2\nP,\n", "venue,size\nP,\nQ,2\n"})
    void givenNamesReplaceAHeaderButNoRow(String text) {
        columns = List.of("venue", "size");
        load(text);
        assertThat(target.columns()).isEqualTo("venue SYMBOL, size LONG");
        assertThat(target.column(0)).containsExactlyInAnyOrder("P", "Q");
    }

    @Test
    void aConstantMayBeTheTime() {
        constants = Map.of("date", "2021-01-04");
        zone = ZoneId.of("Asia/Kathmandu");
        load("no\n2021010403016315\n");
        assertThat(target.rows).hasToString("[[2021010403016315, 2021-01-03T18:15:00Z]]");
        assertThat(target.schema.timeColumn()).isEqualTo(1);
        assertThat(target.schema.partitioning()).isEqualTo(Partitioning.DAY);
    }

    @Test
    void theUserOverridesGuesses() {
        timeColumn = "B";
        types = Map.of("c", DataType.decimal(5, 2), "d", DataType.STRING);
        load("a,b,c,d\n,2026-01-02,1.005,$3\n2026-01-01,2026-01-03,2,$4\n");
        assertThat(target.schema.timeColumn()).isEqualTo(1);
        assertThat(target.rows.getFirst()).hasToString("[null, 2026-01-02T00:00:00Z, 1.01, $3]");
    }

    @Test
    void aLocalTimeMustBeOneInstant() {
        zone = ZoneId.of("America/New_York");
        load("t\n2026-11-01 00:59:59\n2026-11-01 02:00\n2026-11-01 01:30-04\n");
        assertThat(target.column(0)).hasToString("[2026-11-01T04:59:59Z, 2026-11-01T07:00:00Z, 2026-11-01T05:30:00Z]");
        assertThatThrownBy(() -> load("t\n2026-11-01 01:30\n")).hasMessageContaining("happened twice");
        assertThatThrownBy(() -> load("t\n2026-03-08 02:30\n")).hasMessageContaining("never happened");
    }

    @Test
    void matchesAnExistingTableByName() {
        List<ColumnSchema> declared = List.of(
                new ColumnSchema(0, "Ts", DataType.TIMESTAMP),
                new ColumnSchema(1, "Lot Size", DataType.INT),
                new ColumnSchema(2, "note", DataType.STRING));
        target.create(new TableSchema("t", declared, 0, TableSchema.NO_COLUMN, Partitioning.DAY, Map.of()));
        assertThat(load("lot_size,TS\n12.0,2026-01-01\n").remarks()).anyMatch(line -> line.contains("'note' is not"));
        assertThat(load("ts,note,lot size,more\n2026-01-02,7,08,x\n").remarks())
                .anyMatch(line -> line.contains("'more' is left out"));
        assertThat(target.rows).hasToString("[[2026-01-01T00:00:00Z, 12, null], [2026-01-02T00:00:00Z, 8, 7]]");
        assertThatThrownBy(() -> load("ts,noet\n2026-01-01,x\n")).hasMessageContaining("unknown column 'noet'");
        assertThatThrownBy(() -> load("note\nx\n")).hasMessageContaining("lacks the time column 'Ts'");
        assertThatThrownBy(() -> load("ts,lot_size\n2026-01-01,1.5\n")).hasMessageContaining("has a fraction");
        assertThatThrownBy(() -> load("ts,lot_size\n2026-01-01,3000000000\n")).hasMessageContaining("range for INT");
    }

    @Test
    void aLateValueWidensTheGuessForAFile() throws IOException {
        String text = "a,b,c,d\n" + "1000000,2000000,,nan\n".repeat(50_000) + "1.5,005930,7,0.5\n";
        FileLoad.Outcome outcome = load(Source.of(Files.writeString(folder.resolve("late.csv"), text)));
        assertThat(target.columns()).isEqualTo("a DOUBLE, b SYMBOL, c LONG, d DOUBLE");
        assertThat(target.rows).hasSize(50_001);
        assertThat(target.rows.getLast()).containsExactly(1.5, "005930", 7L, 0.5);
        assertThat(outcome.remarks()).anyMatch(line -> line.contains("'b': text") && line.contains("line 50002"));
    }

    /** The JDK writes values of every kind, with awkward text, into a file of many chunks. */
    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void readsBackRandomRows(String lineEnd) {
        Random random = new Random(lineEnd.hashCode());
        StringBuilder file = new StringBuilder("t,n,price,any,text" + lineEnd);
        List<List<Object>> expected = new ArrayList<>();
        for (int row = 0; row < 10_000; row++) {
            Instant time = Instant.EPOCH.plusNanos(random.nextLong() / 2);
            OffsetDateTime local = time.atOffset(ZoneOffset.ofTotalSeconds(900 * random.nextInt(-48, 48)));
            long integer = random.nextLong() >> random.nextInt(64);
            BigDecimal price = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(20));
            double any = Math.scalb(random.nextGaussian(), random.nextInt(-200, 200));
            String text = row == 5_000 ? "long\n".repeat(Chunker.CHUNK_BYTES / 2) : awkwardText(random);
            boolean bare = text.matches("a[^,\r\n]*a");
            file.append(DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(local) + "," + integer + ",")
                    .append(price.toPlainString() + "," + any + ",")
                    .append(bare ? text : " \"" + text.replace("\"", "\"\"") + "\"")
                    .append(lineEnd);
            expected.add(List.of(time, integer, Double.parseDouble(price.toString()), any, text));
        }
        load(file.toString());
        assertThat(target.rows.equals(expected)).isTrue();

        long lastLine = file.toString().lines().count() + 1;
        assertThatThrownBy(() -> load(file + "2026-01-01,x,1,1,a")).hasMessageContaining("line " + lastLine + ",");
    }

    private static String awkwardText(Random random) {
        String letters = "aaa\"\", \n\r\u00e9";
        StringBuilder text = new StringBuilder();
        IntStream.rangeClosed(0, random.nextInt(8))
                .forEach(_ -> text.append(letters.charAt(random.nextInt(letters.length()))));
        return text.toString();
    }
}
