package io.kdb.sql.lake;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.backup.Backup;
import io.kdb.store.backup.Restore;
import io.kdb.store.io.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Shards, replicas and restored copies in one lake. */
class LakeServersTest extends LakeCase {
    @BeforeEach
    void fill() {
        server.run(tick(1, 1), tick(2, 2));
        server.export();
    }

    @Test
    void shardsFillOneDataSet() {
        try (LakeServer other = LakeServer.start(folder.resolve("other"), lake, "second")) {
            other.run(TICKS, tick(2, 3));
            other.export();
            assertThat(server.export()).isZero();
        }
        assertThat(LakeReader.read(lake.resolve("ticks"), "qty, kdb_server, kdb_day"))
                .containsExactly("1|main|2026-03-01", "2|main|2026-03-02", "3|second|2026-03-02");
    }

    @Test
    void anotherDatabaseIsRefusedTheNameWhetherOrNotItsOwnerRuns() {
        try (LakeServer other = LakeServer.start(folder.resolve("other"), lake, "main")) {
            other.run(TICKS, tick(2, 3));
            other.export();
            assertThat(other.status("ticks").lastError()).contains("another running server", "--lake-name");
            server.close();
            other.export();
            assertThat(other.status("ticks").lastError()).contains("belongs to another database");
        }
        assertThat(inLake("ticks")).containsExactly("1", "2");
    }

    @Test
    void aRestoredCopyGoesOnIfTheLakeHasNotAndThenShutsTheOriginalOut() {
        Path copy = restoredCopy();
        server.reopenWithoutLake();
        try (LakeServer restored = LakeServer.start(copy, lake, "main")) {
            restored.run(tick(2, 3));
            assertThat(restored.export()).isOne();
        }
        server.reopen();
        server.export();
        assertThat(server.status("ticks").lastError()).contains("a later state of this one");
        assertThat(inLake("ticks")).containsExactly("1", "2", "3");
    }

    @Test
    void anOlderCopyMustTakeOverAndThenLosesNoRowOfTheLake() throws IOException {
        Path copy = restoredCopy();
        server.run(tick(2, 3), tick(3, 4));
        server.export();
        server.close();
        try (LakeServer restored = LakeServer.start(copy, lake, "main")) {
            restored.run(tick(5, 6));
            assertThat(restored.export()).isZero();
            assertThat(restored.status("ticks").lastError()).contains("a later state of this one");

            Files.delete(lake.resolve("_servers/main/owner"));
            assertThat(restored.export()).isOne();
            assertThat(restored.status("ticks").lastError()).contains("2026-03-02", "has 2 row(s)");
            assertThat(inLake("ticks")).containsExactly("1", "2", "3", "4", "6");

            restored.run(tick(2, 3), tick(2, 5), "DELETE FROM ticks WHERE qty = 1");
            assertThat(restored.export()).isOne();
            assertThat(restored.status("ticks").lastError()).isNull();
            assertThat(inLake("ticks")).containsExactly("2", "3", "4", "5", "6");
        }
    }

    /** The first day's file is from before the TTL, and the third's is not. The server stops right after the drop. */
    @Test
    void aLateRowAtASuccessorReplacesNoExpiredFile() throws IOException {
        server.run(tick(3, 4), tick(9, 9), "ALTER TABLE ticks SET TTL 2 DAYS");
        server.export();
        server.expire();
        assertThat(inTable("ticks")).containsExactly("9");
        try (LakeServer successor = successor()) {
            successor.run(TICKS, tick(1, 3), tick(3, 5));
            successor.export();
            assertThat(inLake("ticks")).containsExactly("1", "2", "4", "9");
            assertThat(successor.status("ticks").lastError()).contains("2026-03-01", "rename it to keep both");

            Path day = lake.resolve("ticks/" + dayFolder(1));
            Files.move(day.resolve("data.parquet"), day.resolve("before.parquet"));
            assertThat(successor.export()).isOne();
            assertThat(inLake("ticks")).containsExactly("1", "2", "3", "4", "9");
        }
    }

    @Test
    void aTtlDropsNoExportedDayBeforeTheLakeHasNotedThat() {
        server.run("ALTER TABLE ticks SET TTL 2 DAYS", tick(4, 4));
        server.export();
        server.run(tick(9, 9));
        server.expire();
        assertThat(inTable("ticks")).containsExactly("2", "4", "9");
        server.export();
        server.expire();
        assertThat(inTable("ticks")).containsExactly("9");
    }

    @Test
    void aSuccessorReplacesAFileWhoseTtlWasLiftedInTime() throws IOException {
        server.run(tick(9, 9), "ALTER TABLE ticks SET TTL 2 DAYS");
        server.export();
        server.run("ALTER TABLE ticks SET TTL NONE");
        server.export();
        try (LakeServer successor = successor()) {
            successor.run(TICKS, tick(1, 1), tick(1, 3));
            assertThat(successor.export()).isOne();
            assertThat(inLake("ticks")).containsExactly("1", "2", "3", "9");
        }
    }

    @Test
    void aBackfillAtAnOlderCopyPutsNoFileBesideAnInheritedOne() throws IOException {
        Path copy = restoredCopy();
        server.run(tick(3, 3));
        server.export();
        server.close();
        Files.delete(lake.resolve("_servers/main/owner"));
        try (LakeServer restored = LakeServer.start(copy, lake, "main")) {
            restored.run(tick(9, 9), "ALTER TABLE ticks SET TTL 2 DAYS");
            restored.export();
            restored.expire();
            restored.run(tick(1, 4), tick(3, 3));
            restored.export();
            assertThat(inLake("ticks")).containsExactly("1", "2", "3", "4", "9");
            assertThat(restored.status("ticks").lastError()).contains("2026-03-03", "delete the file");

            Files.delete(lake.resolve("ticks/" + dayFolder(3) + "data.parquet"));
            assertThat(restored.export()).isOne();
            assertThat(inLake("ticks")).containsExactly("1", "2", "3", "4", "9");
        }
    }

    @Test
    void aDatabaseIsRefusedASecondNameForItsRows() {
        server.close();
        try (LakeServer renamed = LakeServer.start(folder.resolve("db"), lake, "renamed")) {
            assertThat(renamed.export()).isZero();
            assertThat(renamed.status("ticks").lastError()).contains("has filled a lake before");
        }
    }

    private LakeServer successor() throws IOException {
        server.close();
        Files.delete(lake.resolve("_servers/main/owner"));
        return LakeServer.start(folder.resolve("other"), lake, "main");
    }

    private Path restoredCopy() {
        Backup.take(Disk.local(), folder.resolve("db"), folder.resolve("backup"));
        Restore.run(Disk.local(), folder.resolve("backup"), folder.resolve("copy"));
        return folder.resolve("copy");
    }
}
