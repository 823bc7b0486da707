package io.kdb.sql.lake;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.columnar.Times;
import io.kdb.store.io.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A TTL waits for the lake, and the lake keeps what it drops. Here the first two days have expired. */
class LakeTtlTest extends LakeCase {
    @BeforeEach
    void fill() {
        server.run(tick(1, 1), tick(2, 2), tick(9, 9), "ALTER TABLE ticks SET TTL 2 DAYS");
    }

    @Test
    void aLateRowForADroppedDayGetsAFileOfItsOwn() {
        exportAndExpire();
        assertThat(inTable("ticks")).containsExactly("9");
        for (int late = 3; late <= 4; late++) {
            server.run(tick(1, late));
            server.reopen();
            exportAndExpire();
        }
        assertThat(inTable("ticks")).containsExactly("9");
        assertThat(inLake("ticks")).containsExactly("1", "2", "3", "4", "9");
        assertThat(LakeReader.files(lake.resolve("ticks/" + dayFolder(1))))
                .containsExactly("data.parquet", "data_1.parquet", "data_2.parquet");
    }

    @Test
    void aPartitionThatChangedSinceItsExportWaitsAndHoldsUpNoOther() {
        server.export();
        server.run(tick(1, 3));
        server.expire();
        assertThat(inTable("ticks")).containsExactly("1", "3", "9");
        exportAndExpire();
        assertThat(inTable("ticks")).containsExactly("9");
        assertThat(inLake("ticks")).containsExactly("1", "2", "3", "9");
    }

    @Test
    void aDeleteOfAWholeDayReachesTheLakeThoughTheDayHasExpired() {
        server.export();
        server.run("DELETE FROM ticks WHERE qty = 1");
        server.expire();
        server.export();
        assertThat(inLake("ticks")).containsExactly("2", "9");
    }

    @Test
    void aRowThatGoesWhileItsFileIsWrittenIsNotKept() {
        server.run("CHECKPOINT");
        server.export();
        server.run(tick(3, 3));
        onCall = (call, _) -> {
            if (call.equals("create")) {
                onCall = (_, _) -> {};
                server.run("DELETE FROM ticks WHERE qty = 3");
                server.expire();
            }
        };
        server.export();
        server.export();
        assertThat(inLake("ticks")).containsExactly("1", "2", "9");
    }

    @Test
    void theHoldOutlastsTheExportUntilItIsReleased() {
        server.reopenWithoutLake();
        server.expire();
        assertThat(inTable("ticks")).containsExactly("1", "2", "9");
        assertThat(server.status("ticks").lastError()).contains("--lake-release");
        server.exportTo(lake, "main", Times.MICROS, "other");
        exportAndExpire();
        server.lake().releaseAllBut(List.of("TICKS"));
        server.expire();
        assertThat(inTable("ticks")).containsExactly("1", "2", "9");
        server.lake().releaseAllBut(List.of("other"));
        server.expire();
        assertThat(inTable("ticks")).containsExactly("9");
    }

    @Test
    void whatExpiredDuringAReleaseStaysInTheLake() {
        server.export();
        server.reopenWithoutLake();
        server.lake().releaseAllBut(List.of());
        server.expire();
        server.reopen();
        server.export();
        assertThat(inTable("ticks")).containsExactly("9");
        assertThat(inLake("ticks")).containsExactly("1", "2", "9");
    }

    @Test
    void statementsRemoveFromTheLakeOnlyWhatTheTableStillHas() {
        exportAndExpire();
        server.run(tick(8, 8));
        server.export();
        server.run("ALTER TABLE ticks DROP PARTITION LIST '2026-03-08'");
        server.export();
        assertThat(inLake("ticks")).containsExactly("1", "2", "9");
        server.run("TRUNCATE TABLE ticks");
        server.export();
        assertThat(inLake("ticks")).containsExactly("1", "2");
    }

