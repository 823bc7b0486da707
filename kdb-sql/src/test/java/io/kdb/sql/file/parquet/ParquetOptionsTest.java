package io.kdb.sql.file.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.api.ImportReport;
import io.kdb.sql.file.source.Parts;
import io.kdb.sql.file.source.Source;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

/** Parquet goes into a table as text does. */
class ParquetOptionsTest extends Imports {
    private static final String TWO_TRADES =
            "FROM (VALUES (TIMESTAMP '2026-09-10 09:30:00', 'A', 1), (TIMESTAMP '2026-09-10 09:31:00', 'A', 2)) v(ts, symbol, qty)";

    @Test
    void columnsMatchByNameAndTakeTheTablesTypes() {
        session.execute(
                "CREATE TABLE t (ts TIMESTAMP, qty INT, px DECIMAL(6,2), n DOUBLE, code SYMBOL, venue STRING DEFAULT 'X')");
        Path file = write(
                "SELECT 7203 AS code, 3 AS n, 1.235::DOUBLE AS \"PX\", 1e7::DOUBLE AS qty, '13/09/2026 09:30' AS ts");
        load(file, INTO_T.withDecimalComma(true));
        assertThat(rows()).containsExactly("2026-09-13T09:30:00Z|10000000|1.24|3.0|7203|X");
        refusal(write("SELECT 1.5::DOUBLE AS qty")).contains("row 1, column 'qty': '1.5' has a fraction");
        refusal(write("SELECT 3000000000 AS qty")).contains("'3000000000' is out of range for INT");
    }

    @Test
    void theOptionsShapeANewTable() {
        Path file = write("SELECT DATE '2026-01-01' AS a, 1789032600000 AS b, 18446744073709551615::UBIGINT AS c");
        load(
                file,
                INTO_T.withColumns(List.of("day", "stamp", "id"))
                        .withTimeColumn("stamp")
                        .withType("id", "DECIMAL(20,0)")
                        .withConstant("symbol", "ACME"));
        assertThat(definition()).contains("TIMESERIES(stamp)");
        assertThat(rows()).containsExactly("2026-01-01T00:00:00Z|2026-09-10T09:30:00Z|18446744073709551615|ACME");
        refusal(file, INTO_T.withSkipLines(1)).contains("--skip-lines are for text");
        refusal(file, INTO_T.withColumns(List.of("x"))).contains("the file has 3: a b c");
    }

    @Test
    void theTimeColumnIsTheFirstTimeWithoutNullsBeforeAnyDate() {
        ImportReport report = load(
                write("SELECT DATE '2026-01-01' AS day, NULL::TIMESTAMP AS cancelled, TIMESTAMP '2026-01-01' AS ts"));
        assertThat(definition()).contains("TIMESERIES(ts)");
        assertThat(report.notices()).anyMatch(notice -> notice.startsWith("column 'cancelled' has NULLs"));
        refusal(write("SELECT NULL::TIMESTAMP AS ts")).contains("row 1, column 'ts': '' is no time");
    }

    @Test
    void thePartitionsSuitAllRowsAndNotJustTheFirstSymbols() {
        load(write(
                "SELECT make_timestamp(n % 5000 * 30000000) AS ts, 'S' || n // 5000 AS symbol FROM range(20000) r(n)"));
        assertThat(definition()).contains("PARTITION BY DAY");
    }

    @Test
    void aFileWithoutRowsMakesItsTable() {
        assertThat(columns(load(write(TWO_TRADES + " WHERE false")))).isEqualTo("ts TIMESTAMP, symbol SYMBOL, qty INT");
        assertThat(rows()).isEmpty();
    }

    @Test
    void aDryRunChangesNothingAndReplaceLoadsOverTheOldRows() {
        Path file = write(TWO_TRADES);
        assertThat(load(file, INTO_T.withDryRun(true)).rows()).isEqualTo(2);
        assertThat(rows("SHOW TABLES")).isEmpty();
        load(file);
        session.execute("INSERT INTO t VALUES ('2026-09-10 09:30:30', 'A', 8), ('2026-09-10 09:30:30', 'B', 9)");
        load(file, INTO_T.withReplace(true));
        assertThat(rows("SELECT qty FROM t ORDER BY qty")).containsExactly("1", "2", "9");
    }

    @Test
    void aBrokenKeyIsNamedWithItsRows() {
        session.execute("CREATE TABLE t (ts TIMESTAMP, symbol SYMBOL PRIMARY KEY, qty INT)");
        refusal(write(TWO_TRADES)).contains("f.parquet: row 1 and row 2: ");
    }

    @Test
    void skippedRowsComeBackAsCsv() {
        session.execute("CREATE TABLE t (n INT, ts TIMESTAMP, note STRING NOT NULL)");
        Path file = write("""
                FROM (VALUES ('1', TIMESTAMP '2026-01-01', 'a'), ('x', NULL, 'b, "c"'), ('3', TIMESTAMP '3000-01-01', 'd'),
                  ('4', NULL, NULL), ('y', NULL, 'e'), ('6', NULL, 'f')) v(n, ts, note)""");
        ImportReport report = load(file, INTO_T.withSkipBadRows(true));
        assertThat(rows()).containsExactly("1|2026-01-01T00:00:00Z|a", "6|null|f");
        assertThat(report.rejected()).extracting(ImportReport.RejectedRow::line).containsExactly(2L, 3L, 4L, 5L);
        String mended =
                report.header() + "\n" + report.rejected().getFirst().text().replace('x', '2');
        session.importFile(new ByteArrayInputStream(mended.getBytes(UTF_8)), "mended", INTO_T);
        assertThat(rows()).last().isEqualTo("2|null|b, \"c\"");
    }

    @Test
    void aStreamIsReadWhetherPackedOrNot() throws IOException {
        byte[] file = Files.readAllBytes(write("SELECT n FROM range(100000) r(n)"));
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(file);
        }
        session.importFile(new ByteArrayInputStream(file), "stdin", INTO_T);
        session.importFile(new ByteArrayInputStream(packed.toByteArray()), "stdin", INTO_T);
        assertThat(rows("SELECT count(*), sum(n) FROM t")).containsExactly("200000|9999900000");
    }

    @Test
    void aLongTextThatRepeatsComesInSmallBatches() throws IOException {
        Path file = COMMITTED.resolve("pandas/long_repeats.parquet");
        List<Integer> sizes = new ArrayList<>();
        try (Parts parts = new Parts(Source.of(file))) {
            new Dataset(parts, parts.find(), () -> {}).scan(List.of(0), rows -> sizes.add(rows.size()));
        }
        assertThat(sizes).hasSize(1250).containsOnly(4);
    }

    @Test
    void textThatStartsWithTheMagicIsStillText() throws IOException {
        assertThat(columns(load(Files.writeString(folder.resolve("f.csv"), "PAR1,PAR2\n1,2\n"))))
                .isEqualTo("par1 LONG, par2 LONG");
    }
}
