package io.kdb.sql.lake;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.columnar.Times;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which files each change to a table or a view writes, and what they then hold. */
class LakeChangesTest extends LakeCase {
    @Test
    void onlyThePartitionsThatChangedAreWritten() {
        server.run(tick(1, 1), tick(2, 2), tick(3, 3));
        assertThat(server.export()).isEqualTo(3);
        assertThat(server.export()).isZero();
        for (String change :
                List.of(tick(1, 4), "UPDATE ticks SET qty = 5 WHERE qty = 2", "DELETE FROM ticks WHERE qty = 1")) {
            server.run(change);
            assertThat(server.export()).as(change).isOne();
            assertThat(inLake("ticks")).isEqualTo(inTable("ticks"));
        }
        server.run("DELETE FROM ticks WHERE qty = 5");
        assertThat(server.export()).isZero();
        assertThat(LakeReader.files(lake.resolve("ticks")))
                .containsExactly(dayFolder(1) + "data.parquet", dayFolder(3) + "data.parquet");
    }

    @Test
    void sealsCompactionsRestartsAndRebuildsWriteNothing() {
        server.run(BARS, tick(1, 1), tick(1, 2), tick(2, 3), "DELETE FROM ticks WHERE qty = 1");
        assertThat(server.export()).isEqualTo(4);
        List<Runnable> noChanges = List.of(
                () -> server.store().checkpoint(),
                () -> server.store().compact(),
                server::reopen,
                () -> server.run("REFRESH MATERIALIZED VIEW bars FULL"),
                () -> server.run(BARS.replace("CREATE", "CREATE OR REPLACE")),
                () -> server.run(tick(1, 9), "DELETE FROM ticks WHERE qty = 9"),
                () -> server.run("ALTER TABLE ticks SET TTL 9 DAYS"));
        for (Runnable noChange : noChanges) {
            noChange.run();
            assertThat(server.export()).isZero();
            assertThat(server.lake().status()).allMatch(table -> table.pendingPartitions() == 0);
        }
        assertThat(inLake("bars")).containsExactly("2", "3");
    }

    @Test
    void aRestartReadsNoSealedPartitionAgain() {
        server.run(tick(1, 1), tick(2, 2), "CHECKPOINT");
        server.export();
        server.reopen();
        assertThat(server.lake().doWork()).isOne();
        assertThat(server.lake().doWork()).as("steps for partitions").isZero();
    }

    @Test
    void aSteadyFeedIsWrittenOnceInAnInterval() {
        long written = 0;
        for (int i = 0; i < 12; i++) {
            server.run(tick(1, i));
            written += server.work();
            server.pass(LakeServer.INTERVAL.dividedBy(4));
        }
        assertThat(written).isEqualTo(3);
        assertThat(server.status("ticks")).isEqualTo(new LakeStatus("ticks", 1, LakeServer.INTERVAL, 3, null));
        server.export();
        assertThat(server.status("ticks")).isEqualTo(new LakeStatus("ticks", 0, Duration.ZERO, 4, null));
    }

    @Test
    void aReaderSeesEachPartitionWholeAtEveryMoment() {
        server.run(tick(1, 1), tick(1, 2), tick(2, 3));
        server.export();
        server.run("UPDATE ticks SET qty = qty + 3");
        List<List<String>> seen = new ArrayList<>();
        onCall = (_, _) -> seen.add(inLake("ticks"));
        server.export();
        assertThat(seen.stream().distinct())
                .containsExactly(List.of("1", "2", "3"), List.of("3", "4", "5"), List.of("4", "5", "6"));
    }

    @Test
    void rowsAreInTheOrderOfKeyTimeAndArrival() {
        server.run(
                "INSERT INTO ticks VALUES ('2026-03-01T11:00Z', 'B', 5), ('2026-03-01T10:00Z', NULL, 6),"
                        + " ('2026-03-01T10:00Z', 'B', 3), ('2026-03-01T12:00Z', 'A', 2)",
                "CHECKPOINT",
                "INSERT INTO ticks VALUES ('2026-03-01T10:00Z', 'B', 4), ('2026-03-01T09:00Z', 'A', 1)");
        server.export();
        assertThat(LakeReader.query("SELECT qty FROM " + LakeReader.source(lake.resolve("ticks"))))
                .containsExactly("1", "2", "3", "4", "5", "6");
    }

    @Test
    void anotherKeySortsTheFilesAgain() {
        server.run(
                "ALTER TABLE ticks ADD COLUMN venue SYMBOL",
                "INSERT INTO ticks VALUES ('2026-03-01T10:00Z', 'A', 2, 'Y'), ('2026-03-01T11:00Z', 'B', 1, 'X')",
                "CHECKPOINT");
        server.export();
        String inFileOrder = "SELECT qty FROM " + LakeReader.source(lake.resolve("ticks"));
        assertThat(LakeReader.query(inFileOrder)).containsExactly("2", "1");
        server.run("ALTER TABLE ticks SET KEY (venue)");
        server.reopen();
        assertThat(server.export()).isOne();
        assertThat(LakeReader.query(inFileOrder)).containsExactly("1", "2");
        server.store().compact();
        assertThat(server.export()).isZero();
    }

