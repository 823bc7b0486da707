package io.kdb.sql.view;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.parse.ParseLimits;
import io.kdb.sql.session.Engine;
import io.kdb.sql.session.EngineOptions;
import io.kdb.sql.session.Reply;
import io.kdb.sql.session.SqlSession;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.time.Timestamps;
import io.kdb.store.StoreOptions;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.table.Snapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** A database that is driven through SQL, with the store and the views within reach. */
public final class ViewDatabase implements AutoCloseable {
    private Path directory;
    private final EngineOptions options;
    private Engine engine;
    private SqlSession session;
    private List<String> notices = List.of();

    public ViewDatabase(Path directory, StoreOptions store, boolean background, InstantSource clock) {
        this(
                directory,
                new EngineOptions(
                        2,
                        QueryLimits.defaults(),
                        ParseLimits.DEFAULT,
                        ZoneOffset.UTC,
                        clock,
                        background,
                        store.withClock(clock)));
    }

    public ViewDatabase(Path directory, EngineOptions options) {
        this.directory = directory;
        this.options = options;
        open();
    }

    public ViewDatabase(Path directory, boolean background) {
        this(directory, StoreOptions.defaults(), background, InstantSource.system());
    }

    /** Thresholds so small that a few hundred rows are staged, sealed and compacted many times. */
    public static ViewDatabase tiny(Path directory, boolean background) {
        StoreOptions store = StoreOptions.defaults()
                .withBackground(background)
                .withTailRows(24)
                .withTailBytes(64 << 10)
                .withStagingBytes(4 << 10)
                .withCommitBytes(2 << 10)
                .withCheckpointBytes(16 << 10);
        return new ViewDatabase(directory, store, background, InstantSource.system());
    }

    public Engine engine() {
        return engine;
    }

    /** Runs a statement, and returns its message. */
    public String run(String sql) {
        return ((Reply.Message) session.execute(sql, List.of())).text();
    }

    /** Runs a query, and returns each row as its values with bars between them. */
    public List<String> rows(String sql) {
        Reply.Rows reply = (Reply.Rows) session.execute(sql, List.of());
        notices = reply.notices();
        List<String> rows = new ArrayList<>();
        try (BatchCursor cursor = reply.cursor()) {
            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    rows.add(text(batch, row, reply.types()));
                }
            }
        }
        return rows;
    }

    /** A row's first values, one for each type, with bars between them. */
    public static String text(Batch batch, int row, List<DataType> types) {
        List<String> values = new ArrayList<>();
        for (DataType type : types) {
            Object value = batch.column(values.size()).get(row);
            // A view stores a date as its start.
            long unit = type.equals(DataType.DATE) ? Nanos.DAY : 1;
            boolean isTime = value != null && (type.equals(DataType.TIMESTAMP) || type.equals(DataType.DATE));
            values.add(isTime ? Timestamps.format((Long) value * unit) : String.valueOf(value));
        }
        return String.join("|", values);
    }

    /** The notices of the last query. */
    public List<String> notices() {
        return notices;
    }

    public ViewStatus status(String view) {
        try (Snapshot snapshot = engine.store().snapshot()) {
            return engine.views().status(snapshot, snapshot.table(view));
        }
    }

    public void assertEqualsQuery(String view, String query) {
        List<String> stored = rows("SELECT * FROM " + view);
        assertThat(notices).as("notices of %s", view).isEmpty();
        assertThat(stored.stream().sorted().toList())
                .as(view)
                .isEqualTo(rows(query).stream().sorted().toList());
    }

    public void assertEqualsQueryInOrder(String view, String query) {
        List<String> stored = rows("SELECT * FROM " + view);
        assertThat(notices).as("notices of %s", view).isEmpty();
        assertThat(stored).as(view).isEqualTo(rows(query));
    }

    /** Goes on from the files as they are now, as after a kill. No background thread may be writing them. */
    public void crash(Path remains) throws IOException {
        copyTo(remains);
        directory = remains;
        reopen();
    }

    void copyTo(Path remains) {
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.filter(each -> !each.endsWith("lock")).toList()) {
                Files.copy(file, remains.resolve(directory.relativize(file)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Acts in the middle of whatever commits next, on its thread. */
    void onceAtNextCommit(Runnable action) {
        AtomicBoolean hasRun = new AtomicBoolean();
        engine.store().onPublish(() -> {
            if (!hasRun.getAndSet(true)) {
                action.run();
            }
        });
    }

    public void reopen() {
        close();
        open();
    }

    @Override
    public void close() {
        engine.close();
    }

    private void open() {
        engine = Engine.open(directory, options);
        session = engine.newSession();
        // Or a view would be compared with itself.
        run("SET view_rewrite = off");
    }
}
