package io.kdb.sql.line;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.sql.session.SqlSession;
import io.kdb.sql.view.ViewDatabase;
import io.kdb.store.StoreOptions;
import io.kdb.store.table.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;

/** A database that takes line protocol with times in seconds, and whose clock stands still. */
final class LineDatabase implements AutoCloseable {
    static final String NOW = "2026-09-10T10:00:00.000Z";
    static final int MAX_LINE_BYTES = 200_000;

    private final ViewDatabase database;
    private final KnownTags tags = new KnownTags(1 << 20);

    LineDatabase(Path directory) {
        this(new ViewDatabase(directory, StoreOptions.defaults(), false, InstantSource.fixed(Instant.parse(NOW))));
    }

    LineDatabase(ViewDatabase database) {
        this.database = database;
    }

    void write(String... lines) {
        write(String.join("\n", lines).getBytes(UTF_8), null);
    }

    void write(byte[] body, String key) {
        LineParser parser = new LineParser(1_000_000_000, MAX_LINE_BYTES, tags, _ -> {});
        try (SqlSession session = database.engine().newSession()) {
            parser.read(new ByteArrayInputStream(body));
            List<TableLines> lines = parser.finish();
            session.writeLines(lines, key);
            tags.learnFrom(lines);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void run(String... statements) {
        List.of(statements).forEach(database::run);
    }

    List<String> rows(String query) {
        return database.rows(query);
    }

    List<String> columns(String table) {
        try (Snapshot snapshot = database.engine().store().snapshot()) {
            return snapshot.table(table).schema().columns().stream()
                    .map(column -> column.name() + " " + column.type())
                    .toList();
        }
    }

    long commit() {
        try (Snapshot snapshot = database.engine().store().snapshot()) {
            return snapshot.commit();
        }
    }

    @Override
    public void close() {
        database.close();
    }
}
