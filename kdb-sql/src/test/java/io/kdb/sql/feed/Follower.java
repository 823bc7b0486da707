package io.kdb.sql.feed;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.view.ViewDatabase;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.ColumnSchema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A subscriber that keeps a copy of the rows, as a chart would. */
final class Follower {
    private final ViewDatabase database;
    private final Interest interest;
    private final Map<String, String> byId = new HashMap<>();
    private Subscription subscription;
    private Long lastCommit;

    Follower(ViewDatabase database, Interest interest) {
        this.database = database;
        this.interest = interest;
        subscription = database.engine().feeds().subscribe(interest, null);
    }

    Subscription subscription() {
        return subscription;
    }

    void reconnect() {
        subscription.close();
        subscription = database.engine().feeds().subscribe(interest, lastCommit);
    }

    /** Applies all that has been committed, and returns the kinds of the events. */
    List<String> catchUp() throws InterruptedException {
        database.engine().feeds().doWork();
        List<String> kinds = new ArrayList<>();
        for (Event event = step(); !(event instanceof Event.Heartbeat); event = step()) {
            kinds.add(event.getClass().getSimpleName());
        }
        return kinds;
    }

    Event step() throws InterruptedException {
        Event event = subscription.next(Duration.ZERO);
        switch (event) {
            case Event.Snapshot snapshot -> {
                byId.clear();
                byId.putAll(read(snapshot.columns(), snapshot.rows()));
            }
            case Event.Change change -> {
                Map<String, String> upserts = read(change.columns(), change.upserts());
                assertThat(change.deletes()).noneMatch(upserts::containsKey);
                change.deletes().forEach(byId::remove);
                byId.putAll(upserts);
            }
            case Event.Heartbeat _ -> {}
        }
        lastCommit = event.commit();
        return event;
    }

    List<String> rows() {
        return byId.values().stream().sorted().toList();
    }

    private static Map<String, String> read(List<ColumnSchema> columns, BatchCursor cursor) {
        List<DataType> types = columns.stream().map(ColumnSchema::type).toList();
        Map<String, String> rows = new HashMap<>();
        for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
            for (int row = 0; row < batch.size(); row++) {
                String id = (String) batch.column(types.size()).get(row);
                assertThat(rows.put(id, ViewDatabase.text(batch, row, types)))
                        .as("another row %s", id)
                        .isNull();
            }
        }
        return rows;
    }
}
