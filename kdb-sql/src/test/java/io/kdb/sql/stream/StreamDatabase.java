package io.kdb.sql.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.parse.ParseLimits;
import io.kdb.sql.session.EngineOptions;
import io.kdb.sql.session.SqlSession;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.view.ViewDatabase;
import io.kdb.store.Store;
import io.kdb.store.StoreOptions;
import io.kdb.store.table.Snapshot;
import java.nio.file.Path;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;

/** A database with the topics {@code lines}, whose times are seconds, and {@code json}, for the table {@code ticks}. */
final class StreamDatabase implements AutoCloseable {
    private final ViewDatabase database;
    private final RecordWriter writer;

    /** How many records have been parsed, again or not. */
    long parsed;

    int commits;
    Runnable beforeParsing = () -> {};

    StreamDatabase(Path directory) {
        this(directory, QueryLimits.defaults());
    }

    StreamDatabase(Path directory, QueryLimits limits) {
        database = new ViewDatabase(
                directory,
                new EngineOptions(
                        2,
                        limits,
                        ParseLimits.DEFAULT,
                        ZoneOffset.UTC,
                        InstantSource.system(),
                        false,
                        StoreOptions.defaults()));
        Store store = database.engine().store();
        Map<String, RecordFormat> formats = new HashMap<>(Map.of(
                "lines", new LineFormat(Nanos.SECOND, 4 << 20, store.tableLimits(), 64 << 20),
                "json", new JsonFormat("ticks", null)));
        formats.replaceAll((_, format) -> (records, snapshot, functions) -> {
            beforeParsing.run();
            parsed += records.size();
            return format.parse(records, snapshot, functions);
        });
        writer = new RecordWriter(store, formats);
    }

    /** The record at each offset has a time of that many hours after 1970. */
    static List<StreamRecord> records(String topic, List<String> values) {
        return IntStream.range(0, values.size())
                .mapToObj(i -> new StreamRecord(
                        topic, 0, i, i * Nanos.HOUR, values.get(i).getBytes(UTF_8)))
                .toList();
    }

    void write(String topic, String... values) {
        write(records(topic, List.of(values)), () -> values.length);
    }

    void write(List<StreamRecord> records, IntSupplier batchSizes) {
        try (SqlSession session = database.engine().newSession()) {
            int done = 0;
            while (done < records.size()) {
                List<StreamRecord> batch =
                        records.subList(done, Math.min(records.size(), done + batchSizes.getAsInt()));
                done += session.writeRecords(writer, new RecordWriter.Request(batch, List.of(), (_, _) -> {}))
                        .records();
                commits++;
            }
        }
    }

    void run(String... statements) {
        List.of(statements).forEach(database::run);
    }

    List<String> rows(String query) {
        return database.rows(query);
    }

    /** Every table's definition and rows. */
    Map<String, List<Object>> contents() {
        Map<String, List<Object>> all = new HashMap<>();
        try (Snapshot snapshot = database.engine().store().snapshot()) {
            snapshot.tables().forEach(table -> {
                String name = table.schema().name();
                all.put(name, List.of(table.schema(), rows("SELECT * FROM " + name)));
            });
        }
        return all;
    }

    @Override
    public void close() {
        database.close();
    }
}
