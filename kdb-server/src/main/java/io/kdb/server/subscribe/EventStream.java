package io.kdb.server.subscribe;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.feed.Event;
import io.kdb.sql.output.JsonObject;
import io.kdb.sql.session.Failures;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.ColumnSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes events as {@code text/event-stream}. An event's id comes last, so a client never holds the id of one that it got
 * only in part.
 */
final class EventStream {
    private final OutputStream out;

    /** The data of an event that has begun and not yet ended. */
    private @Nullable JsonObject unfinished;

    EventStream(OutputStream out) {
        this.out = out;
    }

    void comment(String text) throws IOException {
        send(": " + text + "\n\n");
    }

    void write(Event event) throws IOException {
        switch (event) {
            case Event.Snapshot(long commit, var columns, var rows, var notices) -> {
                List<String> names = columns.stream().map(ColumnSchema::name).toList();
                JsonObject data = begin("snapshot").put("commit", commit);
                data.columns(names, types(columns)).notices(notices).rows("rows", typesWithId(columns), rows);
                data.end();
            }
            case Event.Change(long commit, var columns, var upserts, var deletes) -> {
                JsonObject data = begin("change").put("commit", commit);
                data.rows("upserts", typesWithId(columns), upserts);
                data.put("deletes", deletes).end();
            }
            case Event.Heartbeat _ -> put(": heartbeat\n");
        }
        unfinished = null;
        send("id: " + event.commit() + "\n\n");
    }

    /** The last event. One that is under way becomes it, since of two {@code event} lines the later counts. */
    void fail(RuntimeException failure) throws IOException {
        SqlException reason = Failures.of(failure);
        if (unfinished == null) {
            begin("error").error(reason).end();
        } else {
            unfinished.error(reason).end();
            put("event: error\n");
        }
        send("\n");
    }

    private JsonObject begin(String type) throws IOException {
        put("event: " + type + "\ndata: ");
        unfinished = new JsonObject(out);
        return unfinished;
    }

    private void put(String text) throws IOException {
        out.write(text.getBytes(UTF_8));
    }

    private void send(String text) throws IOException {
        put(text);
        out.flush();
    }

    private static List<DataType> types(List<ColumnSchema> columns) {
        return columns.stream().map(ColumnSchema::type).toList();
    }

    private static List<DataType> typesWithId(List<ColumnSchema> columns) {
        return Stream.concat(types(columns).stream(), Stream.of(DataType.STRING))
                .toList();
    }
}
