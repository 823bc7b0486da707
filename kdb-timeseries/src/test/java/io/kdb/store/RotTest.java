package io.kdb.store;

import static io.kdb.store.io.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.backup.Check;
import io.kdb.store.backup.Damage;
import io.kdb.store.io.Disk;
import io.kdb.store.io.StoreException.Kind;
import io.kdb.store.io.WatchedDisk;
import io.kdb.store.table.Snapshot;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A segment that goes bad while the database is open. */
class RotTest {
    private static final int ROWS = 3000;
    private static final int IN_FIRST_COLUMN = 100;

    private final WatchedDisk disk = new WatchedDisk();
    private Instant now = Instant.EPOCH;

    @TempDir
    Path directory;

    private Store store;
    private Path file;

    @BeforeEach
    void writeOneSegment() {
        store = Store.open(
                directory,
                StoreOptions.defaults().withDisk(disk).withBackground(false).withClock(() -> now));
        List<Ticks.Row> rows = new Random(1)
                .longs(ROWS, 0, Ticks.DAY)
                .mapToObj(time -> Ticks.row(time, "A", time))
                .toList();
        try (Transaction transaction = store.begin()) {
            transaction.append(transaction.createTable(Ticks.schema("ticks")), Ticks.batch(rows));
            transaction.commit();
        }
        store.checkpoint();
        file = directory.resolve("segments/0.seg");
    }

    @AfterEach
    void close() {
        store.close();
    }

    @Test
    void aBitThatFlipsAfterAReadIsNoticedWithinAPeriod() {
        List<Ticks.Row> rows = read();
        for (long position : new long[] {IN_FIRST_COLUMN, disk.size(file) - 20}) {
            flip(position);
            now = now.plus(Trust.PERIOD);
            store.doWork();
            assertFails(Kind.DAMAGED, file.toString(), this::read);

            flip(position);
            assertThat(read()).isEqualTo(rows);
        }
    }

    @Test
    void aFileThatIsCutShortAfterAReadIsNoticedAtOnce() {
        read();
        for (long bytes : new long[] {disk.size(file) - 2, disk.size(file) / 2, 0}) {
            WatchedDisk.truncate(file, bytes);
            assertFails(Kind.DAMAGED, file + " is damaged: it has been cut short", this::read);
        }
    }

    @Test
    void aCheckNamesTheFilesThatTheDiskCannotRead() {
        disk.spoilMappings("");

        assertThat(Check.of(disk, directory).damage())
                .allSatisfy(damage -> assertThat(damage.message()).contains("the disk cannot read"))
                .extracting(Damage::file)
                .contains(file, disk.list(directory.resolve("symbols")).getFirst());
    }

    private List<Ticks.Row> read() {
        try (Snapshot snapshot = store.snapshot()) {
            return Ticks.read(snapshot.table("ticks"));
        }
    }

    private void flip(long position) {
        byte flipped = (byte) (disk.read(file)[(int) position] ^ 1);
        try (Disk.Editor editor = disk.edit(file)) {
            editor.write(position, ByteBuffer.wrap(new byte[] {flipped}));
        }
    }
}
