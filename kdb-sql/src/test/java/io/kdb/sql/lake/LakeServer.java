package io.kdb.sql.lake;

import io.kdb.sql.columnar.Times;
import io.kdb.sql.view.ViewDatabase;
import io.kdb.store.Store;
import io.kdb.store.StoreOptions;
import io.kdb.store.io.Disk;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** A database that fills a lake, with no threads and a clock that moves only when told. */
public final class LakeServer implements AutoCloseable {
    static final Duration INTERVAL = Duration.ofMinutes(1);

    private final ViewDatabase database;
    private Instant now = Instant.parse("2030-01-01T00:00:00Z");
    private LakeOptions options;

    /** The export has yet to be started. */
    public LakeServer(Path directory, Disk disk) {
        StoreOptions store =
                StoreOptions.defaults().withDisk(disk).withBackground(false).withTailRows(8);
        database = new ViewDatabase(directory, store, false, () -> now);
    }

    static LakeServer start(Path directory, Path lake, String name, String... tables) {
        return new LakeServer(directory, Disk.local()).exportTo(lake, name, Times.MICROS, tables);
    }

    public LakeServer exportTo(Path lake, String name, Times times, String... tables) {
        options = new LakeOptions(lake, name, List.of(tables), INTERVAL, times);
        lake().start(options);
        return this;
    }

    public void run(String... statements) {
        Stream.of(statements).forEach(database::run);
    }

    public List<String> rows(String query) {
        return database.rows(query);
    }

    /** Lets every pause pass, runs a round for each table, and returns how many files that wrote. */
    public long export() {
        pass(Duration.ofMinutes(10));
        return work();
    }

    /** Does what is due, and returns how many files that wrote. */
    long work() {
        long before = filesWritten();
        while (lake().doWork() > 0) {
            Thread.onSpinWait();
        }
        return filesWritten() - before;
    }

    public void expire() {
        database.engine().expire();
    }

    void pass(Duration time) {
        now = now.plus(time);
    }

    void reopen() {
        reopenWithoutLake();
        lake().start(options);
    }

    void reopenWithoutLake() {
        database.reopen();
    }

    LakeStatus status(String table) {
        return lake().status().stream()
                .filter(status -> status.name().equals(table))
                .findFirst()
                .orElseThrow();
    }

    public Lake lake() {
        return database.engine().lake();
    }

    Store store() {
        return database.engine().store();
    }

    @Override
    public void close() {
        database.close();
    }

    private long filesWritten() {
        return lake().status().stream().mapToLong(LakeStatus::filesWritten).sum();
    }
}
