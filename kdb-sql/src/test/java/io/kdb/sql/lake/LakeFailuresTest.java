package io.kdb.sql.lake;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.io.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** A lake that is full, missing or slow. */
class LakeFailuresTest extends LakeCase {
    @Test
    void aFullLakeIsTriedEverLessOftenWhileWritesGoOn() {
        server.run(tick(1, 1));
        server.export();
        List<Integer> tries = new ArrayList<>();
        for (int minute = 1; minute <= 24; minute++) {
            int now = minute;
            onCall = (call, path) -> {
                if (call.equals("create")) {
                    tries.add(now);
                    throw new StoreException(StoreException.Kind.DISK_FULL, "no room for " + path);
                }
            };
            server.run(tick(1, 2));
            server.pass(LakeServer.INTERVAL);
            server.work();
        }
        assertThat(tries).containsExactly(1, 2, 4, 8, 16, 24);
        assertThat(server.status("ticks").lastError()).contains("no room");
        assertThat(server.status("ticks").lag()).hasMinutes(24);
        assertThat(inLake("ticks")).containsExactly("1");
        onCall = (_, _) -> {};
        assertThat(server.export()).isOne();
        assertThat(server.status("ticks").lastError()).isNull();
        assertThat(inLake("ticks")).hasSize(25);
    }

    @Test
    void aLakeWithNoRoomToNoteAnExpiryHoldsTheTtl() {
        server.run(tick(1, 1), tick(9, 9));
        server.export();
        server.run("ALTER TABLE ticks SET TTL 2 DAYS");
        onCall = (call, path) -> {
            if (call.equals("create")) {
                throw new StoreException(StoreException.Kind.DISK_FULL, "no room for " + path);
            }
        };
        server.export();
        server.expire();
        assertThat(server.status("ticks").lastError()).contains("no room");
        assertThat(inTable("ticks")).containsExactly("1", "9");
    }

    @Test
    void aMissingLakeIsNotMadeAgainAndHoldsTheTtl() throws IOException {
        server.run(tick(1, 1), tick(9, 9), "ALTER TABLE ticks SET TTL 2 DAYS");
        server.export();
        Files.move(lake, folder.resolve("unmounted"));
        server.export();
        server.expire();
        assertThat(server.status("ticks").lastError()).contains("is missing", "mount the lake");
        assertThat(lake).doesNotExist();
        assertThat(inTable("ticks")).containsExactly("1", "9");

        Files.createDirectories(lake.resolve("_servers/main"));
        assertThat(server.export()).isEqualTo(2);
        server.expire();
        assertThat(inTable("ticks")).containsExactly("9");
    }

    @Test
    void closingGivesUpTheFileInHand() {
        server.run(tick(1, 1));
        server.export();
        server.run(tick(1, 2));
        onCall = (call, _) -> {
            if (call.equals("create")) {
                CompletableFuture.runAsync(server.lake()::close).join();
            }
        };
        server.export();
        assertThat(inLake("ticks")).containsExactly("1");
        assertThat(lake.resolve("ticks/" + dayFolder(1) + "_data.new")).doesNotExist();
    }
}