    @Test
    void aViewsPartitionWaitsUntilItIsExact() {
        server.run(BARS, tick(1, 1), tick(2, 2));
        assertThat(inTable("bars")).containsExactly("1", "2");
        server.run("SYSTEM STOP VIEW bars", tick(2, 3));
        server.export();
        assertThat(inLake("bars")).containsExactly("1");
        assertThat(server.status("bars").pendingPartitions()).isOne();
        server.run("SYSTEM START VIEW bars");
        server.export();
        assertThat(inLake("bars")).containsExactly("1", "5");
    }

    @Test
    void plainTablesViewsWithoutATimeAndOddNamesHaveFolders() {
        server.run(
                "CREATE TABLE \"_a/../é=*\" (qty LONG)",
                "INSERT INTO \"_a/../é=*\" VALUES (7)",
                "CREATE TABLE hours TIMESERIES(ts) PARTITION BY HOUR AS SELECT TIMESTAMP '2026-03-01T10:30Z' AS ts",
                "CREATE MATERIALIZED VIEW total REFRESH AUTO AS SELECT sum(qty) AS qty FROM ticks",
                tick(1, 1));
        server.export();
        server.run(tick(1, 2));
        server.export();
        assertThat(LakeReader.files(lake))
                .containsExactly(
                        "%5Fa%2F%2E%2E%2F%C3%A9%3D%2A/kdb_server=main/kdb_part=0/data.parquet",
                        "hours/kdb_server=main/kdb_hour=2026-03-01T10/data.parquet",
                        "ticks/" + dayFolder(1) + "data.parquet",
                        "total/kdb_server=main/kdb_part=0/data.parquet");
        assertThat(inLake("%5Fa%2F%2E%2E%2F%C3%A9%3D%2A")).containsExactly("7");
        assertThat(inLake("total")).containsExactly("3");
    }

    @Test
    void aColumnWithTheNameOfAFolderStallsItsTable() {
        server.run(tick(1, 1), "ALTER TABLE ticks ADD COLUMN KDB_DAY LONG");
        assertThat(server.export()).isZero();
        assertThat(server.status("ticks").lastError()).contains("column 'kdb_day'", "rename it");
        server.run("ALTER TABLE ticks RENAME COLUMN kdb_day TO n");
        assertThat(server.export()).isOne();
        assertThat(server.status("ticks").lastError()).isNull();
    }

    @Test
    void onlyTheChosenTablesAreExported() {
        server.exportTo(lake, "main", Times.MICROS, "BARS", "later");
        server.run(BARS, tick(1, 1));
        server.export();
        assertThat(LakeReader.files(lake)).containsExactly("bars/" + dayFolder(1) + "data.parquet");
        assertThat(server.status("later").lastError()).contains("no table");
    }

    @Test
    void theFilesFollowTheColumns() {
        server.run(tick(1, 1));
        server.export();
        server.run("ALTER TABLE ticks DROP COLUMN qty", "ALTER TABLE ticks ADD COLUMN qty STRING DEFAULT 'x'");
        assertThat(server.export()).isOne();
        assertThat(inLake("ticks")).containsExactly("x");
        server.run("ALTER TABLE ticks RENAME COLUMN qty TO note");
        assertThat(server.export()).isOne();
        assertThat(LakeReader.read(lake.resolve("ticks"), "* EXCLUDE (ts)")).containsExactly("A|x|2026-03-01|main");
    }

    @Test
    void aDroppedTableStaysUntilAnotherTakesItsName() {
        server.run(tick(1, 1));
        server.export();
        server.run("ALTER TABLE ticks RENAME TO old");
        server.export();
        server.run("DROP TABLE old");
        server.export();
        assertThat(inLake("ticks")).isEqualTo(inLake("old")).containsExactly("1");
        server.run(TICKS, tick(2, 2));
        server.export();
        assertThat(inLake("ticks")).containsExactly("2");
        assertThat(inLake("_former/ticks/1")).containsExactly("1");
    }

    @Test
    void aViewWithAnotherQueryStartsAnew() {
        server.run(BARS, tick(1, 1));
        server.export();
        server.run(BARS.replace("CREATE", "CREATE OR REPLACE").replace("sum(qty)", "avg(qty)"));
        server.export();
        assertThat(inLake("bars")).containsExactly("1.0");
        assertThat(inLake("_former/bars/1")).containsExactly("1");
    }

    @Test
    void aFileThatWasRemovedOrCutIsWrittenAgain() throws IOException {
        server.run(tick(1, 1), tick(2, 2), tick(3, 3));
        server.export();
        Files.delete(lake.resolve("ticks/" + dayFolder(1) + "data.parquet"));
        Files.writeString(lake.resolve("ticks/" + dayFolder(2) + "data.parquet"), "PAR1");
        assertThat(server.export()).isEqualTo(2);
        assertThat(inLake("ticks")).containsExactly("1", "2", "3");
    }
}
