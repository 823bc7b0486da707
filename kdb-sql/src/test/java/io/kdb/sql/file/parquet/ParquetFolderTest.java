package io.kdb.sql.file.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

/** Many files as one import. */
class ParquetFolderTest extends Imports {
    private Path partitioned() {
        String rows = """
                FROM (VALUES (1, 2025, '7203', 'é=/'), (2, 2026, '7203', NULL), (3, 2026, '005930', 'NA'))
                  v(n, year, symbol, venue)""";
        return write("out", rows, ", PARTITION_BY (year, symbol, venue)");
    }

    @Test
    void theNamesOfFoldersAreColumns() {
        assertThat(columns(load(partitioned()))).isEqualTo("n INT, year LONG, symbol SYMBOL, venue SYMBOL");
        assertThat(rows("SELECT * FROM t ORDER BY n"))
                .containsExactly("1|2025|7203|é=/", "2|2026|7203|null", "3|2026|005930|NA");
    }

    @Test
    void aPieceOfTheFolderKeepsThoseColumns() {
        Path piece = partitioned().resolve("year=2026/symbol=005930");
        load(piece);
        load(piece.resolve("venue=NA/data_0.parquet"));
        assertThat(rows()).containsExactly("3|2026|005930|NA", "3|2026|005930|NA");
    }

    @Test
    void filesComeInTheOrderOfTheirNumbersAndMayDifferInTheirColumns() throws IOException {
        write("data_10.parquet", "SELECT 'x' AS late, 3000000000 AS n", "");
        write("data_2.parquet", "SELECT 2 AS n, 1.5::DOUBLE AS px", "");
        write("data.parquet", "SELECT 1 AS px, 1 AS n", "");
        write(".unfinished.parquet", "SELECT 9 AS n", "");
        Files.createFile(folder.resolve("_SUCCESS"));
        assertThat(columns(load(folder))).isEqualTo("px DOUBLE, n LONG, late SYMBOL");
        assertThat(rows()).containsExactly("1.0|1|null", "1.5|2|null", "null|3000000000|x");
    }

    @Test
    void oneBadFileFailsThemAll() throws IOException {
        write("a.parquet", "SELECT DATE '2026-01-01' AS day", "");
        write("b.parquet", "FROM (VALUES (DATE '2026-01-01'), (DATE '3000-01-01')) v(day)", "");
        refusal(folder).contains("row 2 of b.parquet, column 'day'");
        write("b.parquet", "SELECT true AS day", "");
        refusal(folder).contains("b.parquet: column 'day' is BOOLEAN, but TIMESTAMP in the files before it");
        Files.writeString(folder.resolve("b.parquet"), "");
        refusal(folder).contains("b.parquet: the file is not Parquet");
    }

    @Test
    void otherFoldersAreRefused() throws IOException {
        Files.writeString(folder.resolve("a.csv"), "n\n1\n");
        refusal(folder).contains("a directory with no Parquet file");
        Path table = partitioned();
        Files.createFile(Files.createDirectory(table.resolve("_delta_log")).resolve("0.json"));
        refusal(table).contains("a Delta or Hudi table");
    }

    @Test
    void anArchiveIsAFolderUnlessItIsCutBetweenTwoFiles() throws IOException {
        byte[] file = Files.readAllBytes(write("SELECT 1 AS n"));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (String name : List.of("out/venue=é/part.parquet", "out/venue=Z/part.parquet")) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write(file);
            }
        }
        load(Files.write(folder.resolve("out.zip"), bytes.toByteArray()));
        assertThat(rows()).containsExactlyInAnyOrder("1|é", "1|Z");
        int second = bytes.toString(ISO_8859_1).lastIndexOf("PK\u0003\u0004");
        refusal(Files.write(folder.resolve("out.zip"), Arrays.copyOf(bytes.toByteArray(), second)))
                .contains("cut short");
    }
}