    @Test
    void filesThatStayKeepTheirColumnsInAllLaterOnes() {
        exportAndExpire();
        server.run(tick(1, 3), "ALTER TABLE ticks RENAME COLUMN qty TO lots");
        server.export();
        assertThat(LakeReader.read(lake.resolve("ticks"), "COLUMNS('qty|lots')"))
                .containsExactly("1", "2", "null", "null");
        assertThat(LakeReader.query("SELECT coalesce(lots, qty) FROM read_parquet("
                        + LakeReader.source(lake.resolve("ticks")) + ", union_by_name = true) ORDER BY 1"))
                .containsExactly("1", "2", "3", "9");
        server.run("ALTER TABLE ticks ADD COLUMN qty DOUBLE");
        assertThat(server.export()).isZero();
        assertThat(server.status("ticks").lastError()).contains("column 'qty' is a DOUBLE, but a LONG");
    }

    @Test
    void aTimeBelowAMicrosecondStallsItsTableAndItsTtl() {
        server.run(BARS, "INSERT INTO ticks VALUES ('2026-03-02T10:00:00.000000001Z', 'A', 3)");
        exportAndExpire();
        assertThat(server.status("ticks").lastError()).contains("finer than a microsecond", "--lake-times");
        assertThat(inTable("ticks")).containsExactly("1", "2", "3", "9");
        assertThat(inLake("bars")).containsExactly("1", "5", "9");
        server.exportTo(lake, "main", Times.NANOS);
        exportAndExpire();
        assertThat(inTable("ticks")).containsExactly("9");
        assertThat(LakeReader.query("SELECT DISTINCT logical_type LIKE '%NANOS=Nano%' FROM parquet_schema("
                        + LakeReader.source(lake.resolve("ticks")) + ") WHERE name = 'ts'"))
                .containsExactly("true");
    }

    @Test
    void aViewsTtlWaitsTooAndARebuildBringsNoCandleTwice() {
        server.run("ALTER TABLE ticks SET TTL NONE", BARS.replace("DAY AS", "DAY TTL 2 DAYS AS"));
        assertThat(inTable("bars")).containsExactly("1", "2", "9");
        server.export();
        server.run(tick(1, 3));
        server.expire();
        assertThat(inTable("bars")).containsExactly("2", "4", "9");
        exportAndExpire();
        assertThat(inTable("bars")).containsExactly("9");
        server.run("REFRESH MATERIALIZED VIEW bars FULL");
        assertThat(inTable("bars")).containsExactly("2", "4", "9");
        exportAndExpire();
        assertThat(inTable("bars")).containsExactly("9");
        assertThat(inLake("bars")).containsExactly("2", "4", "9");
    }

    @Test
    void aViewsExpiredDayIsFinalForItsSuccessorToo() {
        expireBars();
        server.run("UPDATE ticks SET qty = qty + 2 WHERE qty < 9", BARS.replace("CREATE", "CREATE OR REPLACE"));
        assertThat(inTable("bars")).containsExactly("3", "4", "9");
        server.export();
        assertThat(inLake("bars")).containsExactly("1", "2", "9");
        assertThat(server.status("bars").lastError()).isNull();
    }

    @Test
    void theDeletedFolderOfAViewsExpiredDayIsFilledAgain() throws IOException {
        expireBars();
        server.run("ALTER MATERIALIZED VIEW bars SET TTL NONE", tick(1, 3), "REFRESH MATERIALIZED VIEW bars FULL");
        server.export();
        assertThat(inLake("bars")).containsExactly("1", "2", "9");
        Path day = lake.resolve("bars/" + dayFolder(1));
        for (Path file : Disk.local().list(day)) {
            Files.delete(file);
        }
        Files.delete(day);
        server.export();
        assertThat(inLake("bars")).containsExactly("2", "4", "9");
    }

    private void expireBars() {
        server.run("ALTER TABLE ticks SET TTL NONE", BARS.replace("DAY AS", "DAY TTL 2 DAYS AS"));
        assertThat(inTable("bars")).containsExactly("1", "2", "9");
        exportAndExpire();
        assertThat(inTable("bars")).containsExactly("9");
    }

    private void exportAndExpire() {
        server.export();
        server.expire();
    }
}
